site_name: Handful
site_description: Find the few examples that can stand for a dataset.
use_directory_urls: false # The site then also opens from a disk.
hooks: [docs/hooks.py]
extra_css: [docs/site.css]

theme:
  name: readthedocs
  highlightjs: false # It would be fetched from elsewhere.
  navigation_depth: 3

markdown_extensions:
  - pymdownx.highlight: {noclasses: true}
  - pymdownx.superfences
  - toc: {permalink: true, toc_depth: 3}

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            docstring_style: numpy
            docstring_section_style: list
            filters: ["!^_"]
            heading_level: 3
            inherited_members: true
            line_length: 84
            merge_init_into_class: true
            show_bases: false
            show_root_full_path: false
            show_root_heading: true
            show_source: false
            separate_signature: true
            show_labels: false

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - README.md
  - Tutorials:
      - docs/tutorials/own-data.md
      - docs/tutorials/benchmark.md
  - Your own data:
      - docs/files.md
      - docs/audit.md
      - docs/inputs.md
      - docs/python.md
      - docs/api.md
  - The benchmark:
      - docs/workflow.md
      - docs/configuration.md
      - docs/extending.md
  - Methods:
      - docs/methods/tailored.md
      - docs/methods/networks.md
      - docs/methods/margin.md
      - docs/methods/quality.md
      - docs/methods/smrs.md
      - docs/methods/lgm-mce.md
      - docs/methods/sdl.md
      - docs/methods/mgml.md
      - docs/methods/plcp.md
      - docs/methods/baselines.md
  - Measurements:
      - docs/results.md
      - docs/replication.md
      - docs/performance.md
  - The project:
      - docs/architecture.md
      - CHANGELOG.md
