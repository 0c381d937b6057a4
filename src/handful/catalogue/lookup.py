"""The datasets, features and methods that a configuration can name: ours, then its own."""

from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from importlib.resources import files
from inspect import Parameter, isclass, signature
from itertools import product
from typing import Any, TypeVar

import yaml

from handful.catalogue.commands import command_spec
from handful.catalogue.entries import Entries, Method, Source
from handful.catalogue.loading import (
    FUNCTION_WRAPPER,
    Spec,
    is_spec,
    leaving_no_trace,
    load,
    nested_specs,
)
from handful.catalogue.variants import FOR_EACH, Variant
from handful.core.errors import InputError, unknown
from handful.methods.models.table import MODELS, title_of

Entry = TypeVar("Entry", Method, Source)


class Catalogue:
    """Resolves names. A user's entry replaces ours of the same name."""

    def __init__(self, theirs: Entries | None = None) -> None:
        ours = _read("methods.yaml")
        datasets = _read("datasets.yaml")
        methods = ours["methods"]
        methods |= {name: entry | methods.get(name, {}) for name, entry in _model_entries()}
        self._our_methods = {name: Method.read(entry) for name, entry in methods.items()}
        self._our_sources = {name: Source.read(entry) for name, entry in datasets.items()}
        self._theirs = theirs or Entries()
        self._features = ours["features"] | self._theirs.features
        self._colours: dict[str, str] = ours["colours"]

    def source(self, name: str) -> Source:
        return _inherit("dataset", name, self._theirs.datasets, self._our_sources)

    def origin(self, name: str) -> str:
        """Name the entry that lists a dataset's files: a mirror keeps them in that folder."""
        entries = [*self._our_sources.items(), *self._theirs.datasets.items()]
        return next(other for other, entry in entries if entry.files == self.source(name).files)

    def method(self, name: str) -> Method:
        return _inherit("method", name, self._theirs.methods, self._our_methods)

    def method_names(self) -> list[str]:
        return list(self._our_methods | self._theirs.methods)

    def style(self, name: str) -> int:
        """Number a method, so that it keeps its marker in every figure."""
        method = self.method(name)
        if (parent := method.extends) not in (None, name) and method.title:
            name = parent if self.method(parent).title == method.title else name
        return self.method_names().index(name)

    def colours(self) -> dict[str, str]:
        """Return the usual colours, by name and by title: a tuned form keeps the title."""
        titles = {self._our_methods[name].title: colour for name, colour in self._colours.items()}
        return self._colours | {title: colour for title, colour in titles.items() if title}

    def is_users(self, specs: Iterable[Spec]) -> bool:
        """Say whether any of these runs a file or a program of the user's."""
        parts = [nested for spec in specs for nested in nested_specs(spec)]
        ours = {method.import_path for method in self._our_methods.values()}
        others = {part["import"] for part in parts} - ours
        is_program = any("command" in part for part in parts)
        return is_program or any(not path.startswith("handful.") for path in others)

    def wrapped(self, name: str) -> str | None:
        """Name the entry that a method passes on as its `selector`, unchanged."""
        inner: Any = self.method(name).params.get("selector")
        return inner["extends"] if _is_entry(inner) and list(inner) == ["extends"] else None

    def code(self, specs: Iterable[Spec]) -> list[str]:
        """List the import paths of all that `build` runs to make these."""
        parts = [nested for spec in specs for nested in nested_specs(spec)]
        paths = [part["import"] for part in parts]
        # Ours are all classes, and importing them would slow every start of Snakemake.
        ours = {method.import_path for method in self._our_methods.values()}
        theirs = {part["import"] for part in parts if "command" not in part} - ours
        return paths + [FUNCTION_WRAPPER] * any(not isclass(load(path)) for path in theirs)

    def feature_steps(self, name: str, default: str) -> list[Spec]:
        """Return a feature set's steps. An empty set, as `auto` is, stands for `default`."""
        if name not in self._features:
            raise unknown("feature set", name, self._features)
        name = name if self._features[name] else default
        steps = [self._spec(self._resolve(step)) for step in self._features[name]]
        if name in self._theirs.features:
            for step in steps:
                _check_parameters(step, f"features.{name}")
        return steps

    def variants(self, name: str, *, is_number: bool = False) -> list[Variant]:
        """Expand a method's list-valued parameters: each is swept, unless `tune` names it.

        For a numeric target, a classifier's `regressor` stands in under its name.
        """

        def suited(name: str) -> Method:
            method = self.method(name)
            return self.method(method.regressor) if is_number and method.regressor else method

        method = suited(name)
        spec = self._spec(method)
        if name in self._theirs.methods:
            _check_parameters(spec, f"methods.{name}")
        lists = dict(_list_parameters(spec))
        for parameter in method.tune:
            if parameter not in lists:
                raise unknown(f"list-valued parameter of {name} to tune, like", parameter, lists)
        if empty := [parameter for parameter, values in lists.items() if not values]:
            raise InputError(f"methods.{name}: {empty[0]} lists no values.")
        classifier = None
        if method.tune and method.tune_for != FOR_EACH:
            classifier_spec = self._spec(suited(method.tune_for))
            classifier = _with(classifier_spec, _grid(dict(_list_parameters(classifier_spec)))[0])
        # [[4, 8]] is how a real list is passed.
        real = {k: v[0] for k, v in lists.items() if len(v) == 1 and isinstance(v[0], list)}
        swept = {k: v for k, v in lists.items() if k not in (*method.tune, *real)}
        choices = _grid({key: lists[key] for key in method.tune})
        return [
            Variant(
                name,
                method,
                sweep,
                [{"choice": c, "spec": _with(spec, real | sweep | c)} for c in choices],
                classifier,
            )
            for sweep in _grid(swept)
        ]

    def _resolve(self, entry: str | Method | dict[str, Any]) -> Method:
        if isinstance(entry, str):
            return self.method(entry)
        method = Method.read(entry)
        return _merge(self.method(method.extends), method) if method.extends else method

    def _spec(self, method: Method, depth: int = 0) -> Spec:
        if method.import_path and method.command:
            raise InputError(f"{method.command}: A method has `import` or `command`, not both.")
        if method.command:
            return command_spec(method)
        if method.import_path is None:
            raise InputError("A method needs `import`, `command` or `extends`.")
        if method.sources or method.conda:
            raise InputError(f"{method.import_path}: `sources` and `conda` go with `command`.")
        if depth > 10:
            raise InputError(f"{method.import_path} is nested inside itself.")
        params = {
            name: self._spec(self._resolve(value), depth + 1) if _is_entry(value) else value
            for name, value in method.params.items()
        }
        return {"import": method.import_path, "params": params}


def _read(name: str) -> dict[str, Any]:
    text = files("handful.catalogue").joinpath(name).read_text(encoding="utf-8")
    return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def _model_entries() -> Iterator[tuple[str, dict[str, Any]]]:
    for name, model in MODELS.items():
        path, params = model.classifier
        regressor = model.regressor and f"{name}_regressor"
        yield name, {"import": path, "params": params, "title": model.title, "regressor": regressor}
        if regressor and model.regressor:
            (path, params), title = model.regressor, title_of(name, is_number=True)
            yield regressor, {"import": path, "params": params, "title": title}


def _is_entry(value: Any) -> bool:
    return isinstance(value, dict) and not {"import", "command", "extends"}.isdisjoint(value)


def _inherit(kind: str, name: str, theirs: Mapping[str, Entry], ours: Mapping[str, Entry]) -> Entry:
    if name not in theirs and name not in ours:
        raise unknown(kind, name, [*theirs, *ours])
    entry = theirs.get(name) or ours[name]
    if entry.extends is None:
        return entry
    # Leaving the entry out lets it extend ours of the same name, and ends any cycle.
    rest = {other: value for other, value in theirs.items() if other != name}
    return _merge(
        _inherit(kind, entry.extends, rest, ours), entry, keep_title=entry.extends == name
    )


def _merge(parent: Entry, child: Entry, *, keep_title: bool = False) -> Entry:
    changes = {name: getattr(child, name) for name in child.model_fields_set}
    for name in {"params", "options"} & set(changes):
        changes[name] = getattr(parent, name) | changes[name]
    if "regressor" in type(parent).model_fields:  # The parent's would ignore the child's changes.
        changes.setdefault("regressor", None)
    # Two entries under one title could not be told apart in a figure.
    return parent.model_copy(update=changes if keep_title else {"title": None} | changes)


def _list_parameters(spec: Spec) -> Iterator[tuple[str, list[Any]]]:
    for name, value in spec["params"].items():
        if is_spec(value):
            yield from ((f"{name}__{inner}", values) for inner, values in _list_parameters(value))
        elif isinstance(value, list):
            yield name, value


def _grid(lists: dict[str, list[Any]]) -> list[dict[str, Any]]:
    return [dict(zip(lists, values, strict=True)) for values in product(*lists.values())]


def _with(spec: Spec, values: dict[str, Any]) -> Spec:
    spec = deepcopy(spec)
    for path, value in values.items():
        *outer, name = path.split("__")
        params = spec["params"]
        for step in outer:
            params = params[step]["params"]
        params[name] = value
    return spec


def _check_parameters(spec: Spec, where: str) -> None:
    """Import a user's entry, so that a misspelling is refused before any job runs."""
    for nested in (part for part in nested_specs(spec) if "command" not in part):
        try:
            with leaving_no_trace():
                maker = load(nested["import"])
            accepted = signature(maker).parameters
        except Exception as error:  # Importing a user's file can raise anything.
            raise InputError(f"{where}: cannot import {nested['import']}: {error}") from error
        if isclass(maker) and not hasattr(maker, "get_params"):  # Its budget could not be set.
            raise InputError(f"{where}: {maker.__name__} must extend sklearn.base.BaseEstimator.")
        if all(parameter.kind != Parameter.VAR_KEYWORD for parameter in accepted.values()):
            for name in nested["params"]:
                if name not in accepted:
                    raise InputError(f"{where}: {unknown('parameter', name, accepted)}")
