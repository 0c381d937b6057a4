"""Tables and figures as floats that fit a two-column paper, with booktabs and graphicx."""

import re
import textwrap
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from handful.rendering.style import COLUMN_WIDTH, WIDTHS
from handful.rendering.tables import ABOVE, BELOW

_GREEK = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi o pi rho varsigma "
    "sigma tau upsilon varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"
)
_SIGNS = dict(zip([*map(chr, range(0x3B1, 0x3CA)), *"ΓΔΘΛΞΠΣΦΨΩ"], _GREEK.split(), strict=True))
_SIGNS |= {"≤": "le", "≥": "ge", "≈": "approx", "≠": "ne", "∞": "infty", "\u2113": "ell"}
# pandas would leave <, > and | to turn into other glyphs.
_ESCAPES = str.maketrans(
    {c: f"\\{c}" for c in "&%$#_{}"}
    | {c: f"{{{c}}}" for c in "[]*"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\texttt{\char34}"}
    | {"±": r"$\pm$", "†": r"\dag{}", "×": r"$\times$", "²": r"\textsuperscript{2}"}
    | {sign: "o" if name == "o" else f"$\\{name}$" for sign, name in _SIGNS.items()}
    | {"\u2212": "$-$", BELOW: r"$^\downarrow$", ABOVE: r"$^\uparrow$"}
)
_POINTS = 72.27
_GAP = 7  # Points between two columns.
_LONGEST = 30  # Characters in a cell, before it wraps.
_LINES = 46  # In one float, beside its caption.
_SPACING = rf"\setlength{{\tabcolsep}}{{{_GAP / 2}pt}}"
_CONTINUED = [r"\addtocounter{table}{-1}", r"\caption{Continued.}"]


def latex_text(text: str) -> str:
    return text.translate(_ESCAPES)


def figure_float(file: str, inches: float, caption: str, label: str) -> str:
    """Show a figure at its own size, or smaller if the template has less room."""
    kind = "figure" if inches <= COLUMN_WIDTH else "figure*"
    size = rf"width={inches:.2f}in,height=0.8\textheight,keepaspectratio"
    picture = _fitted(rf"\includegraphics[{size}]{{{file}}}")
    return _float(kind, [picture, *_caption(caption, f"fig:{label}")])


@dataclass(frozen=True)
class LatexTable:
    """The first of `rows` has the headings, and each starts with `labels` headings of its own.

    A table that is too wide for a column spans the page. One that is too wide for that, or for
    the `width` that was asked for, continues underneath; one too tall, in another float.
    """

    rows: list[list[str]]
    labels: int
    bold: Collection[tuple[int, int]] = ()
    width: str = "auto"

    def floats(self, caption: str, label: str) -> str:
        is_narrow = len(self._bands(COLUMN_WIDTH)) == 1
        width = self.width if self.width != "auto" else "column" if is_narrow else "page"
        pages: list[list[str]] = [[]]
        lines = 0
        for columns in self._bands(WIDTHS[width]):
            for rows, height in self._chunks(columns):
                if pages[-1] and lines + height > _LINES:
                    pages, lines = [*pages, []], 0
                pages[-1] += [r"\par\medskip"] * bool(pages[-1]) + [self._tabular(rows, columns)]
                lines += height
        kind, style = "table" if width == "column" else "table*", [r"\footnotesize", _SPACING]
        captions = [_caption(caption, f"tab:{label}"), *[_CONTINUED] * (len(pages) - 1)]
        return "".join(
            _float(kind, [*heading, r"\smallskip", *style, *page])
            for heading, page in zip(captions, pages, strict=True)
        )

    @cached_property
    def _lines(self) -> list[list[list[str]]]:
        """Each cell's lines. A heading wraps to the length of the cells under it."""
        body = [[_wrapped(cell.replace(" ± ", "±"), _LONGEST) for cell in r] for r in self.rows[1:]]
        lengths = [
            max((len(line) for row in body for line in row[column]), default=0)
            for column in range(len(self.rows[0]))
        ]
        headings = zip(self.rows[0], lengths, strict=True)
        return [
            [_wrapped(text, max(length, 8, len(text) // 2)) for text, length in headings],
            *body,
        ]

    def _bands(self, inches: float) -> list[list[int]]:
        """Deal the columns into as few, and as even, tables as fit. Each repeats the labels."""
        widths = [
            _GAP + max(_points(line) for cell in column for line in cell)
            for column in zip(*self._lines, strict=True)
        ]
        labels, values = list(range(self.labels)), range(self.labels, len(widths))
        for count in range(1, len(values) + 1):
            step = -(-len(values) // count)
            bands = [[*labels, *values[at : at + step]] for at in range(0, len(values), step)]
            if all(sum(widths[c] for c in band) - _GAP <= inches * _POINTS for band in bands):
                return bands
        return [[*labels, value] for value in values] or [labels]

    def _chunks(self, columns: list[int]) -> Iterator[tuple[list[int], int]]:
        """Yield runs of rows that fit a page under the headings, each with its height in lines."""
        heights = [max(len(row[column]) for column in columns) for row in self._lines]
        rows, top = list[int](), heights[0] + 2
        for row in range(1, len(heights)):
            if rows and top + sum(heights[r] for r in (*rows, row)) > _LINES:
                yield rows, top + sum(heights[r] for r in rows)
                rows = []
            rows.append(row)
        yield rows, top + sum(heights[r] for r in rows)

    def _tabular(self, rows: list[int], columns: list[int]) -> str:
        sides = ["l" if column < self.labels else "r" for column in columns]

        def cell(row: int, column: int, side: str) -> str:
            lines = [latex_text(line) for line in self._lines[row][column]]
            text = r" \\ ".join(lines)
            if len(lines) > 1:
                anchor = "t" if row else "b"
                text = rf"\begin{{tabular}}[{anchor}]{{@{{}}{side}@{{}}}}{text}\end{{tabular}}"
            return rf"\textbf{{{text}}}" if (row, column) in self.bold else text

        head, *body = (
            " & ".join(cell(row, *place) for place in zip(columns, sides, strict=True)) + r" \\"
            for row in (0, *rows)
        )
        opening = [rf"\begin{{tabular}}{{@{{}}{''.join(sides)}@{{}}}}", r"\toprule", head]
        return _fitted("\n".join([*opening, r"\midrule", *body, r"\bottomrule", r"\end{tabular}"]))


def _wrapped(text: str, length: int) -> list[str]:
    return textwrap.wrap(text, length, break_long_words=False) or [""]


def _points(text: str) -> float:
    """Estimate the width in Computer Modern at 8 points, with room for bold digits."""
    narrow, wide = (sum(map(test, text)) for test in (".,:;()' iljft".__contains__, str.isupper))
    return 4.6 * len(text) - 1.9 * narrow + 1.9 * wide + 2 * text.count("±")


def _fitted(box: str) -> str:
    """Shrink it if the template is narrower than we reckoned, or its font wider."""
    return r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%" + f"\n{box}}}"


def _caption(caption: str, label: str) -> list[str]:
    key = re.sub(r"[^\w:-]", "-", label, flags=re.ASCII)
    return [rf"\caption{{{latex_text(caption)}}}", rf"\label{{{key}}}"]


def _float(kind: str, lines: Sequence[str]) -> str:
    return "\n".join([rf"\begin{{{kind}}}[tp]", r"\centering", *lines, rf"\end{{{kind}}}", ""])
