"""Plans a benchmark's trials: a file for each split, and for its features under each set."""

from functools import cache
from itertools import product
from pathlib import Path

from handful.catalogue.lookup import Catalogue
from handful.core.errors import InputError
from handful.datasets.readers.folders import content_digest
from handful.experiments.studies.registry import STUDIES
from handful.experiments.workflow import config
from handful.experiments.workflow.fingerprints import code_digest
from handful.experiments.workflow.hashing import derive_seed, digest
from handful.experiments.workflow.worklists import FeatureSet, Split, Splitting, Summary

_DEFAULT_RULE = config.Split(share=0.7, repeats=3)
_SPLIT = "handful.experiments.workflow.jobs.splitting.split"
_EXTRACT = "handful.experiments.workflow.jobs.features.extract"
_CORRUPTION = "handful.datasets.corruption.corrupt_images"
_OF_IMAGES = {"foreign", "pixels", "occlusion"}

_weights_digest = cache(content_digest)


def rule_of(study: str, benchmark: config.Benchmark) -> config.Split:
    needs_test_set = STUDIES[study].needs_test_set
    rule = benchmark.split or (_DEFAULT_RULE if needs_test_set else config.Split())
    if needs_test_set and not rule.has_test_set:
        raise InputError(
            f"{study}: the split of {benchmark.dataset} needs one of "
            "per_class, share, folds and standard."
        )
    return rule


def plan_splits(
    benchmark: config.Benchmark, rule: config.Split, seed: int, summaries: list[Summary]
) -> tuple[Splitting, dict[str, Split]]:
    """No split's key depends on how many others there are, so that more can be added."""
    kinds = benchmark.contamination.kinds if benchmark.contamination else []
    levels = benchmark.contamination.levels if benchmark.contamination else []
    # The clean training set is the same for every kind, and is run once.
    contaminations = [("none", 0.0)] * (0 in levels) + [
        (kind, level) for kind, level in product(kinds, levels) if level
    ]
    splitting = Splitting(
        dataset=summaries[0]["file"],
        foreign=summaries[1]["file"] if summaries[1:] else None,
        seed=derive_seed(seed, benchmark.dataset),
        rule=rule.model_dump(exclude_defaults=True, exclude={"repeats"}),
        # Passed by name, so that other splits do not depend on the image libraries.
        corruption=_CORRUPTION if _OF_IMAGES & set(kinds) else None,
    )

    def file(split: Split) -> str:
        kind = split["contamination"] and split["contamination"][0]
        foreign = splitting["foreign"] if kind in config.FROM_STRANGERS else None
        code = code_digest([_SPLIT, _CORRUPTION] if kind in _OF_IMAGES else [_SPLIT])
        key = digest([{**splitting, "foreign": foreign, "corruption": None}, split, code])
        return f"data/splits/{benchmark.dataset}/{key}.npz"

    numbers = range(rule.repeats * (rule.folds or 1))
    sizes = list[int | None](benchmark.train_sizes) or [None]
    cases = product(numbers, sizes, list[tuple[str, float] | None](contaminations) or [None])
    splits = (Split(number=n, size=size, contamination=c) for n, size, c in cases)
    return splitting, {file(split): split for split in splits}


def plan_features(
    dataset: str,
    name: str,
    summary: Summary,
    splitting: Splitting,
    splits: list[str],
    catalogue: Catalogue,
) -> FeatureSet:
    steps = catalogue.feature_steps(name, summary["default_features"])
    # A step's `model` may be a folder of weights, which is as much an input as the data.
    models = [Path(str(step["params"]["model"])) for step in steps if "model" in step["params"]]
    weights = [_weights_digest(model.resolve()) for model in models if model.exists()]
    # Corrupted images have no originals, and their lower resolution must not tell.
    sources = [] if splitting["corruption"] else summary["sources"]
    recipe = [steps, weights, bool(sources), code_digest([_EXTRACT, *catalogue.code(steps)])]
    trials = {f"data/features/{dataset}/{name}/{digest([s, recipe])}.npz": s for s in splits}
    return FeatureSet(steps=steps, sources=sources, trials=trials)


def training_rows(rule: config.Split, splits: list[Split], summary: Summary) -> int:
    """Estimate the training rows of all the splits together."""
    drawn = (rule.per_class or 0) * summary["classes"] or (rule.share or 1) * summary["rows"]
    most = min(drawn, rule.max_train or drawn, rule.first or drawn)
    return int(sum(min(most, split["size"] or most) for split in splits))
