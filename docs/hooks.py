"""MkDocs hooks. The site mirrors the repository, so that one link works in both."""

import os
import re
from pathlib import Path

from mkdocs.structure.files import File, Files

import handful

_ROOT = Path(__file__).parents[1]
_LINK = re.compile(r'(?:\]\(|src=")([\w./-]+)')
# Each section of the API reference takes the names under these modules that no earlier one took.
_SECTIONS = {
    "Curation": ("curation",),
    "Selectors that choose their own size": ("methods.selection.editing",),
    "Selectors": ("methods.selection",),
    "Classifiers": ("methods.classifiers",),
    "Learned prototypes, dictionaries and metrics": (
        "methods.prototypes",
        "methods.dictionary",
        "methods.metric",
    ),
    "Label propagation": ("methods.propagation",),
    "Datasets, results and errors": ("",),
}


def on_files(files, config):
    """Add the top pages, and every file of the repository that a page links to."""
    pages = [_ROOT / "README.md", _ROOT / "CHANGELOG.md", *(_ROOT / "docs").rglob("*.md")]
    linked = {
        Path(os.path.normpath(page.parent / target))
        for page in pages
        for target in _LINK.findall(page.read_text(encoding="utf-8"))
    }
    ours = [
        File(path.relative_to(_ROOT).as_posix(), str(_ROOT), config.site_dir, False)
        for path in sorted({*pages, *filter(Path.is_file, linked)})
    ]
    return Files([*(file for file in files if file.src_dir != config.docs_dir), *ours])


def on_page_markdown(markdown, page, **_):
    """Fill the API reference with every public name."""
    if page.file.src_uri != "docs/api.md":
        return markdown
    left = handful.DEFINING_MODULES | {"Dataset": "handful.datasets.dataset"}
    for title, packages in _SECTIONS.items():
        prefixes = tuple(f"handful.{package}" for package in packages)
        names = [name for name, module in left.items() if module.startswith(prefixes)]
        entries = [f"::: {left.pop(name)}.{name}" for name in names]
        markdown += "\n\n".join(["", f"## {title}", *entries])
    return markdown
