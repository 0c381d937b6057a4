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
from handful.datasets.readers.layouts import LEVELS, groups_of, layout_of
from handful.datasets.readers.limits import BYTES_PER_TEXT_BYTE, require_room
from handful.datasets.readers.records import without_bookkeeping
from handful.datasets.readers.tables import TABLES
from handful.datasets.readers.targets import with_target
from handful.datasets.schema import Column

_TEXT_SUFFIXES = (".txt", ".text", ".md", ".rst")
_TABLE_SUFFIXES = (".csv", ".tsv", ".jsonl", ".json", ".parquet", ".xlsx")
_METADATA = ("metadata", "labels")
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
        metadata = _metadata([t for t in tables if t.name.stem.lower() in _METADATA], names)
        column = None
        if label not in LEVELS and metadata is not None:
            column = label_column(metadata.drop(columns=group or [], errors="ignore"), label)
        elif label not in (None, *LEVELS):
            raise InputError(
                f"It has no metadata.csv with a column {label!r}. Give a table of labels as "
                "`labels`, or leave `label` out to take them from the folders."
            )
        known = set() if like is None else set(like.classes.tolist())
        layout = layout_of(names, label, known, may_ask=expect_label and column is None)
        column = None if column is None else column.reindex(range(len(names)))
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

    notes = [*dataset.notes, *layout.notes]
    if column is not None:
        notes.append(f"{column.name!r} of its metadata is the label.")
    elif tables and metadata is None and expect_label and not dataset.is_labelled:
        notes.append(f"If {tables[0].name} holds their labels, give it as `labels`.")
    if others := len(everything) - len(members) - (metadata is not None):
        notes.append(f"{others:,} other file(s) were passed over.")
    is_test = np.array(layout.is_test)[rows]
    dataset = replace(
        dataset,
        groups=None if group is None else _groups(names, metadata, group, rows),
        is_test=is_test if 0 < is_test.sum() < len(rows) else None,
        notes=tuple(notes),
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
    wanted = IMAGE_SUFFIXES if is_images else _TEXT_SUFFIXES if n_texts > 1 else ("",)
    found = [member for member, suffix in zip(members, suffixes, strict=True) if suffix in wanted]
    if len(found) < 2 - is_images:
        hint = f" To read {members[0].name}, give that file itself, unpacked." if members else ""
        raise InputError(f"It holds no images or texts.{hint}")
    return found, is_images


def _metadata(tables: list[Member], names: list[PurePosixPath]) -> pd.DataFrame | None:
    """Return what the tables say of each file. Each speaks of the files in and below its folder."""
    parts = []
    for member in tables:
        rows = np.array(
            [r for r, name in enumerate(names) if name.is_relative_to(member.name.parent)]
        )
        find = path_finder(
            [str(names[r].relative_to(member.name.parent)) for r in rows], [False] * len(rows)
        )
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder, member.name.name)
            with member.open() as original, copy.open("wb") as file:  # type: ignore[union-attr]
                shutil.copyfileobj(original, file)
            try:
                table = without_bookkeeping(TABLES[format_of(copy)](copy, None))
            except InputError as error:
                if member.name.suffix == ".json":  # It may describe the whole dataset.
                    continue
                raise InputError(f"{member.name}: {error}") from error
        if (own := joined(table.cells, [find])) is not None:
            parts.append(own.set_axis(rows[own.index]))
    return pd.concat(parts) if parts else None


def _groups(
    names: list[PurePosixPath], metadata: pd.DataFrame | None, rule: str, rows: Indices
) -> Array:
    if metadata is None or rule not in metadata:
        return groups_of([names[row] for row in rows], rule)
    cells = metadata[rule][~metadata.index.duplicated()].reindex(rows)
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
