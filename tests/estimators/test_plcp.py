import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.datasets import load_digits

from handful import GFHF, LGC, PLCP, PoissonLearning

DIGITS, LABELS = load_digits(return_X_y=True)


def blobs(n, seed, labelled=0.1):
    rng = np.random.default_rng(seed)
    truth = rng.integers(3, size=n)
    X = rng.normal(size=(n, 5)) + 2.5 * np.eye(5)[truth]
    return X, np.where(rng.random(n) < labelled, truth, -1), truth


def dense_graph(X):
    distances = cdist(X, X, "sqeuclidean") + np.diag(np.full(len(X), np.inf))
    tenth = np.sort(distances, axis=1)[:, 9:10]
    directed = np.maximum(np.exp(-4 * distances / tenth.mean()), 1e-12) * (distances <= tenth)
    return (directed + directed.T) / 2, tenth.mean() / 4


@pytest.mark.parametrize("form", ["dense", "sparse"])
def test_scores_are_the_limit_of_the_iteration(form):
    X, y, _ = blobs(200, 0)
    weights, theta = dense_graph(X[y < 0])
    distances = cdist(X[y < 0], X[y >= 0], "sqeuclidean")
    transfer = np.exp(-distances / theta) * (distances <= np.sort(distances, axis=0)[4])
    sources, roots = transfer / transfer.sum(axis=0) @ np.eye(3)[y[y >= 0]], np.sqrt(weights.sum(1))
    scores = np.zeros(sources.shape)
    for _ in range(3000):
        scores = 0.99 * (weights / np.outer(roots, roots)) @ scores + 0.01 * sources
    model = PLCP(form=form).fit(X, y)
    np.testing.assert_allclose(model.scores_, scores, atol=1e-9)
    np.testing.assert_allclose(roots @ model.scores_, roots @ sources, rtol=1e-7)


@pytest.mark.parametrize("form", ["dense", "sparse"])
@pytest.mark.parametrize("seed", range(3))
def test_five_hundred_arrivals_in_any_order_equal_a_refit(form, seed):
    X, y, _ = blobs(700, seed, labelled=0.2)
    rng = np.random.default_rng(seed)
    X[rng.choice(700, 8)] += 30 + rng.normal(size=(8, 5))  # Outliers that later find each other.
    X[650:660] = X[250:260]
    y[600:604] = 7  # A class that comes late.
    model = PLCP(form=form).fit(X[:200], y[:200])
    order = 200 + rng.permutation(500)
    for batch in np.split(
        order, np.sort(rng.choice(range(1, 500), 400 if form == "dense" else 60, False))
    ):
        model.partial_fit(X[batch], y[batch])
    rows = np.concatenate([np.arange(200), order])
    refit = PLCP(form="dense", bandwidth=model.bandwidth_).fit(X[rows], y[rows])
    np.testing.assert_allclose(model.scores_, refit.scores_, atol=1e-9, rtol=0)
    np.testing.assert_array_equal(model.transduction_, refit.transduction_)


def test_a_label_changes_only_its_own_class():
    X, y, _ = blobs(200, 0)
    model = PLCP().fit(X, y)
    before = model.scores_
    changed = (model.partial_fit(X[:1] + 0.1, [1]).scores_ != before).any(axis=0)
    assert changed.tolist() == [False, True, False]


@pytest.mark.parametrize("form", ["dense", "sparse"])
def test_relabelling_equals_a_refit_with_a_labelled_copy(form):
    X, y, _ = blobs(200, 0)
    given, free = np.flatnonzero(y >= 0)[0], np.flatnonzero(y < 0)[0]
    model = PLCP(form=form).fit(X, y).relabel([free], [0]).relabel([given, free], [5, 2])
    y[given] = 5
    refit = PLCP().fit(np.vstack([X, X[free]]), np.append(y, 2))
    np.testing.assert_allclose(model.scores_, refit.scores_, atol=1e-9)
    assert model.transduction_[[given, free]].tolist() == [5, 2]
    with pytest.raises(ValueError, match="indices"):
        model.relabel([200], [1])


def test_a_pool_can_grow_from_nothing():
    X, y, truth = blobs(120, 0, labelled=0)
    model = PLCP().fit(X[:9], truth[:9])
    for row in X[9:]:
        model.partial_fit([row])
    y[:9] = truth[:9]
    np.testing.assert_allclose(
        model.scores_, PLCP(bandwidth=model.bandwidth_).fit(X, y).scores_, atol=1e-9
    )


@pytest.mark.parametrize(
    ("names", "marker", "gap"),
    [("abc", None, None), ("abc", -1, -1), ("abc", None, ""), ((-1, 0, 1), None, np.nan)],
)
def test_the_marker_never_becomes_a_class_nor_a_class_the_marker(names, marker, gap):
    X, y, _ = blobs(200, 0)
    model = PLCP(unlabelled=marker).fit(
        X, [gap if class_id < 0 else names[class_id] for class_id in y]
    )
    assert model.transduction_.tolist() == [
        names[class_id] for class_id in PLCP().fit(X, y).transduction_
    ]


@pytest.mark.parametrize(
    "method", [PLCP(), PLCP(form="sparse"), LGC(), GFHF(), PoissonLearning()], ids=repr
)
def test_an_unreached_component_is_marked_and_has_probabilities(method):
    X, y, _ = blobs(200, 0)
    X[-30:], y[-30:] = X[-30:] + 100, -1
    method.fit(X, y)
    assert method.unreached_[-30:].all()
    assert method.unreached_[:-30].mean() < 0.05
    np.testing.assert_allclose(method.label_distributions_.sum(axis=1), 1)
    np.testing.assert_allclose(method.predict_proba(X + 1e3).sum(axis=1), 1)


def test_the_bandwidth_comes_from_the_data():
    y = np.where(np.arange(600) < 30, LABELS[:600], -1)
    small, raw = (PLCP().fit(DIGITS[:600] * k, y).transduction_ for k in (1 / 16, 16))
    np.testing.assert_array_equal(small, raw)
    assert (raw == LABELS[:600]).mean() > 0.85


@pytest.mark.parametrize(
    "labelled", [np.r_[0:2, 50:88], np.r_[0:5, 50:55]], ids=["shares", "equal"]
)
@pytest.mark.parametrize("gap", [3, 4])
def test_balancing_does_not_hurt_at_95_to_5(labelled, gap):
    truth, scores = (np.arange(1000) < 50).astype(int), []
    y = np.where(np.isin(np.arange(1000), labelled), truth, -1)
    for seed in range(4):
        X = np.random.default_rng(seed).normal(size=(1000, 5)) + np.outer(truth, [gap, 0, 0, 0, 0])
        scores.append(
            [(PLCP(balance=b).fit(X, y).transduction_ == truth).mean() for b in ("auto", False)]
        )
    default, unbalanced = np.mean(scores, axis=0)
    assert default >= unbalanced - 0.005


def test_the_baselines_match_their_closed_forms():
    X, y, _ = blobs(150, 0)
    (weights, _), free = dense_graph(X), y < 0
    given, degrees = np.eye(3)[y] * ~free[:, None], weights.sum(axis=1)
    laplacian, normalised = (
        np.diag(degrees) - weights,
        weights / np.sqrt(np.outer(degrees, degrees)),
    )
    poisson = np.linalg.pinv(laplacian) @ (given - np.outer(~free, given[~free].mean(axis=0)))
    expected = {
        GFHF: np.linalg.solve(laplacian[free][:, free], (weights @ given)[free]),
        LGC: np.linalg.solve(np.eye(150) - 0.99 * normalised, given)[free],
        PoissonLearning: (poisson - degrees @ poisson / degrees.sum())[free].clip(min=0),
    }
    for method, scores in expected.items():
        found = method().fit(X, y).label_distributions_[free]
        np.testing.assert_allclose(found, scores / scores.sum(axis=1, keepdims=True), atol=5e-3)


def test_the_conference_settings_give_the_papers_closed_form():
    X, y, _ = blobs(150, 1)
    pool, given = X[y < 0], X[y >= 0]
    within, across = cdist(pool, pool, "sqeuclidean"), cdist(pool, given, "sqeuclidean")
    theta = 2 * within.max()
    edges = np.exp(-within / theta) * (within <= np.sort(within)[:, 20:21]) - np.eye(len(pool))
    weights = (edges + edges.T) / 2
    transfer = np.exp(-across / theta) * (across <= np.sort(across, axis=0)[7])
    system = np.eye(len(pool)) - 0.89 * weights / np.sqrt(np.outer(*[weights.sum(1)] * 2))
    expected = 0.11 * np.linalg.solve(system, transfer @ np.eye(3)[y[y >= 0]])
    model = PLCP(-1, 20, 8, 0.89, "diameter", balance=False, share_labels=False).fit(X, y)
    np.testing.assert_allclose(model.scores_, expected, atol=1e-9)


def test_class_mass_normalisation_follows_the_counts_of_the_labels():
    X, y, _ = blobs(200, 2)
    plain = GFHF().fit(X, y).label_distributions_[y < 0]
    scaled = plain / plain.sum(axis=0) * (np.bincount(y[y >= 0]) + 1)
    found = GFHF(balance="counts").fit(X, y).label_distributions_[y < 0]
    np.testing.assert_allclose(found, scaled / scaled.sum(axis=1, keepdims=True), atol=1e-4)
