"""Keeps, for each classifier, the setting of a selector that served it best in training."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

Row: TypeAlias = dict[str, Any]


class Setting(NamedTuple):
    """One fit's rows of the tidy table. `choice` is empty if the method has no other setting."""

    choice: dict[str, Any]
    rows: list[Row]


def best_rows(settings: list[Setting]) -> Iterator[Row]:
    """Choose by the training rows that the picks leave out; the first, in a tie.

    A setting that does not apply is passed over. Any other loss takes the result's place, since
    the lost setting might have won.
    """
    if not settings[0].choice:
        yield from (row for setting in settings for row in setting.rows)
        return
    tried = [(setting.choice, row) for setting in settings for row in setting.rows]
    tried = [pair for pair in tried if pair[1]["status"] != "not applicable"] or tried[:1]
    if unfitted := [row for _, row in tried if "classifier" not in row]:
        yield unfitted[0]
        return
    spent = sum(setting.rows[0].get("seconds", 0) for setting in settings)
    for classifier in dict.fromkeys(row["classifier"] for _, row in tried):
        own = [(choice, row) for choice, row in tried if row["classifier"] == classifier]
        if lost := [row for _, row in own if row["status"] != "ok"]:
            yield lost[0]
            continue
        choice, row = max(own, key=lambda pair: round(pair[1]["classifier_validation"], 10))
        earlier = json.loads(row["tuned"] or "{}")
        tuning = (row["tuning_seconds"] or 0) + round(spent - row["seconds"], 6)
        yield row | {"tuned": json.dumps(earlier | choice), "tuning_seconds": tuning}
