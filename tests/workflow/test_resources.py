from types import SimpleNamespace

from handful.experiments.workflow.graph import Graph, Job

from handful.experiments.workflow.resources import Resources


def test_requests_grow_with_the_input_and_double_on_a_retry(tmp_path):
    graph, cell = Graph(), SimpleNamespace(name="cell")
    graph.jobs["fit", "cell"] = Job("fit", {}, [str(tmp_path / "trials")], "key")
    requests = Resources(graph)
    before = requests.memory("fit")(cell, attempt=1)
    assert requests.threads("fit")(cell) == 1

    with (tmp_path / "trials").open("wb") as file:
        file.truncate(250_000_000)
    assert requests.threads("fit")(cell) == 3
    assert requests.memory("fit")(cell, attempt=1) > before + 3 * 250
    for request in (requests.memory("fit"), requests.minutes("fit")):
        assert request(cell, attempt=2) == 2 * request(cell, attempt=1)
