"""Tables and a plot of the timings that the benchmarks stored."""

import pandas as pd
from matplotlib.figure import Figure

from handful.rendering.axes import add_legend, panels
from handful.rendering.style import numbered_style


def peer_table(rows: pd.DataFrame) -> pd.DataFrame:
    """Give each piece of work's time, its peer's, and their ratio."""
    ratios = rows.peer_seconds / rows.seconds
    columns = {
        "Peer": rows.peer,
        "Handful's time": rows.seconds.map(_duration),
        "Peer's time": rows.peer_seconds.map(_duration),
        "Speed-up": ratios.map(lambda ratio: f"{ratio:,.{0 if ratio > 20 else 1}f}×"),
        "Note": rows.note,
    }
    return _by_work(rows, columns)


def large_table(rows: pd.DataFrame) -> pd.DataFrame:
    """Give each piece of work's time and memory, and anything that was timed beside it."""
    columns = {
        "Time": rows.seconds.map(_duration),
        "Memory": rows.megabytes.map(_memory),
        "For comparison": rows.peer.astype("string") + ": " + rows.peer_seconds.map(_duration),
        "Note": rows.note,
    }
    return _by_work(rows, columns)


def growth_table(rows: pd.DataFrame) -> pd.DataFrame:
    """Give each piece of work's time and memory on the smaller input and the larger."""
    columns = {
        "Time": rows.small_seconds.map(_duration) + " to " + rows.large_seconds.map(_duration),
        "Factor": (rows.large_seconds / rows.small_seconds).map("{:.1f}×".format),
        "Memory": rows.small_megabytes.map(_memory) + " to " + rows.large_megabytes.map(_memory),
        "Its factor": (rows.large_megabytes / rows.small_megabytes).map("{:.1f}×".format),
    }
    return _by_work(rows, columns)


def estimator_table(rows: pd.DataFrame) -> pd.DataFrame:
    """Give each estimator's time and memory at each size, and how they grow."""
    used = rows.seconds.map(_duration) + ", " + rows.megabytes.map(_memory)
    stopped = rows.time_limit.map("stopped after {:g} s".format)
    cells = used.where(rows.status == "ok", stopped.where(rows.status == "timeout", "refused"))
    sizes = rows.assign(cell=cells).pivot(index="estimator", columns="n", values="cell")
    growth = rows.drop_duplicates("estimator").set_index("estimator")[["cost", "limit"]]
    table = sizes.rename(columns="n = {:,}".format).join(growth.rename(columns=str.capitalize))
    return table.reindex(growth.index).rename_axis("Estimator")


def scaling_plot(rows: pd.DataFrame) -> Figure:
    """Plot each selector's time against the number of rows."""
    figure, (axis,) = panels(1, height=2.4)
    styles = {}
    for number, (title, own) in enumerate(rows.groupby("title", sort=False), start=1):
        styles[title] = numbered_style(number)
        axis.loglog(own.n, own.seconds, **styles[title])
    for ticks in (axis.xaxis, axis.yaxis):
        ticks.set_major_formatter(lambda value, _: f"{value:,.7g}")
    axis.set(xlabel="Rows of 64 features", ylabel="Seconds for 100 picks")
    add_legend(figure, styles.items())
    return figure


def _by_work(rows: pd.DataFrame, columns: dict[str, pd.Series]) -> pd.DataFrame:
    return pd.DataFrame(columns).astype("string").fillna("").set_axis(rows.work.rename("Work"))


def _duration(seconds: float) -> str:
    return f"{1000 * seconds:.3g} ms" if seconds < 0.1 else f"{seconds:,.3g} s"


def _memory(megabytes: float) -> str:
    return "" if pd.isna(megabytes) else f"{megabytes:,.0f} MB"
