"""The report's review, in a real browser, and what `select` makes of its decisions."""

import os
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import sync_playwright
from sklearn.datasets import load_wine

import handful as hf

BROWSER = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
NAMES = np.array(["=1+1", '</script><img src=x onerror="alert(1)">', "naïve, 猫"])

pytestmark = pytest.mark.xdist_group("browser")


@pytest.fixture(scope="module")
def browser():
    if not BROWSER and not os.environ.get("CI"):
        pytest.skip("It needs Chromium or Chrome on the PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER)


@pytest.fixture
def page(browser):
    """A phone's screen. The page may neither fail, nor alert, nor ask for another file."""
    page, mishaps = browser.new_page(viewport={"width": 360, "height": 740}), []
    page.on("pageerror", lambda error: mishaps.append(error))
    page.on("dialog", lambda dialog: (mishaps.append(dialog), dialog.dismiss()))
    page.on("request", lambda r: r.url.endswith(".html") or mishaps.append(r.url))
    yield page
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert mishaps == []
    page.close()


@pytest.fixture
def table(handful):
    X, y = load_wine(return_X_y=True)
    y[[3, 80, 160]], X[20, 0] = [2, 0, 0], 900
    table = pd.DataFrame(X).add_prefix("x").assign(label=NAMES[y])
    table = pd.concat([table, table.iloc[[5]]], ignore_index=True)
    table.to_csv("wine.csv", index=False)
    return table


def press(page, text, button):
    page.locator("#cards > li", has_text=text).get_by_role("button", name=button).click()


def saved(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save decisions").click()
    download.value.save_as("decisions.csv")
    return pd.read_csv("decisions.csv")


def test_decisions_go_from_the_page_to_select_even_after_sorting(handful, table, page):
    handful("audit", "wine.csv", "--out", "out")
    page.goto(Path("out/report.html").absolute().as_uri())
    page.select_option("#issue", "wrong_label")
    assert page.locator("#cards > li").count() == 3
    page.select_option("#class", NAMES[2])
    assert page.locator("#cards > li tbody tr td:nth-child(2)").all_inner_texts() == [
        *NAMES[[2, 0, 0, 0]]
    ]
    press(page, "row 5 –", "Accept")
    page.reload()
    page.locator("#cards > li", has_text="row 82 –").locator("select").select_option(NAMES[2])
    for text, button in {
        "row 82 –": "Accept",
        "row 162 –": "Dismiss",
        "row 22 –": "Accept",
    }.items():
        press(page, text, button)
    page.select_option("#issue", "duplicate")
    page.get_by_role("button", name="Accept the 1 undecided").click()
    decisions = saved(page).set_index("index")
    assert decisions.decision.to_dict() == dict.fromkeys([3, 20, 80, 178], "accepted") | {
        160: "dismissed"
    }
    assert decisions.label[[3, 80, 160]].tolist() == ["'=1+1", NAMES[2], "'=1+1"]

    order = table.sort_values("x1").index
    table.loc[order].to_csv("sorted.csv", index=False)
    options = {"method": "all_data", "exclude": "decisions.csv"}
    kept = hf.select("sorted.csv", labels="decisions.csv", **options).selected
    labels = pd.Series(kept.label.to_numpy(), order[kept["index"]])
    assert set(table.index) - set(labels.index) in ({20, 178}, {20, 5})
    assert labels[[3, 80, 160]].tolist() == NAMES[[0, 2, 0]].tolist()
    assert len(hf.select("sorted.csv", **options).indices) == len(table) - 4

    # The copy has been deleted by hand, and its original must stay.
    table[:178].to_csv("shorter.csv", index=False)
    assert 5 in hf.select("shorter.csv", **options).indices


def test_selects_report_has_the_review_and_so_has_a_notebook(table, page):
    result = hf.select("wine.csv", per_class=2, method="kmedoids")
    Path("notebook.html").write_text(f'<meta charset="utf-8">{result._repr_html_()}')
    page.goto(Path("notebook.html").absolute().as_uri())
    frame = page.frames[1]
    frame.get_by_role("button", name="Show more").click()
    assert frame.locator("#cards > li").count() >= 5
    press(frame, "row 180 –", "Accept")
    with page.expect_download():
        frame.get_by_role("button", name="Save decisions").click()
    assert frame.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_page_of_many_images_holds_the_worst_of_each_kind_and_shows_a_few(handful, page):
    images = np.random.default_rng(0).integers(256, size=(1500, 8, 8), dtype=np.uint8)
    images[0] = 0
    hf.audit(np.concatenate([images, images[1:]])).save("out")
    page.goto(Path("out/report.html").absolute().as_uri())
    assert "the worst 1,000 of 1,500" in page.inner_text("#review")
    assert page.locator("#cards > li").count() == 30
    assert page.locator("#cards > li").first.inner_text().startswith("Outlier")
    assert page.evaluate("[...document.images].every(image => image.naturalWidth == 8)")
