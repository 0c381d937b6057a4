"""The detectors' claims. `python -m benchmarks.quality` stores cleanlab's figures."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score, f1_score
from support import ROOT

import handful
from benchmarks import data, junk
from benchmarks.quality import clean_set
from handful.evaluation.copies import copies_in

pytestmark = pytest.mark.real_data


def listed(result, issue, n_rows):
    return np.isin(np.arange(n_rows), result.issues.query("issue == @issue")["index"])


def test_peoples_mistakes_are_found_better_than_by_cleanlab():
    ours = []
    for X, y, is_wrong in map(junk.cifar10n, junk.LABEL_SETS):
        result = handful.audit(X, y)
        precision = average_precision_score(is_wrong, result.samples.wrong_label)
        ours.append([precision, f1_score(is_wrong, listed(result, "wrong_label", len(y)))])
    stored = pd.read_csv(ROOT / "reports/published/quality/labels.csv", index_col=0)
    theirs = stored.loc["CIFAR-10N", ["cleanlab's AP", "cleanlab's F1"]].mean()
    assert (100 * np.mean(ours, axis=0) - theirs >= [3, 4]).all()


def test_half_of_cifairs_leaks_are_found_with_few_mistakes():
    X, X_test, is_leak = junk.cifair()
    found = listed(handful.audit(X, test=X_test), "leak", len(X_test))
    assert found[is_leak].mean() >= 0.5
    assert is_leak[found].mean() >= 0.95


def test_copies_of_photographs_are_found_and_their_pixels_judge_no_label(tmp_path):
    planted = junk.flowers_with_copies(tmp_path, seed=3)
    result = handful.audit(tmp_path, features="pixels")
    groups = result.samples.set_index("id").duplicate_group.astype(float)
    assert np.mean([groups[a] == groups[b] for _, a, b in planted]) >= 0.95
    assert groups.notna().sum() <= 2 * len(planted) + 10
    assert "labels went unchecked" in result.summary


def test_people_of_one_age_and_weight_but_another_job_are_no_copies():
    groups = copies_in(handful.load_dataset("adult_test")).groups
    assert len(groups) - len(set(groups)) == 6  # The rows that repeat another.


def test_the_turns_of_an_object_are_no_duplicates():
    assert handful.audit(handful.load_dataset("coil20")).samples.duplicate_group.isna().all()


@pytest.mark.parametrize("name", ["usps", "fashion_mnist", "yaleb", "umist", *data.SMALL_TABLES])
def test_the_screen_bars_little_of_a_clean_set(name):
    dataset, X = clean_set(name)
    assert len(handful.Screened(handful.AllData()).fit(X, dataset.y).rejected_) < 0.02 * len(X)
