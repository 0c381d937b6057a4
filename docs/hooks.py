"""MkDocs hooks. The site mirrors the repository, so that one link works in both."""

import os
import re
from pathlib import Path

from mkdocs.structure.files import File, Files

import handful
from handful.datasets.dataset import Dataset

_ROOT = Path(__file__).parents[1]
_LINK = re.compile(r'(?:\]\(|src=")([\w./-]+)')
# The sections of the API reference. A name goes under the longest package that holds it.
_SECTIONS = {
    "handful.curation": "Curation",
    "handful.methods.selection": "Selectors",
    "handful.methods.selection.editing": "Selectors that choose their own size",
    "handful.methods.classifiers": "Classifiers",
    "handful.methods": "Learned prototypes, dictionaries and metrics",
    "handful.methods.propagation": "Label propagation",
    "handful": "Datasets, results and errors",
}
_WITHOUT_CONSTRUCTOR = "\n    options: {merge_init_into_class: false}"


def on_files(files, config):
    """Add the top pages, and every file of the repository that a page links to."""
    pages = [_ROOT / "README.md", _ROOT / "CHANGELOG.md", *(_ROOT / "docs").rglob("*.md")]
    linked = {
        Path(os.path.normpath(page.parent / target))
        for page in pages
        for target in _LINK.findall(page.read_text(encoding="utf-8"))
    }
    linked |= {_ROOT / path for path in config.extra_css}
    ours = [
        File(path.relative_to(_ROOT).as_posix(), str(_ROOT), config.site_dir, False)
        for path in sorted({*pages, *filter(Path.is_file, linked)})
    ]
    return Files([*(file for file in files if file.src_dir != config.docs_dir), *ours])


def on_page_markdown(markdown, page, **_):
    """Fill the API reference with every public name."""
    if page.file.src_uri != "docs/api.md":
        return markdown
    sections = {package: [f"## {title}"] for package, title in _SECTIONS.items()}
    for name, module in (handful.DEFINING_MODULES | {"Dataset": Dataset.__module__}).items():
        options = "" if name not in ("Annotation", "Audit", "Selection") else _WITHOUT_CONSTRUCTOR
        package = max(filter(module.startswith, _SECTIONS), key=len)
        sections[package].append(f"::: {module}.{name}{options}")
    return "\n\n".join([markdown, *(part for parts in sections.values() for part in parts)])
