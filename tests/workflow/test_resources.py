import json
from types import SimpleNamespace

from handful.experiments.workflow import resources
from handful.experiments.workflow.batching import batches


def cell(name, source="handful.KMedoids"):
    recipe = {"candidates": [{"spec": {"import": source, "params": {}}}], "classifier": None}
    return {"folder": name, "key": name, "method": recipe, "budgets": [1, 2], "classifiers": []}


def names(dealt):
    return ["".join(one["folder"] for one in batch) for batch in dealt]


def test_requests_grow_with_the_input_and_double_on_a_retry(tmp_path):
    given = SimpleNamespace(worklist=tmp_path / "fit.json")
    given.worklist.write_text(
        json.dumps({"cells": [cell("a") | {"trials": [str(tmp_path / "trial")]}], "cores": 1})
    )
    memory, minutes = resources.memory("fit"), resources.minutes("fit")
    before = memory(None, given, threads=1, attempt=1)
    assert resources.threads("fit")(None, given) == 1
    assert memory(None, given, threads=4, attempt=1) == 4 * before

    with (tmp_path / "trial").open("wb") as file:
        file.truncate(70_000_000)
    assert resources.threads("fit")(None, given) == 3
    assert (after := memory(None, given, threads=3, attempt=1)) > before + 3 * 70
    assert memory(None, given, threads=3, attempt=2) == 2 * after
    assert minutes(None, given, attempt=2) == 2 * minutes(None, given, attempt=1)


def test_each_cell_that_trains_networks_gets_a_job_of_its_own():
    network = {"classifiers": [{"recipe": cell("", "handful.ConvNet")["method"]}]}
    cells = [cell("a"), cell("b") | network, cell("c") | network, cell("d")]
    assert names(batches(cells, training_rows=300)) == ["b", "c", "ad"]


def test_small_cells_share_a_job_and_large_ones_get_their_own():
    cells = list(map(cell, "abcde"))
    assert names(batches(cells, training_rows=300)) == ["abcde"]
    assert names(batches(cells, training_rows=60_000)) == ["ab", "cd", "e"]
    assert names(batches(cells, training_rows=10**6)) == [*"abcde"]
