"""The few sentences that the terminal and the top of the report show."""

from collections.abc import Iterator

import numpy as np

from handful.curation.inspection import Inspection
from handful.curation.models import model_title
from handful.curation.shortlist import Shortlist
from handful.datasets.dataset import Dataset
from handful.evaluation.cost import TRAINING_SETS, Cost

METRIC_TITLES = {
    "balanced_accuracy": "Balanced accuracy",
    "accuracy": "Accuracy",
    "r2": "R²",
    "log_loss": "Log loss",
}
ISSUE_TITLES = {
    "wrong_label": "doubtful label",
    "leak": "leak",
    "duplicate": "duplicate",
    "outlier": "outlier",
    "unreadable": "unreadable item",
}
_NOUNS = {"table": "rows", "array": "rows", "images": "images", "text": "texts", "video": "frames"}
_WARNINGS_SHOWN = 2


def summary_lines(shortlist: Shortlist) -> list[str]:
    data, rejects, named = shortlist.dataset, shortlist.rejects(), shortlist.named
    lines = [f"Kept {len(shortlist.picks):,} of {counted(data)}."]
    counts = {"included": len(named.included), "excluded": named.n_excluded}
    if asked := [f"{count:,} were {what}" for what, count in counts.items() if count]:
        lines.append(f"As asked, {' and '.join(asked)}.")
    if data.kind == "video":
        lines.append(f"Key frames: {', '.join(data.ids[np.sort(shortlist.picks)][:24])}.")
    if shortlist.costs:
        lines += _cost_lines(shortlist)
    elif data.kind != "video":
        lines.append("The cost was not measured: that takes held-out samples whose target varies.")
    if data.kind != "video":
        lines += finding_lines(shortlist.inspection)
    if len(rejects):
        reasons = rejects.reason.str.partition(":")[0].value_counts()
        lines.append(
            f"Rejected {len(rejects):,}: {', '.join(f'{r} ({n:,})' for r, n in reasons.items())}."
        )
    n_more = len(shortlist.warnings) - _WARNINGS_SHOWN
    return lines + shortlist.warnings[:_WARNINGS_SHOWN] + [f"And {n_more} more."] * (n_more > 0)


def counted(data: Dataset) -> str:
    n_classes = int(np.count_nonzero(data.classes))
    return f"{len(data):,} {_NOUNS[data.kind]}" + f" in {n_classes:,} classes" * (n_classes > 1)


def finding_lines(inspection: Inspection) -> list[str]:
    counts = inspection.issues.issue.value_counts()
    found = [
        f"{counts[issue]:,} {title}{'s' * int(counts[issue] > 1)}"
        for issue, title in ISSUE_TITLES.items()
        if issue in counts
    ]
    lines = [f"To review: {', '.join(found)}." if found else "Found nothing to review."]
    if n_ordinary := inspection.copies.n_ordinary:
        lines.append(
            f"{n_ordinary:,} row(s) equal an earlier one, as is normal in data this coarse. They "
            "do not count as duplicates."
        )
    return lines


def _cost_lines(shortlist: Shortlist) -> Iterator[str]:
    (name, cost), *others = shortlist.costs.items()
    is_number, metric = cost.held_out.is_number, cost.metrics[0]
    title = model_title(name, is_number=is_number)
    hint = ", which suits this data. Name yours with --for (in Python, for_model)"
    yield f"Model: {title}{hint * (not shortlist.is_model_named)}."
    ours, random, everything = _percentages(cost, metric)
    estimate = cost.score("selected")
    yield (
        f"{METRIC_TITLES[metric]} on {len(cost.held_out.truth):,} held-out samples: {ours}, "
        f"against {everything} with all the data and {random} with as many at random."
    )
    line = f"Its 95% interval is {100 * estimate.low:.1f} to {100 * estimate.high:.1f}%."
    if not is_number:
        line += " Plain accuracy: {} (random {}, all {}).".format(*_percentages(cost, "accuracy"))
    yield line
    for other, their_cost in others:
        scores = "{} (random {}, all {})".format(*_percentages(their_cost, metric))
        yield f"{model_title(other, is_number=is_number)} on the same picks: {scores}."
    yield from _cautions(shortlist, cost)


def _cautions(shortlist: Shortlist, cost: Cost) -> Iterator[str]:
    n_classes = len(np.unique(shortlist.dataset.y))
    if not cost.held_out.is_number and (n := n_classes - len(np.unique(cost.held_out.truth))) > 0:
        yield f"{n:,} of the {n_classes:,} classes had no held-out sample, so are not measured."
    if shortlist.is_network:
        yield "Each figure of the network is of one training, and the random one of one draw."
    if shortlist.steps_on_all:
        yield (
            f"On all the data the network was trained for only {shortlist.steps_on_all:,} steps. "
            "Longer training would score higher, so the picks cost more than this shows."
        )
    kinds = set(shortlist.inspection.issues.issue)
    if "leak" in kinds and not shortlist.has_test_set:
        yield "Every test sample copies a training sample, so held-out folds were used instead."
    elif "leak" in kinds:
        yield "Test samples that copy training samples were left out of these figures."
    elif "duplicate" in kinds and not shortlist.has_test_set:
        yield "The copies that were found were held out together."
    if shortlist.within is not None and shortlist.keeps_all:
        yield (
            f"These samples cannot show that fewer would lose at most {shortlist.within:g} points, "
            "so all are kept. Allow a larger loss, or ask for a size."
        )
        return
    if not shortlist.keeps_all and cost.lead("random").low <= 0:
        verdict = "better" if cost.lead("random").high < 0 else "as well, within the uncertainty"
        yield f"Choosing at random does {verdict}."
    loss = -100 * min(cost.lead("all", metric).value for metric in cost.held_out.metrics)
    if shortlist.within is not None and loss > shortlist.within:
        yield (
            f"That loses more than the {shortlist.within:g} points that the search met on its own "
            "samples. Ask for a smaller loss to be safe."
        )
    if shortlist.is_chosen_anew:
        yield (
            "These figures are of as many chosen anew, since the included samples may have been "
            "chosen for the held-out ones. A test set would measure these very picks."
        )


def _percentages(cost: Cost, metric: str) -> list[str]:
    return [f"{100 * cost.score(name, metric).value:.1f}%" for name in TRAINING_SETS]
