"""Its section of the report."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from handful.experiments.reporting.blocks import Block, Finding, Heading, Paragraph, Plot, Table
from handful.experiments.reporting.lines import styles_of
from handful.experiments.reporting.means import mean_sd
from handful.experiments.reporting.results import FitArtifacts, Results, at_headline, benchmarks
from handful.experiments.reporting.sweeps import parameter_blocks
from handful.rendering.contact_sheets import Strip, contact_sheet
from handful.rendering.style import PAGE_WIDTH, Style, figure_width

_MAX_TILES = 24


def section(results: Results) -> Iterator[Block]:
    yield Heading("Summaries")
    yield Paragraph("The selectors see no labels. A film's shots only measure what they chose.")
    for name, title, rows in benchmarks(results.rows()):
        yield Heading(title)
        fits = at_headline(rows[rows.split == 0])
        details = results.details[(results.details.benchmark == name)]
        details = details.merge(fits[["method", "budget", "split"]])
        if len(details):
            yield from _film(name, title, rows, fits, details)
        if results.artifacts and results.artifacts(fits.iloc[0]).is_images:
            order = "in order of time" if len(details) else "best first"
            draw = partial(_storyboard, fits, details, results.artifacts)
            yield Plot(f"sheet_{name}", f"{title}: each selector's picks, {order}.", draw)
        caption = f"{title}: mean distance from a sample to its nearest pick, by budget."
        cells = mean_sd(
            rows.fillna({"budget": "own"}), "title", "budget", "mean_distance", scale=1, digits=3
        )
        yield Table(f"distance_{name}", caption, cells, rows, "lowest")
    yield from parameter_blocks(results.measured)


def _film(
    name: str, title: str, rows: pd.DataFrame, fits: pd.DataFrame, details: pd.DataFrame
) -> Iterator[Block]:
    shots, budget = int(fits.shots.iloc[0]), fits.headline_budget.iloc[0]
    if shots > 1:
        means = at_headline(rows).groupby("title", sort=False).shots_covered.mean().round(1)
        covered = means.index.to_series().groupby(means).agg(", ".join).iloc[::-1]
        listing = "; ".join(f"{count:g} by {titles}" for count, titles in covered.items())
        yield Finding(f"{title}, {budget:g} key frames: of {shots} shots, covered are {listing}.")
        cells = mean_sd(rows, "title", "budget", "shots_covered", scale=1)
        subject = f"{title}: shots covered, of {shots}, by budget."
        yield Table(f"shots_{name}", subject, cells, rows, "highest")
    caption = f"{title}: when each selector's key frames fall. Bands are shots."
    yield Plot(f"timeline_{name}", caption, partial(_timeline, fits, details))
    frames = details[details.detail == "key frame"].sort_values("time")
    times = frames.groupby("title").time.agg(lambda t: ", ".join(f"{s:.2f}" for s in t))
    cells = times[fits.title].to_frame("Seconds")
    yield Table(f"times_{name}", f"{title}: the key frames.", cells, fits)


def _timeline(fits: pd.DataFrame, details: pd.DataFrame) -> Figure:
    figure = Figure(figsize=(figure_width(PAGE_WIDTH), 0.6 + 0.2 * len(fits)), layout="constrained")
    axis, styles = figure.subplots(), styles_of(fits, keep_all=True)
    shots = details[details.detail == "shot"].drop_duplicates("shot").sort_values("time")
    edges = [*shots.time, shots.end.max()]
    for start, end in zip(edges[::2], edges[1::2], strict=False):
        axis.axvspan(start, end, color="0.93", lw=0)
    for index, (_, fit) in enumerate(fits.iterrows()):
        times = details[(details.detail == "key frame") & (details.method == fit.method)].time
        style: Style = styles[fit.title] | {"linestyle": "", "markersize": 5, "clip_on": False}
        axis.plot(times, np.full(len(times), index), **style)
    axis.set_yticks(range(len(fits)), fits.title)
    axis.set(xlabel="Seconds", xlim=(edges[0], edges[-1]), ylim=(len(fits) - 0.5, -0.5))
    axis.grid(visible=False)
    return figure


def _storyboard(
    fits: pd.DataFrame, details: pd.DataFrame, load_artifacts: Callable[[pd.Series], FitArtifacts]
) -> Figure:
    strips = {}
    for _, fit in fits.iterrows():
        artifacts = load_artifacts(fit)
        rows, captions = artifacts.arrays["indices"][:_MAX_TILES], []
        if len(details):
            frames = details[(details.detail == "key frame") & (details.method == fit.method)]
            frames = frames.head(_MAX_TILES).sort_values("time")
            rows, captions = frames["index"].to_numpy(int), [f"{t:.2f} s" for t in frames.time]
        strips[fit.title] = Strip(artifacts.samples[rows], captions)
    return contact_sheet(strips)
