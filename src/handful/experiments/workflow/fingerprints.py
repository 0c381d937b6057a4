"""Hashes of what a result depends on, so that a stale result can never pass for a fresh one.

Code is hashed with everything that it imports, without its comments, docstrings and layout. The
imports are read here rather than by grimp, which maps packages but not a user's loose files.
"""

import ast
import os
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

import handful
from handful.catalogue.loading import Spec, split_path
from handful.datasets.readers.folders import content_digest
from handful.experiments.workflow.hashing import digest

_PACKAGE = Path(handful.__file__).parent
_LOOKUP, _NAMED = _PACKAGE / "catalogue" / "lookup.py", ("methods", "datasets")
_LIBRARY_FOLDERS = {Path(sysconfig.get_path(kind)).resolve() for kind in ("purelib", "platlib")}
NUMERICAL_LIBRARIES = ("numpy", "scipy", "scikit-learn")


def code_digest(paths: Iterable[str]) -> str:
    """Hash the code behind some import paths, and the versions of the libraries that it uses."""
    sources = {source for path in paths for source in _closure(path)}
    return digest(sorted({_parse(s)[0] if isinstance(s, Path) else s for s in sources}))


def files_of(specs: Sequence[Spec]) -> dict[str, str]:
    """Return the user's files behind some specifications, with their hashes."""
    sources = {s for spec in specs for s in _closure(spec["import"]) if isinstance(s, Path)}
    theirs = sorted(source for source in sources if not source.is_relative_to(_PACKAGE))
    hashes = {os.path.relpath(source): _content(source) for source in theirs}
    for spec in specs:
        hashes |= spec.get("command", {}).get("files", {})
    return hashes


@cache
def _closure(path: str) -> frozenset[Path | str]:
    location, name = split_path(path)
    folder = Path(location).resolve().parent if location.endswith(".py") else None
    pending = [Path(location).resolve()] if folder else list(_locate(location, [name], None))
    seen: set[Path | str] = set()
    while pending:
        if (source := pending.pop()) not in seen:
            seen.add(source)
            if isinstance(source, Path):
                pending += _imports(source, folder)
            if source == _LOOKUP:  # Whoever looks names up, as `select` does, may run any of ours.
                pending += [f for layer in _NAMED for f in (_PACKAGE / layer).rglob("*.py")]
                pending += [file.read_text("utf-8") for file in _LOOKUP.parent.glob("*.yaml")]
    return frozenset(seen | set(map(_pinned, NUMERICAL_LIBRARIES)))


@cache
def _parse(file: Path) -> tuple[str, list[ast.Import | ast.ImportFrom]]:
    tree = ast.parse(file.read_bytes(), filename=file)
    imports, nodes = [], list(ast.walk(tree))
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            imports.append(node)
        elif isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = node.body[ast.get_docstring(node, clean=False) is not None :]
    used = [ast.alias(name) for name in _public_names(nodes, imports)]
    return digest(ast.dump(tree)), [*imports, ast.ImportFrom("handful", used, 0)]


def _public_names(nodes: list[ast.AST], imports: list[ast.Import | ast.ImportFrom]) -> list[str]:
    """Return what a file takes from the module `handful`, under whatever name it imported it.

    A file that passes the module on, to `getattr` or to its own importers, may take anything.
    """
    bound = {
        alias.asname or "handful"
        for node in imports
        if isinstance(node, ast.Import)
        for alias in node.names
        if (alias.name if alias.asname else alias.name.partition(".")[0]) == "handful"
    }
    if not bound:
        return []
    uses = sum(isinstance(node, ast.Name) and node.id in bound for node in nodes)
    attributes = (node for node in nodes if isinstance(node, ast.Attribute))
    names = [node.attr for node in attributes if getattr(node.value, "id", None) in bound]
    return ["*"] if not names or len(names) < uses else names


@cache
def _imports(file: Path, folder: Path | None) -> list[Path | str]:
    found: list[Path | str] = []
    for node in _parse(file)[1]:
        names = [alias.name for alias in node.names]
        if isinstance(node, ast.Import):
            found += [source for name in names for source in _locate(name, [], folder)]
        elif node.level:
            found += _sources(file.parents[node.level - 1], node.module or "", names)
        else:
            found += _locate(node.module or "", names, folder)
    return found


def _locate(module: str, names: list[str], folder: Path | None) -> Iterator[Path | str]:
    """Yield the source files that an import runs, or the version of the library that it is."""
    top = module.partition(".")[0]
    if module == "handful":  # Its table of names would tie every method to every other.
        for name, defining in handful.DEFINING_MODULES.items():
            if name in names or "*" in names:
                yield from _locate(defining, [], None)
    elif top == "handful":
        yield from _sources(_PACKAGE, module.removeprefix("handful."), names)
    elif top in sys.stdlib_module_names:
        return
    elif (origin := _origin(top)) and _is_library(origin):
        yield from map(_pinned, _distributions().get(top, ()))
    elif folder and (beside := list(_sources(folder, module, names))):
        yield from beside  # Even if another method's folder has a module of that name.
    elif origin:
        yield from _sources(origin.parent, module, names)


def _is_library(origin: Path) -> bool:
    return not _LIBRARY_FOLDERS.isdisjoint(origin.parents) or "site-packages" in origin.parts


@cache
def _pinned(library: str) -> str:
    return f"{library}=={metadata.version(library)}"


def _sources(root: Path, module: str, names: list[str]) -> Iterator[Path]:
    parts = [part for part in module.split(".") if part]
    packages = [root.joinpath(*parts[: depth + 1]) for depth in range(len(parts))]
    for stem in packages + [root.joinpath(*parts, name) for name in names]:
        yield from (f for f in (stem.with_suffix(".py"), stem / "__init__.py") if f.is_file())


@cache
def _origin(top: str) -> Path | None:
    """Find a top-level module or package without importing it."""
    spec = find_spec(top)
    location = spec and next(iter(spec.submodule_search_locations or ()), spec.origin)
    return Path(location).resolve() if location else None


_content = cache(content_digest)
_distributions = cache(metadata.packages_distributions)
