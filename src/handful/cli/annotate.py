"""`handful annotate`: label a few samples, and let the labels spread to the rest."""

import warnings
from argparse import Namespace
from itertools import count
from pathlib import Path

import numpy as np
import pandas as pd

from handful.cli.inputs import extraction_for, load_input, look_alikes, progress
from handful.cli.output import OutputFolder
from handful.cli.sheets import read_sheet
from handful.core.errors import InputError
from handful.core.types import Array, Floats, Indices
from handful.datasets.dataset import Dataset
from handful.propagation.plcp import PLCP
from handful.propagation.queries import worth_labelling
from handful.reporting.shortlist import samples_page
from handful.reporting.spreadsheets import write_csv
from handful.selection.base import SelectionWarning

_NEXT_SUGGESTIONS = 20


def annotate(options: Namespace) -> None:
    if not options.suggest and not options.labels:
        raise InputError("Give --suggest K to start, or --labels FILE to spread a filled-in sheet.")
    folder = OutputFolder(
        options.out, "annotate", options.input, ["labels.csv"] * bool(options.labels)
    )
    dataset = load_input(options)
    given, from_sheets = _given_labels(dataset, options)
    features, extraction = extraction_for(options, dataset)
    progress(f"Computing features ({features}) of {len(dataset):,} samples")
    described = extraction.describe(dataset.samples)
    X = np.asarray(extraction.fit(described, np.zeros(len(described)), described[:0])[0], float)

    lines, beliefs = [], None
    if options.labels:
        progress("Spreading the labels")
        table, beliefs = _spread(dataset, X, given)
        with folder.replacing() as draft:
            write_csv(table, draft / "labels.csv")
        sources = ", ".join(f"{n:,} {source}" for source, n in table.source.value_counts().items())
        lines.append(f"Wrote {options.out / 'labels.csv'}: {sources}.")
        lines += look_alikes(given)
    progress("Choosing what to label")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", SelectionWarning)  # The count below says as much.
        asked = worth_labelling(
            X, given != "", options.suggest or _NEXT_SUGGESTIONS, options.seed, beliefs
        )
    if len(asked):
        sheet = _write_sheet(options.out, dataset, asked, from_sheets, given)
        lines.append(
            f"Label the first {len(asked)} rows of {sheet} (see {sheet.stem}.html), "
            "and pass it as --labels."
        )
    if dataset.skipped:
        first = dataset.skipped[0]
        lines.append(
            f"{len(dataset.skipped)} item(s) were skipped, such as {first.id} ({first.reason})."
        )
    print(*lines or ["Every sample has a label."], sep="\n")


def _given_labels(dataset: Dataset, options: Namespace) -> tuple[Array, Indices]:
    """Return each sample's label or "", and the rows that a sheet labelled. Later sheets win."""
    labels = dataset.labels.astype(object)
    if (labels != "").all():
        progress("Setting aside the input's own labels, since they leave nothing to annotate")
        labels[:] = ""
    entries: dict[int, str] = {}
    for path in options.labels or []:
        entries |= read_sheet(path, dataset)
    labels[list(entries)] = list(entries.values())
    return labels.astype(str), np.array(list(entries), dtype=np.intp)


def _spread(dataset: Dataset, X: Floats, given: Array) -> tuple[pd.DataFrame, Floats]:
    with warnings.catch_warnings():
        warnings.filterwarnings(
            "ignore", "The number of unique classes"
        )  # One label a class is fine.
        model = PLCP(unlabelled=None, form="sparse").fit(X, given)
    # An unreached sample only copies the nearest label, and is what most needs asking about.
    beliefs = model.label_distributions_ * ~model.unreached_[:, None]
    table = pd.DataFrame(
        {
            "index": dataset.positions,
            "id": dataset.ids,
            "label": model.transduction_,
            "confidence": beliefs.max(axis=1).round(4),
            "source": np.select([given != "", model.unreached_], ["given", "unreached"], "spread"),
        }
    )
    skipped = [(item.position, item.id, "", 0.0, "skipped") for item in dataset.skipped]
    table = pd.concat([table, pd.DataFrame(skipped, columns=table.columns)]) if skipped else table
    return table.sort_values("index"), beliefs


def _write_sheet(
    folder: Path, dataset: Dataset, asked: Indices, done: Indices, given: Array
) -> Path:
    """Write the new rows above the labels so far, under a name that has never been used."""
    stems = (folder / ("to_label" if n == 1 else f"to_label_{n}") for n in count(1))
    stem = next(stem for stem in stems if not any(folder.glob(f"{stem.name}.*")))
    rows = np.concatenate([asked, done])
    sheet = pd.DataFrame(
        {"index": dataset.positions[rows], "id": dataset.ids[rows], "label": given[rows]}
    )
    # The mark makes Excel read the sheet as UTF-8, and save it so again.
    write_csv(sheet, stem.with_suffix(".csv"), encoding="utf-8-sig")
    stem.with_suffix(".html").write_text(samples_page(dataset, asked), encoding="utf-8")
    return stem.with_suffix(".csv")
