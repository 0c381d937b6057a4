"""Reads a folder or archive of images or texts, labelled by its folders or by a table in it."""

import shutil
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path, PurePosixPath

import numpy as np
import pandas as pd
from natsort import index_natsorted

from handful.core.errors import InputError
from handful.core.types import Array, Indices
from handful.datasets.dataset import Dataset, target_of
from handful.datasets.fingerprints import hash_all
from handful.datasets.readers.cells import labels_in, spelt
from handful.datasets.readers.columns import groups_in
from handful.datasets.readers.folders import Member, content_of, members_of
from handful.datasets.readers.formats import IMAGE_SUFFIXES, format_of
from handful.datasets.readers.images import decoded, image_dataset
from handful.datasets.readers.label_files import joined, label_column, path_finder
from handful.datasets.readers.layouts import LEVELS, groups_of, is_for_testing, layout_of
from handful.datasets.readers.limits import BYTES_PER_TEXT_BYTE, require_room
from handful.datasets.readers.records import without_bookkeeping
from handful.datasets.readers.roles import with_split
from handful.datasets.readers.table import LABEL_NAMES, Table
from handful.datasets.readers.tables import TABLES
from handful.datasets.readers.targets import with_target
from handful.datasets.schema import Column

_TEXT_SUFFIXES = (".txt", ".text", ".md", ".rst")
_TABLE_SUFFIXES = (".csv", ".tsv", ".jsonl", ".json", ".parquet", ".xlsx")
_METADATA = ("metadata", "labels", "_classes")
_ABOUT = ("readme", "license", "licence", "copying")


def read_files(
    path: Path,
    label: str | None = None,
    size: int = 64,
    like: Dataset | None = None,
    group: str | None = None,
    target: str | None = None,
    expect_label: bool = True,
) -> Dataset:
    """Read images upright, at one shape whose longer side is at most `size` pixels; or texts."""
    with members_of(path) as everything:
        members, is_images = _samples_among(everything)
        order = index_natsorted(member.name.parts for member in members)
        names = [members[at].name for at in order]
        tables = [member for member in everything if member.name.suffix.lower() in _TABLE_SUFFIXES]
        is_wanted = label not in LEVELS or group is not None
        metadata = _metadata(
            [t for t in tables if is_wanted and t.name.stem.lower() in _METADATA], names
        )
        known = set() if like is None else set(like.classes.tolist())
        layout = layout_of(
            names, label, known, may_ask=expect_label and metadata is None and group is None
        )
        column = _label_column(metadata, label, group, has_folders=any(layout.labels))
        if column is not None:  # The folders fill its gaps.
            column = column.reindex(range(len(names)))
            column = (
                column.astype(object).fillna(pd.Series(layout.labels))
                if any(layout.labels)
                else column
            )
        labels = np.array(layout.labels) if column is None else labels_in(column)
        contents = map(content_of, members)  # In the archive's order, which is the quickest.
        if is_images:
            files = list(decoded(contents, len(members), size))
            ids = list(map(str, names))
            dataset, rows = image_dataset(path, ids, [files[at] for at in order], labels, like)
        else:
            require_room(BYTES_PER_TEXT_BYTE * sum(member.size for member in members), "it")
            texts = list(contents)
            dataset, rows = _text_dataset(names, [texts[at] for at in order], labels)

    notes, is_test = [*dataset.notes, *layout.notes], np.array(layout.is_test)
    if metadata is not None:
        notes += metadata.notes
        if metadata.is_test is not None:
            is_test[metadata.cells.index] = metadata.is_test
    elif tables and expect_label and not dataset.is_labelled:
        notes.append(f"If {tables[0].name} holds their labels, give it as `labels`.")
    if column is not None:
        notes.append(f"{column.name!r} of its metadata is the label.")
    if others := len(everything) - len(members) - (metadata is not None):
        notes.append(f"{others:,} other file(s) were passed over.")
    is_test = is_test[rows]
    dataset = replace(
        dataset,
        groups=None if group is None else _groups(names, metadata, group, rows),
        is_test=is_test if 0 < is_test.sum() < len(rows) else None,
        notes=tuple(notes),
        sources=(str(path),),
    )
    # Folders name classes, unless the user says that they are numbers.
    if column is None:
        return with_target(
            dataset, pd.Series(dataset.labels, name="The folders"), target or "classes"
        )
    return with_target(dataset, column.iloc[rows], target)


read_images = read_files


def _samples_among(members: list[Member]) -> tuple[list[Member], bool]:
    """Return the images, or else the texts. An image often has a text file beside it."""
    members = [member for member in members if member.name.stem.lower() not in _ABOUT]
    suffixes = [member.name.suffix.lower() for member in members]
    counts = Counter(suffixes)
    n_images, n_texts = (sum(counts[s] for s in own) for own in (IMAGE_SUFFIXES, _TEXT_SUFFIXES))
    is_images = n_images > 0 and 2 * n_images >= n_texts
    wanted = IMAGE_SUFFIXES if is_images else _TEXT_SUFFIXES if n_texts >= counts[""] else ("",)
    found = [member for member, suffix in zip(members, suffixes, strict=True) if suffix in wanted]
    if len(found) < 2 - is_images:
        hint = f" To read {members[0].name}, give that file itself, unpacked." if members else ""
        raise InputError(f"It holds no images or texts.{hint}")
    return found, is_images


def _metadata(tables: list[Member], names: list[PurePosixPath]) -> Table | None:
    """Return what the tables say of each file. Each speaks of the files in and below its folder."""
    parts, notes = [], []
    for member in tables:
        top = member.name.parent
        rows = np.array([row for row, name in enumerate(names) if name.is_relative_to(top)])
        own = [names[row].relative_to(top) for row in rows]
        find = path_finder(list(map(str, own)), [is_for_testing(name.parent) for name in own])
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder, member.name.name)
            with member.open() as original, copy.open("wb") as file:  # type: ignore[union-attr]
                shutil.copyfileobj(original, file)
            try:
                found = joined(
                    without_bookkeeping(TABLES[format_of(copy)](copy, None)).cells, [find]
                )
            except InputError as error:
                if member.name.suffix == ".json":  # It may describe the whole dataset.
                    continue
                raise InputError(f"{member.name}: {error}") from error
        if found:
            parts.append(found[0].set_axis(rows[found[0].index]))
            notes.append(f"In {member.name}, {found[1]}")
    return with_split(Table(pd.concat(parts), notes=tuple(notes))) if parts else None


def _label_column(
    metadata: Table | None, label: str | None, group: str | None, *, has_folders: bool
) -> pd.Series | None:
    """Class folders give way only to a column that is named, or named like a label."""
    if metadata is None and label not in (None, *LEVELS):
        raise InputError(
            f"It has no metadata.csv with a column {label!r}. Give a table of labels as "
            "`labels`, or leave `label` out to take them from the folders."
        )
    if metadata is None or label in LEVELS:
        return None
    names = [name for name in metadata.cells if name != group]
    if has_folders and label is None:
        names = [name for name in names if name.casefold() in LABEL_NAMES]
    return label_column(metadata.cells[names], label)


def _groups(names: list[PurePosixPath], metadata: Table | None, rule: str, rows: Indices) -> Array:
    if metadata is None or rule not in metadata.cells:
        return groups_of([names[row] for row in rows], rule)
    cells = metadata.cells[rule][~metadata.cells.index.duplicated()].reindex(rows)
    return groups_in(cells.set_axis([f"for {names[row]}" for row in rows]))


def _text_dataset(
    names: list[PurePosixPath], contents: list[bytes | str], labels: Array
) -> tuple[Dataset, Indices]:
    texts, reasons = zip(*map(_as_text, contents), strict=True)
    words = spelt(pd.Series(texts, dtype="string"))
    dataset = Dataset(
        samples=np.empty((len(names), 0)),
        labels=labels,
        ids=np.array(list(map(str, names))),
        positions=np.arange(len(names)),
        kind="text",
        target=target_of(labels),
        contents=hash_all(text.encode() for text in words),
        schema=(Column("text", "text", 0),),
        words=words[:, None],
    )
    dataset = dataset.without(words == "", [reasons[row] for row in np.flatnonzero(words == "")])
    if not len(dataset):
        raise InputError(f"No text could be read; {names[0]} is {reasons[0]}.")
    return replace(dataset, notes=(f"{len(dataset):,} texts were read.",)), dataset.positions


def _as_text(content: bytes | str) -> tuple[str, str]:
    """Return a file's text, and the reason to give if it has none."""
    try:
        return ("", content) if isinstance(content, str) else (content.decode("utf-8-sig"), "empty")
    except UnicodeDecodeError:
        return "", "unreadable: not UTF-8 text"
