"""Tables fit a two-column paper by their own layout, without being shrunk."""

import re

import pytest
from support import ROOT, compiled

from handful.experiments.reporting.blocks import Table
from handful.experiments.reporting.paper import paper
from handful.experiments.reporting.results import Results
from handful.experiments.reporting.schema import tables_in
from handful.experiments.studies.registry import STUDIES
from handful.experiments.workflow.jobs.drawing import blocks_of_study
from handful.rendering.latex import LatexTable, latex_text
from handful.rendering.tables import flat

UNSHRUNK = r"\renewcommand{\resizebox}[3]{#3}"


def log_of(tables, folder):
    text = paper([]).replace(r"\end{document}", UNSHRUNK + "".join(tables) + r"Text\end{document}")
    (folder / "paper.tex").write_text(text)
    return compiled(folder)


@pytest.mark.parametrize("study", STUDIES)
def test_every_published_table_fits(study, tmp_path):
    results = Results.read(tables_in(ROOT / "reports" / "published", study), {})
    tables = [block for block in blocks_of_study(study, results) if isinstance(block, Table)]
    floats = [
        LatexTable(flat(t.cells), t.cells.index.nlevels, t.bold).floats(t.caption, t.name)
        for t in tables
    ]
    assert floats
    assert re.findall("Overfull.*|Float too large.*", log_of(floats, tmp_path)) == []


@pytest.mark.parametrize("width", ["auto", "column", "page"])
def test_a_wide_and_tall_table_continues_and_loses_no_cell(width, tmp_path):
    rows = [[f"Method {row}", *(f"{row}.{c:02} ± 1.0" for c in range(14))] for row in range(70)]
    text = LatexTable(rows, 1, [(3, 2)], width).floats("Wide & tall", "a")
    assert all(f"{row}.{c:02}$" in text for row in range(1, 70) for c in range(14))
    assert re.findall(r"\\textbf\{(.*?)\$", text) == ["3.01"]
    assert ("table*" in text) == (width != "column")
    assert re.findall("Overfull.*|Float too large.*", log_of([text], tmp_path)) == []


def test_greek_letters_and_signs_compile(tmp_path):
    labels = "".join(map(chr, range(0x3B1, 0x3CA))) + " Δ \u21131 k≥3 \u22121 naïve"
    assert "Missing character" not in log_of([latex_text(labels)], tmp_path)
