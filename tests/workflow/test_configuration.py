import re
import subprocess

import pytest
import yaml
from snakemake.utils import update_config
from support import HANDFUL, ROOT, SMALL_STUDY, Project, small_study

from handful.catalogue.loading import build
from handful.catalogue.lookup import Catalogue
from handful.core.errors import InputError
from handful.experiments.workflow.config import Config
from handful.experiments.workflow.plan import Plan


def plan_of(*configs):
    merged = yaml.safe_load((ROOT / "config" / "config.yaml").read_text())
    for config in configs:
        update_config(merged, config)
    return Plan(merged)


def catalogue_of(**methods):
    return Catalogue(Config.read({"run": "test", "studies": [], "methods": methods}))


@pytest.mark.parametrize(
    ("config", "hint"),
    [
        ({"sead": 1}, "'seed'"),
        ({"studies": ["selektion"]}, "'selection'"),
        (small_study(lineup=["kmedoid"]), "'kmedoids'"),
        (small_study(classifiers=["smv"]), "'svm'"),
        (small_study(benchmarks=[{"dataset": "digts", "budgets": [1]}]), "'digits'"),
        (small_study(benchmarks=[{"dataset": "digits", "budget": [1]}]), "'budgets'"),
        (small_study(benchmarks=[{"dataset": "digits", "features": ["hogg"]}]), "'hog'"),
        (small_study(benchmarks=[{"dataset": "digits"}]), "needs `budgets`"),
        (small_study(benchmarks=[{"dataset": "digits", "budgets": [0]}]), "greater than 0"),
        (small_study({"a": {"extends": "smrs", "params": {"alfa": 2}}}, lineup=["a"]), "'alpha'"),
        (small_study({"a": {"import": "nowhere.py:A"}}, lineup=["a"]), "does not exist"),
        (small_study({"a": {"import": "pathlib.Path"}}, lineup=["a"]), "BaseEstimator"),
        (small_study({"a": {"extends": "a"}}, lineup=["a"]), "no method 'a'"),
        (small_study(lineup=["a; rm -r x"]), "pattern"),
        ({"figures": {"methods": ["kmedoid"]}}, "figures.methods.*'kmedoids'"),
        ({"figures": {"labels": {"digit": "Digits"}}}, "figures.labels.*'digits'"),
        ({"figures": {"colours": {"margin": "bleu"}}}, "no colour"),
        ({"figures": {"width": "double"}}, "'column'"),
        ({"dictionary": {"scalings": ["raw"]}}, "no use for `scalings`"),
        (small_study(scalings=["rew"]), "'raw'"),
        (small_study(headline_only=["kmedoid"]), "'kmedoids'"),
        ({"run": "published"}, "No run may write"),
    ],
)
def test_a_mistake_is_refused_with_the_nearest_name(config, hint):
    with pytest.raises(InputError, match=hint):
        plan_of(config)


def test_snakemake_refuses_a_mistake_in_one_line_before_any_job(tmp_path):
    message = Project(tmp_path, SMALL_STUDY | {"sead": 1}).run(check=False).stderr
    assert "Did you mean 'seed'?" in message
    assert "Traceback" not in message
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("names", "most"),
    [
        ([], 30),
        (["paper"], 400),
        (["replication"], 40),
        (["starter"], 5),
        (["cifar10", "cifar10_standin"], 40),
    ],
)
def test_our_configurations_are_valid_and_of_a_sensible_size(names, most):
    plan = plan_of(*(yaml.safe_load((ROOT / "config" / f"{n}.yaml").read_text()) for n in names))
    assert len(plan.jobs) < most
    assert any(job.name.endswith("download") for job in plan.jobs) == (
        names not in ([], ["starter"])
    )


def test_a_study_named_after_the_configuration_is_a_target(tmp_path):
    command = [
        *HANDFUL,
        "run",
        "--dry-run",
        "--configfile",
        ROOT / "config/paper.yaml",
        "summaries",
    ]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert re.search(r"\nfigure +1\n", said)


def test_every_entry_of_the_catalogue_builds():
    catalogue = catalogue_of()
    for name in catalogue.method_names():
        (variant,) = catalogue.variants(name)
        built = build(variant.candidates[0]["spec"], 0)
        assert hasattr(built, "fit") or hasattr(built, "prepare")


def test_a_list_sweeps_unless_it_is_tuned_and_entries_nest():
    inner = {"extends": "smrs", "params": {"alpha": [2, "1e1"]}}
    params = {"selector": inner, "threshold": [2, 3, 4]}
    entry = {"import": "handful.Screened", "params": params, "tune": ["threshold"]}
    variants = catalogue_of(mine=entry).variants("mine")
    assert [variant.sweep for variant in variants] == [{"selector__alpha": a} for a in (2, 10)]
    built = [build(candidate["spec"], 0) for candidate in variants[1].candidates]
    assert [(one.threshold, one.selector.alpha) for one in built] == [(2, 10), (3, 10), (4, 10)]


def test_a_changed_image_in_a_users_folder_is_read_again(tmp_path):
    (tmp_path / "a.png").write_bytes(b"one")
    benchmarks = [{"dataset": "mine", "budgets": [1]}]
    config = small_study(datasets={"mine": {"path": str(tmp_path)}}, benchmarks=benchmarks)

    def readings():
        return {
            job.worklist["summary"] for job in plan_of(config).jobs if "summary" in job.worklist
        }

    before = readings()
    (tmp_path / ".DS_Store").write_bytes(b"clutter")
    assert readings() == before
    (tmp_path / "a.png").write_bytes(b"two")
    assert readings().isdisjoint(before)


def test_a_selector_is_paired_with_the_one_that_it_wraps_whatever_their_titles():
    inner = {"extends": "kmedoids", "params": {"n_init": 1}}
    catalogue = catalogue_of(
        renamed={"extends": "kmedoids_in_mgml", "title": "Learned"},
        changed={"extends": "kmedoids_in_mgml", "params": {"selector": inner}},
        unrelated={"extends": "rrqr", "title": "k-medoids in name only"},
    )
    found = [catalogue.wrapped(name) for name in ("renamed", "changed", "unrelated")]
    assert found == ["kmedoids", None, None]
