"""Reads JSON Lines, a JSON list of records, and Label Studio's exports."""

import json
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from handful.core.errors import InputError
from handful.datasets.readers.delimited import read_text
from handful.datasets.readers.frames import frame_table
from handful.datasets.readers.table import Table

# Half of a surrogate pair is no character, and cannot be written again.
_CUT_EMOJI = re.compile(r"(?i)(\\\\|\\ud[89ab]..\\ud[c-f]..)|\\ud[89a-f]..")
_BOOKKEEPING = {
    "id",
    "annotation_id",
    "annotator",
    "created_at",
    "updated_at",
    "lead_time",
    "agreement",
}


def json_table(path: Path, header: bool | None) -> Table:
    text = _CUT_EMOJI.sub(lambda found: found[1] or "", read_text(path))
    try:
        items = dict(enumerate(_records_in(json.loads(text)), start=1))
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise InputError(f"Line {error.lineno} is not JSON: {error.msg}.") from error
        lines = enumerate(text.split("\n"), start=1)
        items = {number: _record(line, number) for number, line in lines if line.strip()}
    records: list[Any] = [{"text": i} if isinstance(i, str) else i for i in items.values()]
    if not records or not all(isinstance(record, dict) for record in records):
        raise InputError("It should hold one record for each sample: in a list, or one per line.")
    if all("data" in record and "annotations" in record for record in records):
        records = [record["data"] | {"label": _choice(record)} for record in records]
    table = frame_table(pd.DataFrame(records, dtype=object))
    return replace(table, cells=table.cells.set_axis(list(items)))


def without_bookkeeping(table: Table) -> Table:
    """Drop what Label Studio's flat exports say about the labelling, and not about the sample."""
    if not {"annotation_id", "annotator"} <= set(table.cells):
        return table
    note = "Label Studio's own columns are left out."
    cells = table.cells.drop(columns=list(_BOOKKEEPING), errors="ignore")
    return replace(table, cells=cells, notes=(*table.notes, note))


def _records_in(whole: Any) -> list[Any]:
    """Take a list; the only list in an object; or an object of columns, as pandas writes it."""
    if not isinstance(whole, dict):
        return whole if isinstance(whole, list) else []
    lists = [value for value in whole.values() if isinstance(value, list)]
    if len(lists) == 1:
        return lists[0]
    is_columns = all(isinstance(value, dict) for value in whole.values())
    return pd.DataFrame(whole).to_dict("records") if is_columns else []


def _record(line: str, number: int) -> Any:
    try:
        return json.loads(line)
    except json.JSONDecodeError as error:
        raise InputError(f"Line {number} is not JSON: {error.msg}.") from error


def _choice(task: dict[str, Any]) -> str | None:
    """Return the class that most of a task's annotations chose; none if they tie."""
    votes = []
    for annotation in (one for one in task["annotations"] if not one.get("was_cancelled")):
        results = annotation.get("result") or []
        choices = [c for result in results for c in result.get("value", {}).get("choices", [])]
        if results and len(choices) != 1:
            raise InputError(
                f"Task {task.get('id')} has {len(choices)} choices. Handful supports only Label "
                "Studio projects in which each task gets one."
            )
        votes += choices
    leaders = pd.Series(votes, dtype=object).mode()
    return leaders[0] if len(leaders) == 1 else None
