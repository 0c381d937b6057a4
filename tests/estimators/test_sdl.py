import cvxpy as cp
import numpy as np
import pytest
from scipy import optimize
from sklearn.datasets import load_digits
from sklearn.linear_model import Lasso, LogisticRegression
from sklearn.preprocessing import normalize

from handful import SDL
from handful.methods.dictionary.model import Model, plain_codes
from handful.methods.dictionary.reconstructive import fit_decisions
from handful.methods.dictionary.supervised import mu_schedule

DIGITS, LABELS = load_digits(return_X_y=True)


def random_model(is_bilinear, scale=2.0):
    rng = np.random.default_rng(0)
    X, atoms = normalize(rng.normal(size=(6, 7))), normalize(rng.normal(size=(5, 7)))
    weights = scale * rng.normal(size=(7 if is_bilinear else 1, 5, 3))
    return X, Model(atoms, weights, rng.normal(size=3), is_bilinear, 0.15, 10.0)


def test_plain_codes_and_codes_without_weights_are_scikit_learns_lasso():
    X, model = random_model(False, scale=0)
    expected = Lasso(0.15 / (2 * 7), fit_intercept=False, tol=1e-12).fit(model.atoms.T, X.T).coef_
    np.testing.assert_allclose(plain_codes(X, model.atoms, 0.15), expected, atol=1e-8)
    np.testing.assert_allclose(model.explain(X, 1e-12).codes[:, 1], expected, atol=1e-8)


@pytest.mark.parametrize("is_bilinear", [False, True])
def test_supervised_codes_match_cvxpy(is_bilinear):
    X, model = random_model(is_bilinear)
    found = model.explain(X, 1e-12)
    for row, label in np.ndindex(3, 3):
        code, x = cp.Variable(5), X[row]
        scores = (
            code @ (np.tensordot(x, model.weights, 1) if is_bilinear else model.weights[0])
            + model.biases
        )
        coding = cp.sum_squares(x - code @ model.atoms) + 0.15 * cp.norm1(code)
        optimum = cp.Problem(
            cp.Minimize(cp.log_sum_exp(scores) - scores[label] + 10 * coding)
        ).solve(cp.CLARABEL)
        assert found.costs[row, label] + 10 == pytest.approx(optimum, abs=1e-6)
        np.testing.assert_allclose(found.codes[row, label], code.value, atol=1e-3)


@pytest.mark.parametrize("is_bilinear", [False, True])
@pytest.mark.parametrize("mu", [0, 0.6, 1])
def test_gradients_match_finite_differences(is_bilinear, mu):
    X, model = random_model(is_bilinear)
    arguments = X, np.arange(6) % 3, mu, 0.01, 1e-13
    _, gradients = model.objective(*arguments)
    for array, gradient in zip((model.atoms, model.weights, model.biases), gradients, strict=True):
        start = array.ravel().copy()

        def value(flat, array=array):
            array.flat = flat
            return model.objective(*arguments)[0]

        np.testing.assert_allclose(
            gradient.ravel(), optimize.approx_fprime(start, value, 1e-7), atol=2e-5
        )
        array.flat = start


def test_the_first_classifier_is_logistic_regression():
    X, y = normalize(DIGITS[LABELS < 3]), LABELS[LABELS < 3]
    model = Model(X[:8].copy(), np.zeros((1, 8, 3)), np.zeros(3), False, 0.15, 1000.0)
    fit_decisions(model, X, y)
    peer = LogisticRegression(C=1e4 / len(X), tol=1e-9, max_iter=5000)
    np.testing.assert_allclose(
        model.weights[0].T, peer.fit(plain_codes(X, model.atoms, 0.15), y).coef_, atol=0.05
    )


def test_supervision_beats_reconstruction_on_digits():
    errors = {}
    for training in ("discriminative", "reconstructive"):
        model = SDL(16, training, n_epochs=30).fit(DIGITS[:1200], LABELS[:1200])
        errors[training] = 1 - model.score(DIGITS[1200:], LABELS[1200:])
        assert np.linalg.norm(model.components_, axis=1).max() <= 1 + 1e-12
    assert errors["discriminative"] < errors["reconstructive"] - 0.01


@pytest.mark.parametrize("training", ["discriminative", "generative", "reconstructive"])
@pytest.mark.parametrize("model", ["linear", "bilinear"])
@pytest.mark.parametrize("multiclass", ["softmax", "pairwise"])
def test_every_form_learns(training, model, multiclass):
    X, y = DIGITS[LABELS < 4], LABELS[LABELS < 4]
    fitted = SDL(12, training, model, multiclass, continuation=True).fit(X[::2], y[::2])
    assert fitted.score(X[1::2], y[1::2]) > 0.93
    assert fitted.transform(X).shape == (len(X), 12 * (6 if multiclass == "pairwise" else 1))


def test_continuation_ramps_up_to_mu():
    assert mu_schedule(0.95, 2, continuation=True) == [0, 0.9, 0.95, 0.95]


def test_more_atoms_than_samples_are_refused():
    with pytest.raises(ValueError, match="n_atoms=50"):
        SDL().fit(DIGITS[:20], LABELS[:20])
