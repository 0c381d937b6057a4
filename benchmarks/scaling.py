"""Every estimator at a usual size and at ten times that, and the selectors up to a million rows."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

import handful
from benchmarks import admm, data
from benchmarks.measuring import isolated, peak_megabytes, timed
from handful.core.linear import leading_components
from handful.core.types import Array

SIZES = (2000, 20_000)
TIME_LIMIT = 45
_QUERIES = 1000
_LINEAR, _CLASS_SQUARE, _SQUARE = "memory: the input", "m = 35,000", "n = 100,000, by time"
# n samples, m in the largest class, d features, k kept. Limits are for 24 GB and a few minutes.
COSTS = {
    "MarginSelector": ("n (d² + k d), and at most 4×10⁸ pairs per sweep", _LINEAR),
    "TailoredSelector RMHC": ("the screen, bounded swaps, and up to 50 fits of the model", _LINEAR),
    "SMRS DSMRS LiteralDSMRS": ("n d² per pass; the literal form redoes it at each stage", _LINEAR),
    "Screened InSpace": ("n d², and the selector's (here random)", _LINEAR),
    "RandomSelector UniformSelector Herding KCenter KMeansNearest RRQR": ("n k d", _LINEAR),
    "GreedyColumns RandomisedColumns": ("n k d²", _LINEAR),
    "KMedoids ShotMedoids": ("m² d, for at most 8,000 rows at a time", _LINEAR),
    "EL2N CCS": ("one training of the proxy", _LINEAR),
    "Moderate": ("n d", _LINEAR),
    "TypiClust MaxHerding": ("n k d, and pairs of at most 5,000 rows at a time", _LINEAR),
    "FacilityLocation": ("m² time and memory", _CLASS_SQUARE),
    "AffinityPropagation": ("m² per message, hundreds of them", "m = 2,000, by time"),
    "ENN DROP1 DROP2 DROP3 DROP4 DROP5 ReachableCoverage": ("n² d time, linear memory", _SQUARE),
    "ISR PSR CBD": ("n² d time, linear memory", _SQUARE),
    "FCNN ClusterBoundary": ("n k d", "n = 500,000, by time"),
    "CHC": ("n² memory", "n = 25,000"),
    "NearestNeighbour NearestSubspace": ("n d per query; NS n d² once", _LINEAR),
    "SRC": ("n² memory; n d² per query", "n = 35,000"),
    "LGMMCE": ("n k d per epoch, for each size tried", "n = 50,000, by time"),
    "LearnedPrototypes": ("n k d per epoch", "n = 500,000, by time"),
    "SDL": ("n (d + classes × atoms) atoms per epoch", "n = 500,000, by time"),
    "MGML": ("n² d to search, n d² to learn", _SQUARE),
    "NCA": ("n² time and memory", "n = 17,000"),
    "LMNN": ("n² d per iteration", "n = 10,000, by time"),
    "ITML": ("5,000 pairs × d² per sweep", _LINEAR),
    "PLCP GFHF LGC PoissonLearning": ("n d to search, n per class and step", "n = 10⁶, by time"),
}


def _measure(name: str, X: Array, y: Array, size: int) -> dict[str, float]:
    inner = {"selector": handful.RandomSelector()}
    arguments = {"Screened": inner, "InSpace": inner | {"transformer": handful.ITML()}}
    estimator = getattr(handful, name)(**arguments.get(name, {}))
    if hasattr(estimator, "unlabelled"):
        y = np.where(np.arange(len(y)) < 100, y, -1)

    def use(n: int, queries: int) -> None:
        estimator.fit(X[:n], y[:n])
        if hasattr(estimator, "predict"):
            estimator.predict(X[-queries:])

    with threadpool_limits(1):
        use(300, 1)  # Loads the compiled code.
        return {"seconds": timed(partial(use, size, _QUERIES))[0], "megabytes": peak_megabytes()}


def _mnist_components() -> dict[str, Array]:
    X, y = (array[: SIZES[-1] + _QUERIES] for array in data.split("mnist", unit=False)[:2])
    return {"X": leading_components(X, 50), "y": y}


def estimator_times() -> Iterator[dict[str, Any]]:
    mnist = isolated(_mnist_components)
    for names, (cost, limit) in COSTS.items():
        for name, size in product(names.split(), SIZES):
            found = isolated(partial(_measure, name, mnist["X"], mnist["y"], size), TIME_LIMIT)
            if found["status"] == "failed":
                raise RuntimeError(f"{name}: {found['reason']}")
            measured = {key: found.get(key) for key in ("status", "seconds", "megabytes")}
            about = {"time_limit": TIME_LIMIT, "cost": cost, "limit": limit}
            yield {"estimator": name, "n": size} | measured | about


def selector_times() -> Iterator[dict[str, Any]]:
    """Time 100 picks without labels, each selector up to a size that takes it some seconds."""
    sizes = (300, 1000, 3000, 10_000, 30_000, 100_000, 300_000, 1_000_000)
    contenders = {
        "D-SMRS": (handful.DSMRS(100).fit, sizes),
        "SMRS": (handful.SMRS(100).fit, sizes),
        "k-medoids": (handful.KMedoids(100).fit, sizes[:4]),
        "SMRS by ADMM": (admm.solve_by_admm, (300, 600, 1000)),
    }
    X = data.mixture(sizes[-1])
    for title, (fit, own) in contenders.items():
        fit(X[:200])
        for n in own:
            yield {"title": title, "n": n, "seconds": timed(partial(fit, X[:n]))[0]}
