# snakemake --cores 2 --configfile examples/central.yaml

studies: [selection]

methods:
  central:
    command: perl examples/central.pl {features} {labels} {quotas} {power} {picks}
    params: {power: 2}
    sources: [examples/central.pl] # An edit to any of these reruns it.
    # conda: examples/perl.yaml # Its own environment, instead of the programs on your PATH.
    title: Central

selection:
  methods: [central, kmedoids]
  classifiers: [nn]
  control: central
  datasets:
    - {dataset: wine_bundled, budgets: [2, 5]}
