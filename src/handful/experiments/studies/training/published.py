"""Published accuracies, each for the one protocol that it can be compared with.

They were read in the READMEs of VICO-UoE/DatasetCondensation, on DC-BENCH's site, and in the demo
notebook of zalanborsos/bilevel_coresets.
"""

import pandas as pd

_DC, _DSA = "Dataset Condensation (synthetic)", "DSA (synthetic, augmented)"
_BUDGETS = (1, 10, 50)

# The dataset, its training rows and the classifier; then percentages by images per class.
_FIGURES: dict[tuple[str, int, str], dict[str, dict[int, float]]] = {
    ("fashion_mnist", 60_000, "convnet"): {
        _DC: dict(zip(_BUDGETS, (70.5, 82.3, 83.6), strict=True)),
        _DSA: dict(zip(_BUDGETS, (70.6, 84.6, 88.7), strict=True)),
    },
    ("mnist", 2500, "small_convnet"): {
        "Bilevel coresets (one seed)": {5: 88.33},
        "Random (one seed)": {5: 71.73},
    },
    ("cifar10", 50_000, "convnet"): {_DC: dict(zip(_BUDGETS, (28.3, 44.9, 53.9), strict=True))},
    ("cifar10", 50_000, "augmented_convnet"): {
        _DSA: dict(zip(_BUDGETS, (28.8, 52.1, 60.6), strict=True)),
        "k-means, best augmentation": dict(zip(_BUDGETS, (25.2, 41.5, 56.0), strict=True)),
        "Random, best augmentation": dict(zip(_BUDGETS, (15.4, 31.0, 50.6), strict=True)),
    },
}


def published_for(rows: pd.DataFrame) -> pd.DataFrame:
    """Return the figures for one benchmark's measurements, as rows of the same kind."""
    protocols = rows.drop_duplicates("classifier")
    figures = pd.DataFrame(
        [
            (f"Published: {title}", row.classifier_title, budget, value / 100)
            for row in protocols.itertuples()
            for title, values in _FIGURES.get((row.source, row.n_train, row.classifier), {}).items()
            for budget, value in values.items()
        ],
        columns=["title", "classifier_title", "budget", "accuracy"],
    )
    plain = {"colour": "", "is_named": False, "is_wanted": False, "hides_rest": False}
    return figures.assign(role="published", style=pd.factorize(figures.title)[0], **plain)
