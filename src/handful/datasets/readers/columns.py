"""Makes a dataset of a table: a label, groups, ids, and features from the other columns."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pandas as pd
from pandas.api.types import is_object_dtype

from handful.core.errors import InputError
from handful.core.types import Array
from handful.datasets.dataset import Dataset, target_of
from handful.datasets.fingerprints import hash_rows, number_codes, text_codes
from handful.datasets.readers.cells import labels_in, levels_in, some, spelt
from handful.datasets.readers.choices import Choices
from handful.datasets.readers.column_notes import column_notes, unseen_notes
from handful.datasets.readers.column_types import (
    MOSTLY,
    Notation,
    Typed,
    as_category,
    as_text,
    typed,
    typed_like,
)
from handful.datasets.readers.formats import IMAGE_SUFFIXES
from handful.datasets.readers.numbers import as_numbers, decimal_mark
from handful.datasets.readers.roles import (
    ID_NAME,
    guess_label,
    holds,
    is_named_id,
    is_serial,
    with_split,
)
from handful.datasets.readers.table import Table, find_column
from handful.datasets.readers.targets import with_target

_ROWS_TO_TELL_A_LEAK = 20
_EMBEDDING_WIDTH = 32


def table_dataset(table: Table, choices: Choices, like: Dataset | None = None) -> Dataset:
    """`like` is the training set, whose columns the table must have."""
    if table.cells.empty:
        raise InputError("It has no rows of data.")
    asked = _asked(table.cells, choices) if like is None else {}
    table = with_split(table, [*asked, choices.label, choices.group]) if like is None else table
    cells = table.cells
    group = None if choices.group is None else find_column(cells, choices.group)
    label = label_of(table, choices, [*asked, *filter(None, [group])], like)
    labels = np.full(len(cells), "") if label is None else labels_in(cells[label])
    free = cells.drop(columns=list(filter(None, {label, group})))
    notation = _notation(table, choices)
    if like is None:
        found, left_out = _features(free, asked, labels, notation, first=cells.columns[0])
        notes = [f"{label!r} is the label." if label else "No column is taken as the label."]
        notes += [f"{name!r} gives the groups." for name in filter(None, [group])]
        notes += column_notes(found, left_out)
    else:
        own = [cells[find_column(free, column.name, by_number=False)] for column in like.schema]
        found = [typed_like(*pair, notation) for pair in zip(own, like.schema, strict=True)]
        left_out, notes = {}, unseen_notes(found)

    id_columns = [name for name in free if _identifies(cells[name], left_out, notation)]
    schema = tuple(column for column, _, _ in found)
    words = [words for _, _, words in found if words is not None]
    dataset = Dataset(
        samples=np.hstack([values for _, values, _ in found]),
        labels=labels,
        ids=np.array(spelt(cells[id_columns[0]]) if id_columns else table.row_ids, dtype=str),
        positions=np.arange(len(cells)),
        kind="text" if all(column.kind == "text" for column in schema) else "table",
        target=target_of(labels),
        groups=None if group is None else groups_in(cells[group]),
        is_test=None if table.is_test is None else table.is_test.to_numpy(bool),
        columns=tuple(name for column in schema for name in column.features),
        notes=(*table.notes, *notes),
        contents=None if like else _contents(cells, [label, *id_columns], found, notation),
        schema=schema,
        words=np.column_stack(words) if words else None,
        label_name=label,
    )
    if label is not None:
        dataset = with_target(dataset, cells[label], choices.target, notation.decimal_comma)
    gaps = (
        np.isnan(values).all(axis=1) if own is None or c.unit else own == ""
        for c, values, own in found
    )
    # Among yes-or-blank columns, a blank is an answer.
    is_empty = np.logical_and.reduce(list(gaps)) & any(
        column.kind != "category" for column in schema
    )
    return dataset.without(is_empty, "no values")


def groups_in(cells: pd.Series) -> Array:
    groups = labels_in(cells)
    if (groups == "").any():
        raise InputError(f"Row {cells.index[groups == ''][0]} has no {cells.name!r}.")
    return groups


def _asked(cells: pd.DataFrame, choices: Choices) -> dict[str, str]:
    """Return the option that names each column."""
    options = ("keep", "category", "text", "ignore")
    return {find_column(cells, n): option for option in options for n in getattr(choices, option)}


def label_of(
    table: Table, choices: Choices, taken: Sequence[str], like: Dataset | None
) -> str | None:
    """Name the label's column, which is none of those `taken` unless the user says so."""
    cells = table.cells
    if choices.label == "none":
        return None
    if choices.label is not None and (like is None or not table.has_header):
        label: str | None = find_column(cells, choices.label)
    elif like is None:
        label = guess_label(
            cells.drop(columns=list(taken)), table, is_expected=choices.expect_label
        )
    else:
        label = None
        for name in filter(None, [choices.label, like.label_name]):
            with suppress(InputError):  # A test set may come without its labels.
                label = label or find_column(cells, name, by_number=False)
        others = [name for name in cells if name not in {column.name for column in like.schema}]
        label = label or guess_label(cells[others], table, is_expected=False)
    if label is not None and is_object_dtype(cells[label]):
        raise InputError(
            f"{label!r} holds lists, and Handful does not support several labels for one sample. "
            "Name another column with `label`, or leave this one out with `ignore`."
        )
    return label


def _notation(table: Table, choices: Choices) -> Notation:
    if choices.decimal:
        return Notation(choices.decimal == "comma", choices.day_first)
    mark = decimal_mark(table.cells)
    return Notation(False if mark is None and table.separator == "," else mark, choices.day_first)


def _features(
    cells: pd.DataFrame, asked: dict[str, str], labels: Array, notation: Notation, first: str
) -> tuple[list[Typed], dict[str, list[str]]]:
    """Return the columns that give features, and the others by their reason."""
    found, left_out = list[Typed](), defaultdict[str, list[str]](list)
    can_leak = len(cells) >= _ROWS_TO_TELL_A_LEAK and len(set(labels.tolist()) - {""}) > 1
    for name, column in cells.items():
        option = asked.get(name)
        if option == "ignore":
            outcome: Typed | str = "ignored"
        elif option in ("text", "category") and not is_object_dtype(column):
            outcome = as_text(column) if option == "text" else as_category(column)
        elif option:
            outcome = typed(column, notation, is_kept=True)
        elif is_named_id(column):
            outcome = "id"
        elif can_leak and holds(column, labels):
            outcome = "label"
        else:
            outcome = _unless_serial(typed(column, notation), is_first=name == first)
        if isinstance(outcome, str):
            left_out[outcome].append(name)
        else:
            found.append(outcome)
    if not found:
        found.append(_last_resort(cells, left_out["id"]))
    if any(map(_is_embedding, found)):  # It is most likely of that text.
        found = [
            one._replace(column=replace(one.column, kind="caption"))
            if one.column.kind == "text" and one.column.name not in asked
            else one
            for one in found
        ]
    return found, left_out


def _is_embedding(found: Typed) -> bool:
    is_wide = found.column.kind == "vector" and found.column.width >= _EMBEDDING_WIDTH
    return is_wide and bool(np.nansum(found.values % 1))


def _unless_serial(found: Typed | str, *, is_first: bool) -> Typed | str:
    if isinstance(found, str) or found.column.kind != "number" or found.column.unit:
        return found
    verdict = is_serial(found.values[:, 0], is_first=is_first)
    if verdict is None:
        raise InputError(
            f"{found.column.name!r} could be an id or a quantity, as its whole numbers hardly "
            "repeat. Name it with `ignore` if it is an id, or with `keep` if it is a feature."
        )
    return "id" if verdict else found


def _last_resort(cells: pd.DataFrame, ids: list[str]) -> Typed:
    """Short texts look like ids, until there is nothing else."""
    for name in [name for name in ids if not ID_NAME.fullmatch(name)]:
        words = pd.Series(spelt(some(cells[name])), dtype="string")
        require_no_paths(words)
        if words.str.contains(r"[^\W\d_]{2}").mean() > 0.5:
            ids.remove(name)
            return as_text(cells[name])
    raise InputError("No column holds numbers, categories, dates or text to compare the rows by.")


def require_no_paths(words: pd.Series) -> None:
    if words.str.lower().str.endswith(IMAGE_SUFFIXES).mean() > 0.5:
        raise InputError(
            "It only names image files. Give their folder as the input, and a table of their "
            "labels as `labels`."
        )


def _identifies(column: pd.Series, left_out: dict[str, list[str]], notation: Notation) -> bool:
    if column.name in left_out.get("id", ()) and not is_object_dtype(column):
        return bool(column.nunique() > MOSTLY * len(column))
    if column.name in left_out.get("ignored", ()) and not is_object_dtype(column):
        with suppress(InputError):
            numbers = as_numbers(column, decimal_comma=notation.decimal_comma)
            is_doubtful = numbers is not None and is_serial(numbers, is_first=True) is None
            return is_doubtful and column.is_unique
    return False


def _contents(
    cells: pd.DataFrame, but: list[str | None], found: list[Typed], notation: Notation
) -> Array:
    """Hash each row as it was given, `but` for its label and ids."""
    codes, by_name = [np.zeros(len(cells), "<u4")], {one.column.name: one for one in found}
    for name in sorted(set(cells) - set(but)):
        one, numbers = by_name.get(name), None
        if one is not None and one.column.kind in ("number", "vector", "date"):
            numbers = one.values[:, :1] if one.column.kind == "date" else one.values
        elif is_object_dtype(cells[name]):
            continue
        else:
            with suppress(InputError):  # A column that is left out may hold anything.
                numbers = as_numbers(cells[name], decimal_comma=notation.decimal_comma)
        codes.append(
            text_codes(levels_in(cells[name])) if numbers is None else number_codes(numbers)
        )
    return hash_rows(np.column_stack(codes))
