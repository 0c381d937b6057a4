"""The tidy tables: where they are, and which columns tell one row from another."""

from pathlib import Path

# What was fitted, on which training set; a measurement adds who made the predictions.
FIT_KEYS = [
    *("dataset", "features", "method", "budget", "split"),
    *("task", "n_train", "contamination", "level"),
]
MEASUREMENT_KEYS = [*FIT_KEYS, "classifier"]
SCORES = ["accuracy", "balanced_accuracy", "macro_f1"]
WORTH_RETRYING = ("failed", "timeout")


def tables_in(folder: str | Path, study: str) -> list[str]:
    """Find a study's tidy table in a folder, then its table of details. Either may be gzipped."""
    names = [f"{study}{part}.csv{packing}" for part in ("", "_details") for packing in ("", ".gz")]
    return [str(Path(folder, name)) for name in names if Path(folder, name).exists()]
