"""Decides what each column of a table is: the label, a group, an id, a feature or nothing."""

import re
from collections.abc import Sequence
from contextlib import suppress

import numpy as np
import pandas as pd

from handful.core.errors import InputError, unknown
from handful.core.types import Array, Floats
from handful.datasets.dataset import Dataset, label_text, target_of
from handful.datasets.fingerprints import hash_rows, number_codes, text_codes
from handful.datasets.readers.cells import LABEL_NAMES, as_numbers, clean_text, is_gap
from handful.datasets.readers.grids import Table
from handful.datasets.readers.targets import with_target

_ID_NAME = re.compile(r"(?i:(.*[\W_])?(id|uuid)|index|row|#|no\.?|unnamed: 0)|.*[a-z](Id|ID)")
_ELEMENT = re.compile(r".+\[\d+\]")  # Of a column of lists.
_MAX_CATEGORIES = 20
_MIN_ROWS_TO_GUESS_ID = 20


def table_dataset(
    table: Table,
    label: str | None = None,
    group: str | None = None,
    ignore: Sequence[str] = (),
    keep: Sequence[str] = (),
    expect_label: bool = True,
    like: Dataset | None = None,
    target: str | None = None,
) -> Dataset:
    """Make a dataset of a table; `like` is the training set whose columns it must have.

    Without `expect_label`, a column of categories is not taken for the label unless its name is.
    """
    cells, notes = table.cells, list(table.notes)
    if cells.empty:
        raise InputError("It has no rows of data.")
    ignored = [found for name in ignore for found in _named(cells, name, like is None)]
    group = None if group is None else find_column(cells, group)
    free = cells.drop(columns=[*ignored, *filter(None, [group])])
    if label is None:
        label = _guess_label(free, table, expect_label)
    else:
        label = None if label == "none" else find_column(cells, label)
    notes.append(f"{label!r} is the label." if label else "No column is taken as the label.")
    notes += [f"{name!r} gives the groups." for name in filter(None, [group])]
    notes += [f"{name!r} is left out, as asked." for name in ignored]

    free = free.drop(columns=[label] if label in free else [])
    if like is None:
        kept = [find_column(cells, name) for name in keep]
        features, id_columns = _features(free, table.decimal_comma, kept, notes)
    else:
        features, id_columns = _same_features(free, table.decimal_comma, like.columns), []
    if not features:
        raise InputError("No column holds numbers or categories to compare the rows by.")
    ids = _text(cells[id_columns[0]]) if id_columns else table.row_ids
    labels = np.full(len(cells), "") if label is None else labels_in(cells[label])
    dataset = Dataset(
        samples=np.column_stack(list(features.values())),
        labels=labels,
        ids=np.array(ids, dtype=str),
        positions=np.arange(len(cells)),
        kind="array" if all(map(_ELEMENT.fullmatch, features)) else "table",
        target=target_of(labels),
        groups=None if group is None else _groups(cells[group]),
        columns=tuple(features),
        notes=tuple(notes),
        contents=None if like else _contents(table, label, id_columns, features),
    )
    if label is not None:
        target = target or ("classes" if label in table.categories else None)
        dataset = with_target(dataset, cells[label], target, decimal_comma=table.decimal_comma)
    return dataset.without(np.isfinite(dataset.samples).sum(axis=1) == 0, "no values")


def find_column(cells: pd.DataFrame, wanted: str, *, by_number: bool = True) -> str:
    """Find a column by its name in any case, or by its number from 1 (-1 is the last)."""
    wanted = str(wanted).strip()
    names = [name for name in cells if name == wanted]
    names += [name for name in cells if name.casefold() == wanted.casefold()]
    is_number = by_number and re.fullmatch(r"-?\d+", wanted)
    if not names and is_number and 0 < abs(int(wanted)) <= cells.shape[1]:
        names = [cells.columns[int(wanted) - (int(wanted) > 0)]]
    if not names:
        raise unknown("column", wanted, cells.columns)
    return names[0]


def _named(cells: pd.DataFrame, wanted: str, is_required: bool) -> list[str]:
    """Find a column, or all that a column of lists became. A test set need not have it."""
    if elements := [
        name for name in cells if _ELEMENT.fullmatch(name) and name.rpartition("[")[0] == wanted
    ]:
        return elements
    try:
        return [find_column(cells, wanted)]
    except InputError:
        if is_required:
            raise
        return []


def _guess_label(cells: pd.DataFrame, table: Table, is_expected: bool) -> str | None:
    by_folded = {name.casefold(): name for name in cells}
    for name in LABEL_NAMES:
        if name in by_folded and (name != "y" or "x" not in by_folded):
            return by_folded[name]
    if table.usual_label in cells:
        return table.usual_label
    if table.has_header and not is_expected:
        return None
    words = [name for name in cells if _is_category(cells[name], table.decimal_comma)]
    if len(words) > 1:
        raise InputError(
            f"Any of {', '.join(map(repr, words[:6]))} could be the label. Name it with "
            '`label`, or give `label="none"`.'
        )
    if words or table.has_header or cells.shape[1] < 2:
        return words[0] if words else None
    # Files without a header put their class last, by convention.
    last = as_numbers(cells.iloc[:, -1], decimal_comma=table.decimal_comma)
    values = np.array([]) if last is None else np.unique(last[~np.isnan(last)])
    is_class = 1 < len(values) <= min(_MAX_CATEGORIES, len(cells) / 4) and (values % 1 == 0).all()
    return cells.columns[-1] if is_class else None


def _is_category(cells: pd.Series, decimal_comma: bool) -> bool:
    if as_numbers(cells.head(1000), decimal_comma=decimal_comma) is not None:
        return False
    return 1 < cells[~is_gap(cells)].nunique() <= len(cells) / 2


def _features(
    cells: pd.DataFrame, decimal_comma: bool, kept: Sequence[str], notes: list[str]
) -> tuple[dict[str, Floats], list[str]]:
    """Return the feature columns and the id columns, and add a note on all that are not plain."""
    features: dict[str, Floats] = {}
    ids, most_categories = [], min(_MAX_CATEGORIES, len(cells) / 2)
    for index, (name, column) in enumerate(cells.items()):
        is_named_id = name not in kept and _ID_NAME.fullmatch(name)
        numbers = None if is_named_id else as_numbers(column, decimal_comma=decimal_comma)
        values = np.unique(labels_in(column)) if numbers is None else np.array([])
        values = values[values != ""]
        is_unique = len(values) > 0.9 * len(column) or _counts_rows(numbers, index)
        if is_named_id or (is_unique and name not in kept):
            ids += [name] if is_unique or column.is_unique else []
            notes.append(f"{name!r} looks like an id, and is not a feature unless `keep` names it.")
        elif numbers is not None and not np.isnan(numbers).all():
            features[name] = numbers
            if gaps := int(np.isnan(numbers).sum()):
                notes.append(f"{name!r} has {gaps:,} gap(s), filled with its median.")
        elif len(values) and column.nunique() > 1 and len(values) <= most_categories:
            features |= {f"{name} = {value}": _indicator(column, value) for value in values}
            notes.append(f"{name!r} is a category, and gives {len(values)} yes-or-no features.")
        else:
            notes.append(f"{name!r} is free text, constant or empty, and is not a feature.")
    notes.append(f"{len(features):,} features come from the other columns.")
    return features, ids


def _contents(
    table: Table, label: str | None, ids: list[str], features: dict[str, Floats]
) -> Array:
    """Hash each row as it was given. Unique text counts if it is prose, and not a serial."""
    codes = [np.zeros(len(table.cells), "<u4")]
    for name in sorted(set(table.cells) - {label}):
        numbers, column = features.get(name), table.cells[name]
        if name in ids and (_ID_NAME.fullmatch(name) or " " not in "".join(_text(column[:100]))):
            continue
        if numbers is None:
            with suppress(InputError):  # A column that is left out may hold anything.
                numbers = as_numbers(column, decimal_comma=table.decimal_comma)
        codes.append(text_codes(labels_in(column)) if numbers is None else number_codes(numbers))
    return hash_rows(np.column_stack(codes))


def _counts_rows(numbers: Floats | None, index: int) -> bool:
    """Recognise a running number in any column, and a serial number in the first."""
    if numbers is None:
        return False
    numbers = numbers[~np.isnan(numbers)]
    if len(numbers) < _MIN_ROWS_TO_GUESS_ID or (numbers % 1 != 0).any():
        return False
    is_running = (np.diff(np.sort(numbers)) == 1).all()
    return bool(is_running or (index == 0 and len(np.unique(numbers)) == len(numbers)))


def _same_features(
    cells: pd.DataFrame, decimal_comma: bool, columns: Sequence[str]
) -> dict[str, Floats]:
    features = {}
    for feature in columns:
        name, _, value = feature.partition(" = ")
        if feature in cells or not value:
            column = cells[find_column(cells, feature, by_number=False)]
            numbers = as_numbers(column, decimal_comma=decimal_comma)
            features[feature] = np.full(len(cells), np.nan) if numbers is None else numbers
        else:
            features[feature] = _indicator(cells[find_column(cells, name, by_number=False)], value)
    return features


def _indicator(cells: pd.Series, value: str) -> Floats:
    return (labels_in(cells) == value).astype(np.float64)


def _text(cells: pd.Series) -> Array:
    if pd.api.types.is_float_dtype(cells):
        return label_text(cells.to_numpy(dtype=float, na_value=np.nan))
    return clean_text(cells).str.normalize("NFC").to_numpy(dtype=str)


def labels_in(cells: pd.Series) -> Array:
    """Only an empty cell and "?" mean no label: "none", "NA" and "-1" are classes."""
    # A gap makes many programs write the whole column as 1.0, 2.0, ...
    text = pd.Series(_text(cells)).str.replace(r"^(-?\d+)\.0$", r"\1", regex=True)
    return text.mask(text == "?", "").to_numpy(dtype=str)


def _groups(cells: pd.Series) -> Array:
    groups = labels_in(cells)
    if (groups == "").any():
        raise InputError(f"Row {cells.index[groups == ''][0]} has no {cells.name!r}.")
    return groups
