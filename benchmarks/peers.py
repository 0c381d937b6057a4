"""Runs one peer, in the environment of peers.txt: peers.py FUNCTION ARRAYS.npz

The function's results and its `seconds` replace the file.
"""

import sys
from time import process_time

import numpy as np


def skglm_rows(Y, penalty, tol):
    from skglm import MultiTaskLasso

    model = MultiTaskLasso(penalty / Y.shape[1], fit_intercept=False, tol=tol, max_iter=1000)
    model.fit(Y[:20].T, Y[:20].T)  # Compiles.
    return lambda: {"C": model.fit(Y.T, Y.T).coef_.T}


def spams_codes(X, atoms, penalty):
    import spams

    X, atoms = np.asfortranarray(X.T), np.asfortranarray(atoms.T)
    options = {"lambda1": float(penalty), "mode": 2, "numThreads": 1}
    return lambda: {"codes": spams.lasso(X, atoms, **options).toarray().T}


def sklvq_epochs(X, y, size, n_epochs):
    from sklvq import GLVQ

    model = GLVQ(
        activation_type="sigmoid",
        activation_params={"beta": 10},
        solver_params={"max_runs": int(n_epochs), "step_size": 2, "batch_size": 1},
        prototype_n_per_class=np.full(len(np.unique(y)), size),
        random_state=0,
    )
    return lambda: {"prototypes": model.fit(X, y).prototypes_}


def metric_learn(name, X, y):
    import metric_learn

    model = {
        "LMNN": metric_learn.LMNN(n_neighbors=3, random_state=0),
        "ITML": metric_learn.ITML_Supervised(random_state=0),
    }[name]
    return lambda: {"components": model.fit(X, y).components_}


def fasterpam(X, count):
    import kmedoids
    from sklearn.metrics import pairwise_distances

    def solve():
        result = kmedoids.fasterpam(pairwise_distances(X), int(count), random_state=0, n_cpu=1)
        return {"medoids": result.medoids}

    return solve


def _probabilities(X, y):
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import cross_val_predict

    model = LogisticRegression(C=10, max_iter=300)
    return cross_val_predict(model, X, y, cv=5, method="predict_proba")


def cleanlab_labels(X, y):
    from cleanlab.filter import find_label_issues
    from cleanlab.rank import get_label_quality_scores

    def find():
        beliefs = _probabilities(X, y)
        return {
            "scores": 1 - get_label_quality_scores(y, beliefs),
            "is_listed": find_label_issues(y, beliefs, n_jobs=1),
            "beliefs": beliefs,
            "is_off_diagonal": find_label_issues(
                y, beliefs, filter_by="confident_learning", n_jobs=1
            ),
        }

    return find


def cleanlab_datalab(X, y):
    from cleanlab import Datalab

    def find():
        lab = Datalab({"y": y}, label_name="y", verbosity=0)
        kinds = {name: {} for name in ("label", "outlier", "near_duplicate")}
        lab.find_issues(features=X, issue_types=kinds)
        sets = lab.get_issues("near_duplicate").near_duplicate_sets
        return {"first_copies": np.array([min(rows, default=len(X)) for rows in sets])}

    return find


def skrub_table(numbers, words):
    import pandas as pd
    from sklearn.preprocessing import StandardScaler
    from skrub import TableVectorizer

    table = pd.concat([pd.DataFrame(numbers), pd.DataFrame(words).add_prefix("word")], axis=1)
    vectoriser = TableVectorizer(numeric=StandardScaler())
    return lambda: {"X": vectoriser.fit_transform(table.rename(columns=str)).to_numpy(float)}


if __name__ == "__main__":
    with np.load(sys.argv[2]) as stored:
        call = globals()[sys.argv[1]](**{key: value[()] for key, value in stored.items()})
    start = process_time()
    results = call()
    np.savez(sys.argv[2], seconds=process_time() - start, **results)
