"""Each of these times Handful and a peer on one thread, on the same problem."""

from collections.abc import Iterator

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.base import clone
from sklearn.decomposition import sparse_encode
from sklearn.linear_model import Lasso, MultiTaskLasso
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier

import handful
from benchmarks import admm, data
from benchmarks.measuring import Row, peer, timed
from handful.core.lasso import lasso_codes
from handful.core.types import Array
from handful.methods.dictionary.reconstructive import learn_atoms


def _usps_zeros() -> Array:
    usps = handful.load_dataset("usps")
    return data.rows_of(usps.samples[usps.labels == "0"][:1000])


def smrs_against_admm() -> Iterator[Row]:
    fashion = data.rows_of(handful.load_dataset("fashion_mnist").samples[:2000])
    for name, X in (("1,000 USPS zeros", _usps_zeros()), ("Fashion-MNIST 2,000 × 784", fashion)):
        ours, result = timed(lambda X=X: handful.solve_smrs(X), 5)
        theirs, C = timed(lambda X=X: admm.solve_by_admm(X))
        excess = admm.objective(X, C, result.penalty) / result.objective - 1
        note = f"our gap {result.gap:.0e}, its objective {excess:+.0e} from ours"
        yield Row(f"SMRS, {name}", ours, "the authors' ADMM", theirs, note)


def smrs_against_multitask_lasso() -> Iterator[Row]:
    X = _usps_zeros()
    Y, (ours, result) = X - X.mean(axis=0), timed(lambda: handful.solve_smrs(X), 5)

    def gap(C: Array) -> str:
        """Of the peers' own problem, which lacks the affine constraint."""
        residual, primal = Y - C.T @ Y, admm.objective(X, C, result.penalty)
        residual /= max(1, np.linalg.norm(Y @ residual.T, axis=1).max() / result.penalty)
        return f"its gap {1 - (residual * (Y - residual / 2)).sum() / primal:.0e}"

    work = "SMRS, 1,000 USPS zeros"
    found = peer("skglm_rows", Y=Y, penalty=result.penalty, tol=1e-6)
    yield Row(work, ours, "skglm's MultiTaskLasso", found["seconds"], gap(found["C"]))
    model = MultiTaskLasso(
        result.penalty / Y.shape[1], fit_intercept=False, tol=1e-7, max_iter=9999
    )
    theirs, _ = timed(lambda: model.fit(Y.T, Y.T))
    yield Row(work, ours, "scikit-learn's MultiTaskLasso", theirs, gap(model.coef_.T))


def kmedoids() -> Iterator[Row]:
    X = data.load("usps")[0][:4000]
    ours, selector = timed(lambda: handful.KMedoids(50, n_init=1).fit(X), 3)
    found = peer("fasterpam", X=X, count=50)
    losses = [
        cdist(X, X[picks]).min(axis=1).sum() for picks in (selector.indices_, found["medoids"])
    ]
    note = f"{losses[0] / losses[1]:.4f} of its loss"
    yield Row("k-medoids, 50 of 4,000 USPS digits", ours, "kmedoids", found["seconds"], note)


def src() -> Iterator[Row]:
    X, y, queries, _ = data.split("yaleb", share=0.5)
    classifier = handful.SRC().fit(X[:9], y[:9])
    classifier.predict(queries[:1])
    ours, predictions = timed(lambda: classifier.fit(X, y).predict(queries))

    def agreement(codes: Array, rows: slice) -> float:
        misses = [codes[:, y == c] @ X[y == c] - queries[rows] for c in range(y.max() + 1)]
        return np.mean(np.linalg.norm(misses, axis=2).argmin(axis=0) == predictions[rows])

    work, some = "SRC, Extended Yale B half split", slice(None, None, 4)
    lasso = Lasso(classifier.penalty / X.shape[1], fit_intercept=False, precompute=X @ X.T)
    lasso.set_params(max_iter=100_000)
    theirs, codes = timed(lambda: np.array([lasso.fit(X.T, x).coef_.copy() for x in queries[some]]))
    same, theirs = agreement(codes, some), theirs * len(queries) / len(codes)
    name = f"a loop over Lasso, scaled from {len(codes)} queries"
    yield Row(work, ours, name, theirs, f"{same:.1%} the same predictions")
    found = peer("spams_codes", X=queries, atoms=X, penalty=classifier.penalty)
    note = f"{agreement(found['codes'], slice(None)):.1%} the same predictions"
    yield Row(work, ours, "SPAMS's codes alone", found["seconds"], note)


def lasso() -> Iterator[Row]:
    X, penalty = data.split("usps")[0], 0.075
    atoms = learn_atoms(X[:2000], 200, 2 * penalty, np.random.RandomState(0))
    ours, codes = timed(lambda: lasso_codes(atoms @ atoms.T, X @ atoms.T, penalty, X.shape[1]), 3)

    def excess(other: Array) -> str:
        costs = [
            np.square(X - c @ atoms).sum() / 2 + penalty * np.abs(c).sum() for c in (other, codes)
        ]
        return f"its objective {costs[0] / costs[1] - 1:+.0e} from ours"

    work = "Lasso codes, 7,291 USPS digits on 200 atoms"
    for method in ("lasso_lars", "lasso_cd"):
        theirs, other = timed(lambda m=method: sparse_encode(X, atoms, algorithm=m, alpha=penalty))
        yield Row(work, ours, f"sparse_encode ({method})", theirs, excess(other))
    found = peer("spams_codes", X=X, atoms=atoms, penalty=penalty)
    yield Row(work, ours, "SPAMS", found["seconds"], excess(found["codes"]))


def lgm_mce() -> Iterator[Row]:
    X, y = (array[:4000] for array in data.load("letter"))
    for size in (5, 20):
        ours = timed(lambda size=size: handful.LGMMCE(size).fit(X, y), 3)[0] / 100
        theirs = peer("sklvq_epochs", X=X, y=y, size=size, n_epochs=1)["seconds"]
        work = f"An epoch of LGM-MCE, Letter 4,000, {size} per class"
        yield Row(work, ours, "sklvq's GLVQ", theirs, "ours includes k-means and smoothness")


def metrics() -> Iterator[Row]:
    times, scores = {}, {}
    for table in data.SMALL_TABLES:
        X, y = data.standardised(table)
        X, X_test, y, y_test = train_test_split(X, y, test_size=0.3, stratify=y, random_state=0)
        for name in ("MGML", "NCA", "LMNN", "ITML"):
            learner = getattr(handful, name)()
            taken, _ = timed(lambda learner=learner, X=X, y=y: learner.fit(X, y), 3)
            times.setdefault(name, []).append(taken)
            scores.setdefault(name, []).append(learner.score(X_test, y_test))
        for name in ("LMNN", "ITML"):
            found = peer("metric_learn", name=name, X=X, y=y)
            voter = KNeighborsClassifier(3).fit(X @ found["components"].T, y)
            times.setdefault(f"metric-learn's {name}", []).append(found["seconds"])
            score = voter.score(X_test @ found["components"].T, y_test)
            scores.setdefault(f"metric-learn's {name}", []).append(score)
    for ours, theirs in (
        ("MGML", "metric-learn's LMNN"),
        ("MGML", "NCA"),
        ("LMNN", "metric-learn's LMNN"),
        ("ITML", "metric-learn's ITML"),
    ):
        note = f"accuracy {np.mean(scores[ours]):.1%} against {np.mean(scores[theirs]):.1%}"
        yield Row(
            f"{ours}, nine small tables in all", sum(times[ours]), theirs, sum(times[theirs]), note
        )


def plcp() -> Iterator[Row]:
    X, y = (array[:2150] for array in data.split("mnist", unit=False)[:2])
    given = np.where(np.arange(2050) < 50, y[:2050], -1)
    model = handful.PLCP().fit(X[:2050], given)
    refit, _ = timed(lambda: clone(model).fit(X[:2050], given), 5)
    for kind, rows in (("label", range(2050, 2100)), ("sample", range(2100, 2150))):
        arrivals = ((X[[row]], y[[row]] if kind == "label" else None) for row in rows)
        update, _ = timed(lambda arrivals=arrivals: model.partial_fit(*next(arrivals)), len(rows))
        yield Row(f"PLCP, a new {kind}, pool of 2,000", update, "a refit", refit)


ALL = [
    *(smrs_against_admm, smrs_against_multitask_lasso, kmedoids),
    *(src, lasso, lgm_mce, metrics, plcp),
]
