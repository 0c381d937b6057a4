"""A two-column LaTeX document of a run's figures and tables, to see them as a reader would."""

from collections.abc import Iterator
from typing import Any

from handful.rendering.latex import latex_text

_PREAMBLE = r"""% Written by Handful, which replaces it. Compile it in this folder: pdflatex paper
\documentclass[10pt,twocolumn]{article}
\usepackage[letterpaper,textwidth=6.75in,textheight=9in,columnsep=0.25in]{geometry}
\usepackage{booktabs,graphicx}
\extrafloats{500}
\maxdeadcycles=1000
\begin{document}
\raggedright"""


def paper(sections: list[dict[str, Any]]) -> str:
    return "\n\n".join([_PREAMBLE, *(p for s in sections for p in _parts(s)), "\\end{document}\n"])


def _parts(section: dict[str, Any]) -> Iterator[str]:
    yield rf"\section{{{latex_text(section['title'])}}}"
    for block in section["blocks"]:
        if block["kind"] == "finding":
            yield latex_text(block["text"])
        elif block["kind"] == "plot":
            yield block["latex"].strip()
        elif block["kind"] == "table":
            yield rf"\input{{tables/{section['study']}/{block['name']}.tex}}"
    yield r"\clearpage"
