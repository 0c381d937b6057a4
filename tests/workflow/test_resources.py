from types import SimpleNamespace

from handful.workflow.graph import Graph, Job
from handful.workflow.resources import Needs


def test_requests_grow_with_the_input_and_double_on_a_retry(tmp_path):
    graph, cell = Graph(), SimpleNamespace(name="cell")
    graph.jobs["fit", "cell"] = Job("fit", {}, [str(tmp_path / "trials")], "key")
    needs = Needs(graph)
    before = needs.memory("fit")(cell, attempt=1)
    assert needs.threads("fit")(cell) == 1

    with (tmp_path / "trials").open("wb") as file:
        file.truncate(250_000_000)
    assert needs.threads("fit")(cell) == 3
    assert needs.memory("fit")(cell, attempt=1) > before + 3 * 250
    for request in (needs.memory("fit"), needs.minutes("fit")):
        assert request(cell, attempt=2) == 2 * request(cell, attempt=1)
