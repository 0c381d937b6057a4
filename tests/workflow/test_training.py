"""A tiny run of the training study."""

import re

import pandas as pd
import pytest
import yaml
from support import ROOT, Project

import handful
from handful.catalogue.loading import build
from handful.catalogue.lookup import Catalogue
from handful.experiments.reporting.blocks import Finding, Table
from handful.experiments.reporting.results import Results
from handful.experiments.studies.training.section import section
from handful.experiments.workflow.config import Config

pytest.importorskip("torch")
pytestmark = pytest.mark.xdist_group("training")

TINY = {
    "studies": ["training"],
    "methods": {
        "small_convnet": {"extends": "small_convnet", "params": {"n_epochs": 100}},
        "convnet": {"extends": "convnet", "params": {"n_epochs": 5}},
        "proxy_convnet": {"extends": "proxy_convnet", "params": {"max_steps": 5}},
        "for_small": {"extends": "tailored", "params": {"model": "small_convnet"}, "title": "Ours"},
    },
    "training": {
        "methods": ["for_small", "herding_network", "el2n_network"],
        "classifiers": ["small_convnet", "convnet"],
        "control": "for_small",
        "datasets": [
            {
                "dataset": "digits",
                "features": ["network_pixels"],
                "split": {"share": 0.3, "max_test": 200},
                "budgets": [2],
            }
        ],
    },
}


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("training"), TINY)
    project.run()
    return project


def test_every_selection_is_judged_by_both_networks_and_shown(tiny):
    table = tiny.table("training")
    assert set(table.status) == {"ok"}
    assert len(table) == 4 * 2
    assert set(table.kept) == {20}
    scores = table.query("classifier == 'small_convnet'").set_index("method").accuracy
    assert scores.for_small > max(0.7, scores.random, scores.el2n_network)
    figures = {path.stem for path in (tiny.report / "figures" / "training").glob("*.png")}
    assert figures == {"trainings_digits", "picks_digits", "chosen_digits"}
    assert "Published:" not in (tiny.report / "training.html").read_text()


def test_only_the_rule_that_trains_networks_asks_for_a_gpu(tiny):
    said = tiny.run("--dry-run", "--forceall", "--quiet", "host").stdout
    jobs = re.findall(r"^(?:local)?rule (\w+):\n((?: +.*\n)+)", said, flags=re.MULTILINE)
    assert {rule for rule, text in jobs if "gpu=1" in text} == {"train"}
    assert "evaluate" not in dict(jobs)


@pytest.mark.parametrize(("n_train", "is_shown"), [(60_000, True), (10_000, False)])
def test_published_figures_stand_only_beside_their_own_protocol(tiny, tmp_path, n_train, is_shown):
    table = tiny.table("training").assign(source="fashion_mnist", n_train=n_train, budget=10)
    table.to_csv(tmp_path / "training.csv", index=False)
    blocks = list(section(Results.read([tmp_path / "training.csv"], {})))
    findings = [block.text for block in blocks if isinstance(block, Finding)]
    assert [("Published: Dataset Condensation (synthetic), 82.3%" in f) for f in findings] == [
        False,
        is_shown,
    ]
    cells = next(block.cells for block in blocks if isinstance(block, Table))
    assert pd.Series(cells.index).str.startswith("Published").sum() == 2 * is_shown


def test_the_cifar_configuration_has_dc_benchs_settings():
    given = yaml.safe_load((ROOT / "config" / "cifar10_training.yaml").read_text())
    (variant,) = Catalogue(Config.read(given | {"run": "a"})).variants("augmented_convnet")
    network = build(variant.candidates[0]["spec"], 0)
    assert isinstance(network, handful.ConvNet)
    assert (network.architecture, network.augment, network.n_steps(500)) == ("standard", True, 2000)
    assert len(network.mean) == len(network.std) == 3
