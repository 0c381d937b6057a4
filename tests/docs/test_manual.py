"""The manual's Python examples run, and its pages repeat nothing."""

import re
from collections import Counter
from importlib import metadata

import numpy as np
import pytest
from sklearn.datasets import load_digits
from support import ROOT

import handful

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCKS = {p: re.findall(r"```python\n(.*?)```", p.read_text(), flags=re.DOTALL) for p in PAGES}


# The workflow's example needs a stored run, and has one in tests/released.
@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCKS[p] and p.name != "workflow.md"], ids=lambda p: p.name
)
def test_the_examples_of_a_page_run_in_order(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("logging.basicConfig", lambda **_: None)
    X, y = load_digits(n_class=3, return_X_y=True)
    if page.name == "plcp.md":
        y = np.where(np.arange(len(y)) % 10 == 0, y, -1)
    names = {"handful": handful, "X": X[:150], "y": y[:150]}
    names |= {"X_test": X[-9:], "X_new": X[-9:], "y_new": y[-9:]}
    for block in BLOCKS[page]:
        exec(block, names)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_page_holds_a_long_line_twice(page):
    text = re.sub(r".*\n\| ---.*", "", page.read_text())  # Tables may share their headings.
    lines = (line for line in text.splitlines() if len(line) > 100)
    assert [line for line, count in Counter(lines).items() if count > 1] == []


def test_the_version_is_the_installed_one():
    assert handful.__version__ == metadata.version("handful")
