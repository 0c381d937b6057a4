"""Turns the import paths and specifications of a configuration into objects."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from inspect import isclass, signature
from itertools import product
from pathlib import Path
from types import ModuleType
from typing import Any, TypeAlias

from handful.core.errors import InputError, unknown

# {"import": path, "params": {...}}; a parameter may itself be a specification. That of a
# program also has "command".
Spec: TypeAlias = dict[str, Any]
# Loaded by name, so that only the results of functions depend on its code.
FUNCTION_WRAPPER = "handful.FunctionSelector"
_FILE_MODULE = "_handful_user_"


def is_spec(value: Any) -> bool:
    return isinstance(value, dict) and "import" in value


def nested_specs(spec: Spec) -> Iterator[Spec]:
    """Yield a specification and all those inside it."""
    yield spec
    for value in filter(is_spec, spec["params"].values()):
        yield from nested_specs(value)


def split_path(path: str) -> tuple[str, str]:
    """Split "package.module.Name" or "folder/file.py:Name" into its location and its name."""
    location, _, name = path.rpartition(":" if ":" in path else ".")
    if not location:
        raise InputError(f"{path!r} should read package.module.Name or file.py:Name.")
    return location, name


def load(path: str) -> Any:
    """Import the class or function that a path names."""
    location, name = split_path(path)
    module = (
        _load_file(Path(location).resolve())
        if location.endswith(".py")
        else import_module(location)
    )
    if not hasattr(module, name):
        raise unknown(f"name in {location} like", name, dir(module))
    return getattr(module, name)


@contextmanager
def leaving_no_trace() -> Iterator[None]:
    """Forget the folders of the files that a block loads: two may each hold a `utils.py`."""
    before = list(sys.path)
    try:
        yield
    finally:
        folders, sys.path[:] = set(sys.path) - set(before), before
        for folder, (name, module) in product(folders, list(sys.modules.items())):
            beside = str(Path(folder, name.partition(".")[0]))
            if str(getattr(module, "__dict__", {}).get("__file__")).startswith(beside):
                del sys.modules[name]


def has_run_files() -> bool:
    """Whether this process has run a user's file."""
    return any(name.startswith(_FILE_MODULE) for name in sys.modules)


@cache
def _load_file(path: Path) -> ModuleType:
    spec = spec_from_file_location(f"{_FILE_MODULE}{len(sys.modules)}_{path.stem}", path)
    if spec is None or spec.loader is None or not path.is_file():
        raise InputError(f"{path} does not exist.")
    sys.path.append(str(path.parent))  # It may import the files beside it.
    module = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def build(spec: Spec, seed: int) -> Any:
    """Make an estimator. Whatever takes a `random_state` and was given none gets `seed`."""
    maker = load(spec["import"])
    params = {name: build(v, seed) if is_spec(v) else v for name, v in spec["params"].items()}
    if command := spec.get("command"):
        return maker(command["line"], command["environment"], params, seed)
    if not isclass(maker):
        return load(FUNCTION_WRAPPER)(maker, kwargs=params, random_state=seed)
    if "random_state" in signature(maker).parameters:
        params.setdefault("random_state", seed)
    return maker(**params)
