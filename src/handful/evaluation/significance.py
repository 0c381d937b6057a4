"""Comparisons of methods: across datasets (Demsar 2006), and across the splits of one."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

ALPHA = 0.05


@dataclass(frozen=True)
class Comparison:
    """Every method has a mean score on every dataset, which is the unit. Higher is better."""

    scores: pd.DataFrame

    @property
    def mean_ranks(self) -> pd.Series:
        return self.scores.rank(axis=1, ascending=False).mean().sort_values(kind="stable")

    @property
    def friedman_p(self) -> float:
        """The chance of ranks this unequal if all methods were alike; NaN for under three."""
        if self.scores.shape[1] < 3 or len(self.scores) < 2:
            return np.nan
        if (self.scores.nunique(axis=1) == 1).all():
            return 1.0
        return float(stats.friedmanchisquare(*self.scores.to_numpy().T).pvalue)

    @property
    def datasets_needed(self) -> int:
        """The fewest datasets on which any Holm-corrected Wilcoxon test could be significant."""
        return int(np.floor(np.log2(2 * (self.scores.shape[1] - 1) / ALPHA))) + 1

    def against(self, control: str) -> pd.DataFrame:
        """Return the control's mean lead, wins and losses, and two-sided Holm-corrected p.

        `signed_ranks` is what the test weighs. Its sign is the direction, which one large loss
        can make the opposite of the mean's.
        """
        leads = self.scores.drop(columns=control).rsub(self.scores[control], axis=0).round(10)
        p = leads.apply(_wilcoxon_p)
        ascending = p.sort_values(kind="stable")
        holm = (ascending * np.arange(len(p), 0, -1)).cummax().clip(upper=1)
        columns = {"lead": leads.mean(), "wins": (leads > 0).sum(), "losses": (leads < 0).sum()}
        signed_ranks = leads.apply(lambda lead: _signed_ranks(lead).sum())
        return pd.DataFrame(columns).assign(signed_ranks=signed_ranks, p=holm)


def paired_reach(variance: Any, n_splits: Any, test_to_train: Any) -> Any:
    """Return half the 95% interval of a mean difference over splits; NaN for a single split.

    Splits share samples, so the variance is inflated as Nadeau and Bengio propose.
    """
    quantile = stats.t.ppf(1 - ALPHA / 2, n_splits - 1)
    return quantile * np.sqrt(variance * (1 / n_splits + test_to_train))


def _signed_ranks(leads: pd.Series) -> pd.Series:
    leads = leads[leads != 0]
    return leads.abs().rank() * np.sign(leads)


def _wilcoxon_p(leads: pd.Series) -> float:
    """Exact, with ties too, where SciPy turns to the normal approximation past 13 datasets."""
    ranks = (2 * _signed_ranks(leads)).astype(int)  # Tied ranks end in a half.
    chances = np.ones(1)  # Of each sum of the positive ranks, if signs are drawn at random.
    for rank in ranks.abs():
        chances = (np.pad(chances, (0, rank)) + np.pad(chances, (rank, 0))) / 2
    smaller = min(ranks[ranks > 0].sum(), -ranks[ranks < 0].sum())
    return float(min(1, 2 * chances[: smaller + 1].sum()))
