"""One look for all figures: a method keeps its colour and marker, and neither alone tells it."""

import warnings
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TypeAlias

import matplotlib as mpl
import seaborn as sns
from matplotlib import font_manager
from matplotlib.figure import Figure

from handful.rendering.palette import COLOURS

Style: TypeAlias = dict[str, Any]

# Inches. Most two-column templates have this much room, or a little more.
COLUMN_WIDTH = 3.25
PAGE_WIDTH = 6.75
WIDTHS = {"column": COLUMN_WIDTH, "page": PAGE_WIDTH}
_ASKED_WIDTH: ContextVar[str] = ContextVar("width", default="auto")

MARKERS = ("o", "s", "^", "D", "v", "P", "X", "*", "<", ">", "p")
_WIDE_FONTS = ("Noto Sans CJK JP", "Noto Sans CJK SC", "Arial Unicode MS", "WenQuanYi Zen Hei")


def numbered_style(number: int) -> Style:
    """Return the colour and marker of the class or dataset with this number."""
    return {"color": COLOURS[number % len(COLOURS)], "marker": MARKERS[number % len(MARKERS)]}


def figure_width(natural: float) -> float:
    """Return the width that `save_figure` was asked for, or else the figure's own."""
    return WIDTHS.get(_ASKED_WIDTH.get(), natural)


def save_figure(
    draw: Callable[[], Figure], paths: Iterable[Any], dpi: int = 200, width: str = "auto"
) -> float:
    """Draw in the house style, write one file a path, and return the width in inches."""
    _ASKED_WIDTH.set(width)
    installed = {font.name for font in font_manager.fontManager.ttflist}
    settings: Any = {
        **sns.axes_style("ticks"),
        **sns.plotting_context("paper", font_scale=0.8),
        "font.family": ["DejaVu Sans", *(name for name in _WIDE_FONTS if name in installed)],
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.grid": True,
        "grid.color": "0.92",
        "lines.markersize": 3.5,
        "lines.markeredgewidth": 0.7,
        "legend.frameon": False,
        "pdf.fonttype": 42,  # Journals refuse Type 3 fonts.
        "text.parse_math": False,  # A label such as $5 is text.
    }
    with mpl.rc_context(settings), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # The figure shows a box for it.
        figure = draw()
        for path in paths:
            is_pdf = isinstance(path, Path) and path.suffix == ".pdf"
            figure.savefig(path, dpi=dpi, metadata={"CreationDate": None} if is_pdf else None)
            figure.set_layout_engine("none")  # Laying out is most of the cost, and is done.
    return float(figure.get_figwidth())
