"""Rivals that are programs."""

import shutil

import numpy as np
import pytest
import yaml
from support import ROOT, Project

import handful
from handful.catalogue.commands import command_spec
from handful.catalogue.entries import Method
from handful.catalogue.loading import build
from handful.catalogue.lookup import Catalogue
from handful.experiments.workflow.config import Config

X, Y = np.arange(12.0).reshape(6, 2) / 7, [0, 0, 0, 0, 1, 1]


@pytest.fixture
def example(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "a folder" / "examples")
    config = yaml.safe_load((ROOT / "examples" / "central.yaml").read_text())
    return Project(tmp_path / "a folder", config), config


def selector(**entry):
    catalogue = Catalogue(Config.read({"run": "a", "studies": [], "methods": {"rival": entry}}))
    return build(catalogue.variants("rival")[0].candidates[0]["spec"], 7)


def test_the_example_picks_what_it_says_and_reruns_when_its_files_change(example, monkeypatch):
    project, config = example
    config["methods"]["central"]["sources"] += ["library"]
    config["methods"]["swept"] = {"extends": "central", "params": {"power": [1, 3]}}
    config["selection"]["methods"] += ["swept"]
    project.configure(config)
    monkeypatch.chdir(project.folder)
    (project.folder / "library").mkdir()
    (project.folder / "library" / "a.pm").write_text("1;")
    project.tabulate()
    table = project.table()
    assert set(table.status) == {"ok"}
    assert {"swept[power=1]", "swept[power=3]"} < set(table.method)
    for row in table.query("method == 'central'").itertuples():
        fit = handful.load_result(row.fit_file)
        trial, expected = handful.load_result(fit.about["trials"]).arrays(0), set()
        for rows in (np.flatnonzero(trial["y"] == label) for label in range(3)):
            distances = np.linalg.norm(trial["X"][rows] - trial["X"][rows].mean(axis=0), axis=1)
            expected |= set(rows[np.argsort(distances)[: int(row.budget)]])
        assert set(fit.arrays(0)["indices"]) == expected

    (project.folder / "examples" / "densest.py").write_text("Not declared.")
    (project.folder / "library" / "__pycache__").mkdir()
    (project.folder / "library" / "__pycache__" / "a.pyc").write_text("Made by running it.")
    assert project.missing() == ([], [])
    (project.folder / "library" / "a.pm").write_text("2;")
    assert project.missing() == (["central", "swept"], [])


@pytest.mark.system
def test_a_rival_runs_in_its_own_environment(example):
    project, config = example
    config["methods"]["central"]["conda"] = "examples/perl.yaml"
    project.configure(config)
    script = project.folder / "examples" / "central.pl"
    script.write_text("$^X =~ /snakemake.environments/ or die $^X;\n" + script.read_text())
    assert "environment" in project.pending()
    project.tabulate()
    assert set(project.table().status) == {"ok"}


def test_a_command_gets_exact_numbers_and_its_words_as_they_are(tmp_path):
    odd = "a b; $(rm x) '"
    script = f'''cp "$0" {tmp_path}/X; printf '%s|' "$@" > {tmp_path}/words; echo 4 0 > "$5"'''
    words = ["{features}", "{budget}", "--seed={seed}", "{text}", "{flag}", "{picks}"]
    rival = selector(command=["sh", "-c", script, *words], params={"text": odd, "flag": True})
    assert rival.set_params(budget=2).fit(X, Y).indices_.tolist() == [0, 4]
    assert np.array_equal(np.loadtxt(tmp_path / "X", delimiter=","), X)
    assert (tmp_path / "words").read_text().split("|")[:4] == ["2", "--seed=7", odd, "true"]
    with pytest.raises(handful.NotApplicableError, match="quotas"):
        rival.set_params(budget=0.5).fit(X, Y)


@pytest.mark.parametrize("word", ["a.R", "--file=a.R", "{folder}/a.R"])
def test_a_script_that_the_line_names_counts_undeclared(tmp_path, monkeypatch, word):
    monkeypatch.chdir(tmp_path)
    method, specs = Method(command=["R", word.format(folder=tmp_path), "{picks}"]), []
    for text in ("one", "two"):
        (tmp_path / "a.R").write_text(text)
        specs.append(command_spec(method))
    assert specs[0] != specs[1]


def test_a_command_without_a_budget_chooses_its_own_size():
    assert "budget" not in selector(command="touch {picks}").get_params()


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"command": "a {feature} {picks}"}, "Did you mean 'features'"),
        ({"command": "a {features}"}, "lacks {picks}"),
        ({"command": "a {picks}", "params": {"alpha": 1}}, "lacks {alpha}"),
        ({"command": "a '{picks}"}, "No closing quotation"),
        ({"command": "a {picks}", "sources": ["nowhere.R"]}, "nowhere.R does not exist"),
        ({"extends": "kmedoids", "conda": "a.yaml"}, "go with `command`"),
        ({"command": "true {picks}"}, "wrote nothing"),
        ({"command": "sh -c 'echo no luck >&2; exit 3' {picks}"}, "exit code 3. no luck"),
        ({"command": "sh -c 'echo 1 6 > $0' {picks}"}, "distinct row numbers from 0 to 5"),
    ],
)
def test_a_mistake_is_named(entry, message):
    with pytest.raises((ValueError, RuntimeError), match=message):
        selector(**entry).fit(X, Y)
