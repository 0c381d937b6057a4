"""A method at one point of its sweep."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from handful.catalogue.entries import Method
from handful.catalogue.loading import Spec

FOR_EACH = "each"  # As `tune_for`: every classifier gets the setting that serves it best.


@dataclass(frozen=True)
class Variant:
    """`candidates` holds several settings if the method is tuned, and `classifier` scores them."""

    entry: str
    method: Method
    sweep: dict[str, Any]
    candidates: list[dict[str, Any]]
    classifier: Spec | None

    @property
    def name(self) -> str:
        return f"{self.entry}[{sweep_label(self.sweep)}]" if self.sweep else self.entry

    @property
    def title(self) -> str:
        title = self.method.title or self.entry
        return f"{title} ({sweep_label(self.sweep)})" if self.sweep else title

    @property
    def is_wrapper(self) -> bool:
        return self.method.is_wrapper

    def with_model(self, classifier: "Variant") -> "Variant":
        """Give a wrapper its classifier. Of a tuned one it gets the first setting."""
        model = {"model": classifier.candidates[0]["spec"]}
        candidates = [
            one | {"spec": one["spec"] | {"params": one["spec"]["params"] | model}}
            for one in self.candidates
        ]
        return replace(self, candidates=candidates, classifier=self.classifier and model["model"])

    def settings(self) -> list[tuple[dict[str, Any], "Variant"]]:
        """Return each choice that is measured as a method of its own; one, unless `FOR_EACH`."""
        if self.method.tune_for != FOR_EACH:
            return [({}, self)]
        alone = ([{"choice": {}, "spec": one["spec"]}] for one in self.candidates)
        variants = (replace(self, candidates=one, classifier=None) for one in alone)
        return list(zip((one["choice"] for one in self.candidates), variants, strict=True))

    @property
    def recipe(self) -> dict[str, Any]:
        """All that a job needs, and nothing that would only change how a result is shown."""
        return {"candidates": self.candidates, "classifier": self.classifier}

    @property
    def specs(self) -> list[Spec]:
        specs = [candidate["spec"] for candidate in self.candidates]
        return [*specs, self.classifier] if self.classifier else specs


def sweep_label(sweep: Mapping[str, Any]) -> str:
    """Spell one point of a sweep, as it stands in a variant's name and title."""
    return ", ".join(f"{name}={json.dumps(value)}" for name, value in sweep.items()).replace(
        '"', ""
    )
