"""Turns the import paths and specifications of a configuration into objects."""

import sys
from functools import cache
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from inspect import isclass, signature
from pathlib import Path
from types import ModuleType
from typing import Any, TypeAlias

from handful.core.errors import InputError, unknown

# {"import": path, "params": {...}}; a parameter may itself be a specification.
Spec: TypeAlias = dict[str, Any]


def is_spec(value: Any) -> bool:
    return isinstance(value, dict) and "import" in value


def split_path(path: str) -> tuple[str, str]:
    """Split "package.module.Name" or "folder/file.py:Name" into its place and its name."""
    place, _, name = path.rpartition(":" if ":" in path else ".")
    if not place:
        raise InputError(f"{path!r} should read package.module.Name or file.py:Name.")
    return place, name


def load(path: str) -> Any:
    """Import the class or function that a path names."""
    place, name = split_path(path)
    module = _load_file(Path(place).resolve()) if place.endswith(".py") else import_module(place)
    if not hasattr(module, name):
        raise unknown(f"name in {place} like", name, dir(module))
    return getattr(module, name)


@cache
def _load_file(path: Path) -> ModuleType:
    spec = spec_from_file_location(f"_handful_user_{len(sys.modules)}_{path.stem}", path)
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
    if not isclass(maker):
        from handful.selection.wrapping import FunctionSelector

        return FunctionSelector(maker, kwargs=params, random_state=seed)
    if "random_state" in signature(maker).parameters:
        params.setdefault("random_state", seed)
    return maker(**params)
