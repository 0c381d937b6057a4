import subprocess
import sys
import time

import numpy as np
import pytest
from sklearn.metrics import f1_score, recall_score

from handful.core.compiled import compiled
from handful.evaluation.classification import scores
from handful.evaluation.trial import Outcome, Trial


def seconds(work):
    with (outcome := Outcome()).timing():
        work()
    return outcome.measures["seconds"], outcome.measures["wall_seconds"]


def test_the_clock_counts_neither_waiting_nor_compiling():
    cpu, wall = seconds(lambda: time.sleep(0.5))
    assert cpu < wall / 2
    cpu, wall = seconds(lambda: compiled()(eval("lambda x: x.sum() + x.std()"))(np.ones(3)))
    assert cpu < wall / 4


def test_the_clock_counts_a_program_that_the_method_runs():
    spin = "import time\nwhile time.process_time() < 0.2: pass"
    assert seconds(lambda: subprocess.run([sys.executable, "-c", spin]))[0] >= 0.2


@pytest.mark.parametrize(
    ("budget", "per_class", "most"), [(2, True, 6), (2, False, 2), (0.1, True, 5), (0.1, False, 5)]
)
def test_a_budget_is_a_limit_on_the_total(budget, per_class, most):
    y = np.repeat([0, 1, 2], [30, 10, 4])
    trial = Trial(np.zeros((44, 1)), y, np.zeros((0, 1)), y[:0], budget=budget)
    trial.require_budget(most, per_class=per_class)
    with pytest.raises(ValueError, match=f"kept {most + 1} samples, over its budget of {most}"):
        trial.require_budget(most + 1, per_class=per_class)


@pytest.mark.parametrize("seed", range(5))
def test_scores_are_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    truth, predictions = rng.integers(0, 6, 20), rng.integers(1, 8, 20)
    over = {"labels": np.unique(truth), "average": "macro", "zero_division": 0}
    found = scores(truth, predictions)
    assert found["balanced_accuracy"] == pytest.approx(recall_score(truth, predictions, **over))
    assert found["macro_f1"] == pytest.approx(f1_score(truth, predictions, **over))
