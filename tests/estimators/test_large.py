"""The ways that large inputs take, against the plain ones."""

import sys
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from sklearn.datasets import load_digits, make_blobs
from threadpoolctl import threadpool_limits

import handful
from handful.core import blocks, graph
from handful.core.cells import equal_cells
from handful.core.distances import precision_for
from handful.core.neighbours import nearest
from handful.methods.selection.medoids import find_medoids


def lower_the_threshold(monkeypatch, values):
    for module in [m for name, m in sys.modules.items() if name.startswith("handful.")]:
        if getattr(module, "__dict__", {}).get("LARGE"):
            monkeypatch.setattr(module, "LARGE", values)


def test_a_blockwise_matrix_is_the_array_that_it_stands_for():
    stored = np.random.default_rng(0).normal(1e6, size=(3000, 40)).astype(np.float32)
    rows, plain = np.arange(3000)[::-2], 2 * stored[::-2, 3:].astype(float)
    X = blocks.Blockwise(stored).then(lambda block: 2 * block[..., 3:]).take(rows)
    assert X.shape == plain.shape
    for index in (7, slice(5, 900, 3), np.array([[1, 2], [9, 0]])):
        np.testing.assert_array_equal(X[index], plain[index], strict=True)
    np.testing.assert_array_equal(np.asarray(X, float), plain)
    np.testing.assert_allclose([X.mean(axis=0), X.var(axis=0)], [plain.mean(0), plain.var(0)])
    np.testing.assert_array_equal(blocks.column_bounds(X), [plain.min(0), plain.max(0)])


def test_references_are_searched_a_part_at_a_time(monkeypatch):
    queries, references = np.split(np.random.default_rng(0).normal(size=(2000, 5)), [50])
    lower_the_threshold(monkeypatch, 3000)
    expected = cdist(queries, references).argsort(axis=1)[:, :4]
    np.testing.assert_array_equal(nearest(queries, blocks.Blockwise(references), 4)[0], expected)


@pytest.mark.parametrize(
    ("target", "options"),
    [("classes", {"for_model": "nn"}), ("classes", {}), ("number", {"for_model": "logistic"})],
)
def test_select_and_audit_find_the_same_in_blocks(monkeypatch, target, options):
    X, y = load_digits(n_class=3, return_X_y=True)
    X, y = (X / 16).astype(np.float32), y + 0.5 * X[:, 20] * (target == "number")
    X[5], X[9, 30], X[:, 1] = X[6], np.nan, X[:, 10] > 0.5  # A copy, a gap and a flag.

    def results():
        chosen = handful.select(X, y, count=9, target=target, **options)
        assert "Kept 9 of" in chosen._repr_html_()
        return chosen.selected, chosen.cost, handful.audit(X, y, target=target).issues

    plain = results()
    lower_the_threshold(monkeypatch, 3 * X.size // 5)
    monkeypatch.setattr("handful.datasets.features.columns.LARGE", 10**9)
    for ours, expected in zip(results(), plain, strict=True):
        pd.testing.assert_frame_equal(ours, expected, atol=0.01)


def test_a_large_array_is_never_copied_and_a_gap_in_it_is_found():
    X = np.random.default_rng(0).standard_normal((40_000, 500), dtype=np.float32)
    y, model = np.arange(len(X)) % 20, handful.NearestSubspace()
    tracemalloc.start()
    model.fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < X.nbytes
    X[30_001, 7] = np.nan
    with pytest.raises(ValueError, match="NaN in row 30001, column 7"):
        model.fit(X, y)


def test_cells_are_equal_and_compact():
    X, y = make_blobs(1200, 3, centers=np.arange(6)[:, None] * [50, 20, 0], random_state=0)
    cells = equal_cells(X, np.arange(1200), 6)
    assert sorted((len(cell), *np.unique(y[cell])) for cell in cells) == [
        (200, c) for c in range(6)
    ]


def test_no_cell_of_the_inverted_file_takes_most_rows_in_many_dimensions(monkeypatch):
    rng, pairs, search = np.random.default_rng(0), [], graph.nearest_outside
    X = rng.normal(size=(12_000, 200)) * rng.lognormal(0, 0.3, (12_000, 1))
    X[-100:] = X[:100] + rng.normal(0, 0.01, (100, 200))

    def counted(queries, references, *rest):
        pairs.append(len(queries) * len(references))
        return search(queries, references, *rest)

    monkeypatch.setattr(graph, "nearest_outside", counted)
    assert graph.neighbour_graph(X, 5)[0][-100:, 0].tolist() == list(range(100))
    assert sum(pairs) < len(X) ** 2 / 2


def test_single_precision_is_kept_from_data_that_it_would_blur():
    X = np.random.default_rng(0).normal(size=(2000, 40))
    assert precision_for(X) is precision_for(X + 1e9) is np.float32
    assert precision_for(X + 1e4 * (np.arange(2000) % 3)[:, None]) is np.float64
    assert precision_for(1e30 * X) is precision_for(1e-30 * X) is np.float64


@pytest.mark.parametrize("count", [8, 300])
def test_medoids_of_cells_or_of_a_sample_lose_little(count):
    X = make_blobs(3000, 5, centers=8, random_state=0)[0]

    def loss(most_rows):
        picks = find_medoids(X, np.ones(3000, int), count, 3, np.random.RandomState(0), most_rows)
        assert len(set(picks)) == count
        return cdist(X, X[picks]).min(axis=1).sum()

    assert loss(1000) < 1.03 * loss(3000)


@pytest.mark.parametrize("name", ["KMedoids", "MarginSelector"])
def test_single_precision_gives_one_answer_on_any_number_of_threads(name):
    X, y = make_blobs(8400, 40, centers=2, cluster_std=12, random_state=0)
    picks = []
    for threads, dtype in ((1, np.float32), (3, np.float64)):
        with threadpool_limits(threads):
            selector = getattr(handful, name)(10).fit(X.astype(np.float32).astype(dtype), y)
        picks.append(selector.indices_.tolist())
    assert picks[0] == picks[1]


def test_polishing_goes_on_when_a_class_runs_out_of_spare_samples(monkeypatch):
    monkeypatch.setattr("handful.methods.selection.tailored.objective._SCORED_ROWS", 40)
    monkeypatch.setattr("handful.methods.selection.tailored.growth._PICKS_PER_CHANGE", 1)
    X, y = make_blobs(600, 3, centers=20, random_state=0)
    selector = handful.TailoredSelector("nn", 4, proposals=[], n_fits=8, screen_threshold=None)
    assert np.bincount(y[selector.fit(X, y).indices_]).tolist() == [4] * 20
    assert "polished" in selector.scores_
