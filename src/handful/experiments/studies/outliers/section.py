"""Its section of the report."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from handful.core.linear import subsample
from handful.experiments.reporting.blocks import Block, Finding, Heading, Paragraph, Plot, Table
from handful.experiments.reporting.curves import BANDS, curves
from handful.experiments.reporting.results import (
    FitArtifacts,
    Results,
    at_headline,
    benchmarks,
    control_of,
    per_fit,
)
from handful.experiments.reporting.sweeps import parameter_blocks
from handful.rendering.contact_sheets import Strip, contact_sheet
from handful.rendering.tables import formatted

_KINDS = {
    "foreign": "Foreign images",
    "labels": "Wrong labels",
    "similar_labels": "Similar labels",
    "near_copies": "Near-copies",
    "pixels": "Corrupted pixels",
    "occlusion": "Occlusion",
}
_LEVEL = "Outliers (%)"
_TILES = 20


def section(results: Results) -> Iterator[Block]:
    yield Heading("Outliers")
    yield from _comparison(results)
    yield from parameter_blocks(results.measured)


def _comparison(results: Results) -> Iterator[Block]:
    rows, detections = (
        _by_kind(at_headline(results.contaminated(t))) for t in ("methods", "detectors")
    )
    if rows.empty:
        return
    yield Paragraph(
        "A share of each training set is contaminated, in one way at a time; the test set stays "
        "clean. A screened rival beside its plain form shows how much of the credit is the "
        "screen's. The figures are means, and no difference is tested."
    )
    fits = rows.drop_duplicates(["benchmark", "method", "fit_file", "fit_record", "kind"])
    fits = fits[(fits.role != "ceiling") & fits.outlier_share.notna()]
    if fits.empty:
        return
    yield from _summary(fits, rows, detections)
    for index, (name, title, own) in enumerate(benchmarks(rows)):
        yield Heading(title, folded=index > 0)
        picked = fits[fits.benchmark == name]
        draw = partial(
            curves, picked, "percent", "outlier_share", (_LEVEL, "Among the picks (%)"), "kind"
        )
        yield Plot(
            f"picked_{name}", f"{title}: the share of outliers among the picks. {BANDS}", draw
        )
        scored = detections[(detections.benchmark == name) & (detections.percent > 0)]
        if len(scored):
            draw = partial(curves, scored, "percent", "auc", (_LEVEL, "AUC"), "kind", percent=False)
            yield Plot(f"detection_{name}", f"{title}: detection AUC; 0.5 is chance. {BANDS}", draw)
        own = own.sort_values("classifier_title", key=lambda c: pd.factorize(c)[0], kind="stable")
        own = own.assign(panel=own.classifier_title + "\n" + own.kind)
        labels, columns = (_LEVEL, "Accuracy (%)"), max(2, own.kind.nunique())
        draw = partial(curves, own, "percent", "accuracy", labels, "panel", columns=columns)
        yield Plot(f"accuracy_{name}", f"{title}: accuracy on clean test data. {BANDS}", draw)
        yield from _stages(results, name, title, picked)


def _by_kind(rows: pd.DataFrame) -> pd.DataFrame:
    """Give every kind of contamination the clean rows as its level 0."""
    kinds = rows.loc[rows.contamination != "none", ["benchmark", "contamination"]].drop_duplicates()
    clean = rows[rows.contamination == "none"].drop(columns="contamination").merge(kinds)
    rows = pd.concat([clean, rows[rows.contamination != "none"]], ignore_index=True)
    return rows.assign(kind=rows.contamination.map(_KINDS), percent=100 * rows.level)


def _by_level(rows: pd.DataFrame, value: str, scale: float = 100) -> pd.DataFrame:
    means = scale * rows.groupby(["title", "percent"])[value].mean().unstack()
    return means.reindex(rows.title.unique()).rename(columns="{:g}%".format)


def _summary(fits: pd.DataFrame, rows: pd.DataFrame, detections: pd.DataFrame) -> Iterator[Block]:
    over = "by level of contamination, averaged over kinds, datasets and splits."
    shares = _by_level(fits[fits.percent > 0], "outlier_share")
    control = control_of(fits)
    for level in shares:
        listing = ", ".join(f"{t} {v:.1f}%" for t, v in shares[level].sort_values().items())
        if level in (shares.columns[0], shares.columns[-1]):
            yield Finding(f"With {level} outliers, their share of the picks is: {listing}.")
    own = fits[(fits.title == control) & (fits.percent == fits.percent[fits.percent > 0].min())]
    worst = 100 * own.groupby("kind").outlier_share.mean()
    if len(worst) > 1:
        yield Finding(
            f"{control} is weakest against {worst.idxmax().lower()}: {worst.max():.1f}% of its "
            f"picks at {shares.columns[0]}."
        )
    subject = f"Outliers among the picks (%), {over}"
    yield Table("picked", subject, shares.map(formatted), fits, "lowest")
    for (name, title), own in rows.groupby(["classifier", "classifier_title"], sort=False):
        cells = _by_level(own, "accuracy").map(formatted)
        yield Table(
            f"accuracy_{name}", f"Accuracy (%) under {title}, {over}", cells, own, "highest"
        )
    corrupted = detections[detections.percent > 0]
    if len(corrupted):
        means = corrupted.groupby(["title", "kind"], sort=False).auc.mean().unstack(sort=False)
        listing = ", ".join(f"{title} {auc:.2f}" for title, auc in means.mean(axis=1).items())
        yield Finding(f"Mean detection AUC: {listing}.")
        caption = "Detection AUC by kind, averaged over levels, datasets and splits."
        yield Table("detection", caption, means.map(formatted, digits=2), corrupted, "highest")
    clean = per_fit(fits[(fits.percent == 0) & (fits.title == control)])
    if clean.rejected.any():
        lost = (
            100 * (clean.rejected / clean.n_train).groupby(clean.benchmark_title, sort=False).mean()
        )
        listing = ", ".join(f"{share:.1f}% of {title}" for title, share in lost.items())
        yield Finding(f"With nothing injected, {control} rejects {listing}.")


def _stages(results: Results, name: str, title: str, fits: pd.DataFrame) -> Iterator[Block]:
    corrupted = fits[(fits.percent > 0) & (fits.split == 0) & (fits.rejected > 0)]
    if results.artifacts is None or corrupted.empty:
        return
    control, level = control_of(corrupted), corrupted.percent.min()
    shown = corrupted[(corrupted.title == control) & (corrupted.percent == level)]
    artifacts_by_kind = {fit.kind: results.artifacts(fit) for _, fit in shown.iterrows()}
    if any(artifacts.is_images for artifacts in artifacts_by_kind.values()):
        caption = (
            f"{title} with {level:g}% outliers: an even sample of what each stage of {control} "
            "removed, and of what it kept, with the counts. Frames mark injected outliers."
        )
        yield Plot(f"stages_{name}", caption, partial(_stage_sheet, artifacts_by_kind))


def _stage_sheet(artifacts_by_kind: dict[str, FitArtifacts]) -> Figure:
    strips = {}
    for kind, artifacts in artifacts_by_kind.items():
        rejected, reasons, picks = (artifacts.arrays[k] for k in ("rejected", "reasons", "indices"))
        stages = {reason: rejected[reasons == reason] for reason in np.unique(reasons)}
        stages["pruned"] = np.setdiff1d(np.arange(len(artifacts.y)), [*rejected, *picks])
        for stage, rows in (stages | {"kept": picks}).items():
            sample = subsample(rows, _TILES)
            strip = Strip(artifacts.samples[sample], marked=artifacts.is_outlier[sample].tolist())
            strips[f"{kind}: {stage} ({len(rows):,})"] = strip
    return contact_sheet(strips)
