import tracemalloc

import numpy as np
import pytest
from scipy import optimize, special, stats
from sklearn.datasets import load_iris
from sklearn.exceptions import ConvergenceWarning

from handful import LGMMCE, LearnedPrototypes
from handful.methods.prototypes import training
from handful.methods.prototypes.smoothness import em_step, parzen_width


def gaussians(n, gap, seed=0):
    y = np.arange(n) % 2
    return np.random.default_rng(seed).normal(size=(n, 2)) + np.outer(y, [gap, 0]), y


@pytest.mark.parametrize("kind", [training.GEOMETRIC, training.FUNCTIONAL, training.RELATIVE])
def test_a_training_step_follows_the_gradient_of_the_loss(kind):
    x, *points = np.random.default_rng(kind).normal(size=(3, 5))

    def loss(flat):
        p, q = flat.reshape(2, 5)
        near, far = np.sum((x - p) ** 2), np.sum((x - q) ** 2)
        scale = [2 * np.linalg.norm(p - q), 1, near + far][kind]
        return special.expit(0.3 * (near - far) / scale)

    start, moved = np.array(points), np.array(points)
    one, labels = np.zeros(1, np.intp), np.arange(2)
    training.train_epoch(x[None], one, one, moved, labels, kind, np.array([0.3]), np.ones(1))
    step, gradient = (start - moved).ravel(), optimize.approx_fprime(start.ravel(), loss, 1e-7)
    if kind == training.GEOMETRIC:
        np.testing.assert_allclose(step * 0.3 / 4, gradient, atol=1e-6)
    np.testing.assert_allclose(
        step / np.linalg.norm(step), gradient / np.linalg.norm(gradient), atol=1e-5
    )


def test_the_measure_is_positive_exactly_for_errors():
    X, y = gaussians(300, 2)
    model = LGMMCE(3).fit(X, y)
    measures = training.bisector_distances(X, y, model.prototypes_, model.prototype_labels_)
    np.testing.assert_array_equal(measures > 0, model.predict(X) != y)


@pytest.mark.parametrize("measure", ["geometric", "functional", "relative"])
def test_scaling_the_data_scales_the_prototypes(measure):
    X, y = load_iris(return_X_y=True)
    small, large = (LGMMCE(2, measure, n_epochs=20).fit(k * X, y).prototypes_ for k in (1, 4))
    np.testing.assert_allclose(large, 4 * small, rtol=1e-6)


def test_em_climbs_to_the_best_leave_one_out_width():
    values = np.random.default_rng(0).standard_t(5, 120)

    def likelihood(width):
        densities = stats.norm.pdf(np.subtract.outer(values, values), scale=width)
        return np.log(densities.sum(axis=1) - densities.diagonal()).sum()

    widths = [3.0]
    for _ in range(10):
        widths.append(em_step(values)(widths[-1]))
    assert (np.diff([likelihood(width) for width in widths]) >= 0).all()
    best = optimize.minimize_scalar(lambda width: -likelihood(width), bounds=(0.2, 2)).x
    assert parzen_width(values, 1e-6) == pytest.approx(best, rel=0.03)


@pytest.mark.parametrize("rule", ["safe", "tolerance"])
def test_far_apart_classes_need_one_prototype(rule):
    model = LGMMCE(size_rule=rule).fit(*gaussians(400, 10))
    assert (model.n_prototypes_, model.size_chosen_by_) == (1, "tolerance")


@pytest.mark.parametrize("seed", range(4))
def test_the_default_is_safe_where_classes_overlap(seed):
    model = LGMMCE().fit(*gaussians(400, 2, seed))
    assert model.n_prototypes_ <= 5
    assert len(model.size_trace_) <= 5
    assert model.score(*gaussians(100_000, 2, 99)) > stats.norm.cdf(1) - 0.015


def test_one_stubborn_sample_does_not_prolong_the_default_search():
    X, y = gaussians(400, 10)
    model = LGMMCE(n_epochs=10).fit(np.vstack([X, X[0]]), np.append(y, 1))
    assert model.n_prototypes_ == 1
    assert model.size_trace_[-1]["size"] <= 30


def test_the_papers_rule_reports_that_it_never_stopped():
    with pytest.warns(ConvergenceWarning, match="overlap"):
        model = LGMMCE(size_rule="tolerance", widening=1, max_prototypes=40).fit(*gaussians(400, 2))
    assert model.size_chosen_by_ == "held-out"
    assert all(step["violations"] for step in model.size_trace_)
    assert model.n_prototypes_ < 40


def test_the_economical_rule_takes_the_smallest_size_within_the_loss():
    X = np.random.default_rng(0).uniform(-1, 1, (600, 2))
    y = X[:, 0] * X[:, 1] > 0
    assert LGMMCE(size_rule="economical", max_loss=0.03).fit(X, y).n_prototypes_ == 2
    assert LGMMCE(size_rule="economical", max_loss=0.9).fit(X, y).n_prototypes_ == 1


def test_memory_is_linear_at_sixty_thousand_samples():
    X, y = gaussians(60_000, 2)
    LGMMCE(2, n_epochs=1).fit(X[:50], y[:50])
    tracemalloc.start()
    LGMMCE(2, n_epochs=1).fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30 * X.nbytes


def test_learned_prototypes_follow_the_budget():
    X, y = load_iris(return_X_y=True)
    points, labels = LearnedPrototypes({"a": 1, "b": 2, "c": 4}).fit_resample(
        X, np.array(list("abc"))[y]
    )
    assert (points.shape, "".join(labels)) == ((7, 4), "abbcccc")
