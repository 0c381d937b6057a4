"""Its section of the report."""

from collections.abc import Callable, Iterator
from functools import partial

import pandas as pd

from handful.experiments.reporting.blocks import Block, Finding, Heading, Plot
from handful.experiments.reporting.class_sheets import as_pictures
from handful.experiments.reporting.curves import BANDS, curves
from handful.experiments.reporting.label_noise import label_noise_blocks
from handful.experiments.reporting.means import score_table
from handful.experiments.reporting.pairs import beside_the_best
from handful.experiments.reporting.results import FitArtifacts, Results, benchmarks, self_scored
from handful.experiments.reporting.shared import classifier_blocks, timing_table
from handful.experiments.reporting.sweeps import parameter_blocks
from handful.rendering.contact_sheets import Strip, contact_sheet

_ATOMS_SHOWN = 20


def section(results: Results) -> Iterator[Block]:
    yield Heading("Dictionaries")
    yield from _comparison(results)
    yield from label_noise_blocks(results)
    yield from parameter_blocks(results.measured.assign(error=1 - results.measured.accuracy))


def _comparison(results: Results) -> Iterator[Block]:
    rows = self_scored(results.rows("judged", "methods"))
    if rows.empty:
        return
    rows = rows.assign(error=1 - rows.accuracy, measure="Error")
    largest = rows[rows.n_train >= 0.9 * rows.groupby("benchmark").n_train.transform("max")]
    for _, title, own in benchmarks(largest):
        yield Finding(f"{title}, accuracy: {beside_the_best(own)}")
    subject = "Test error (%)"
    yield score_table(
        "error", subject, largest, ["benchmark_title", "title"], "measure", "error", digits=2
    )
    yield timing_table(largest)

    for name, title, own in benchmarks(rows):
        if own.groupby("split").n_train.nunique().max() > 1:
            labels = ("Training samples", "Test error (%)")
            draw = partial(curves, own, "n_train", "error", labels, log=True)
            caption = f"{title}: error against the training samples. {BANDS}"
            yield Plot(f"training_size_{name}", caption, draw)
            subject = f"{title}: test error (%) by training samples"
            yield score_table(f"training_size_{name}", subject, own, "title", "n_train", "error")
    for name, title, own in benchmarks(largest[largest.split == 0]):
        if results.artifacts and (strips := _atom_strips(own, results.artifacts)):
            caption = f"{title}: each dictionary's first atoms; if pairwise, the first pair's."
            yield Plot(f"atoms_{name}", caption, partial(contact_sheet, strips))
    yield from classifier_blocks(results.rows("judged"), "the codes")


def _atom_strips(
    fits: pd.DataFrame, load_artifacts: Callable[[pd.Series], FitArtifacts]
) -> dict[str, Strip]:
    strips = {}
    for _, fit in fits.iterrows():
        artifacts = load_artifacts(fit)
        atoms = artifacts.arrays.get("components")
        if atoms is not None and (images := as_pictures(atoms, artifacts)) is not None:
            strips[fit.title] = Strip(images[:_ATOMS_SHOWN])
    return strips
