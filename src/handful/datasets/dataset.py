"""A dataset in memory, whatever file it came from."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from handful.core.errors import InputError
from handful.core.types import Array, Floats, Indices, Mask
from handful.datasets.schema import Column

Kind: TypeAlias = Literal["table", "array", "images", "text", "video"]
Target: TypeAlias = Literal["classes", "number", "none"]

IN_TEST_SET = "in the test set: "
PER_SAMPLE = ("samples", "labels", "ids", "positions", "groups", "is_test", "times", "words")


class Skipped(NamedTuple):
    """An item of the input that could not become a sample."""

    position: int
    id: str
    label: str
    reason: str


@dataclass(frozen=True)
class Dataset:
    """Samples, and what is known about each. `Dataset.of` makes one from arrays.

    Parameters
    ----------
    samples : array
        Rows (n, d), in which NaN marks a gap; or upright images (n, h, w) or (n, h, w, 3), as
        bytes or as numbers from 0 to 1. Text is in `words`, and adds no column here.
    labels : array of str
        An empty label means that the sample has none.
    ids : array of str
        What the user knows each sample by.
    positions : array of int
        Each sample's index in the input, counting the skipped items too.
    kind : {"table", "array", "images", "text", "video"}
        A table's columns have names and units of their own; an array's are anonymous.
    target : {"classes", "number", "none"}
        What the labels are. A numeric target is spelt in `labels` too, and is parsed in `targets`.
    groups : array of str or None
        Samples of one group never fall on both sides of a split.
    is_test : array of bool or None
        The publisher's test set.
    times : array of float or None
        Seconds from the start, for a video or a sequence of images.
    columns : tuple of str
        The names of a table's features.
    notes : tuple of str
        What the reader did with the input, in sentences.
    skipped : tuple of Skipped
        The items that could not become samples.
    contents : array of int or None
        A hash of each file, or of each row's cells but the label and ids, where `samples` do not
        hold all that the user gave.
    schema : tuple of Column
        What each of a table's columns is, in the order of the features.
    words : array of object or None
        The cells of its text, categories and dates: a column for each that `is_spelt`.
    label_name : str or None
        The column that held the labels.
    sources : tuple of str
        The folders or files that hold the samples as files, such as images at their full size.
    previews : array of bytes or None
        For pages, a small JPEG in the true proportions of each image that `samples` hold shrunk.
    original_side : int
        The median of those images' longer sides, or 0 if `samples` are all that there is.
    window : (float, float) or None
        The values that became black and white, for images that were not bytes.

    Examples
    --------
    >>> from handful.datasets.dataset import Dataset
    >>> dataset = Dataset.of(np.zeros((3, 8, 8)), np.array(["cat", "dog", "cat"]))
    >>> dataset.kind, dataset.target, dataset.y.tolist()
    ('images', 'classes', [0, 1, 0])
    """

    samples: Array
    labels: Array
    ids: Array
    positions: Indices
    kind: Kind
    target: Target
    groups: Array | None = None
    is_test: Mask | None = None
    times: Floats | None = None
    columns: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    contents: Array | None = None
    schema: tuple[Column, ...] = ()
    words: Array | None = None
    label_name: str | None = None
    sources: tuple[str, ...] = ()
    previews: Array | None = None
    original_side: int = 0
    window: tuple[float, float] | None = None

    @classmethod
    def of(
        cls,
        samples: Array,
        labels: Array | None = None,
        kind: Kind | None = None,
        target: Target | None = None,
    ) -> "Dataset":
        """Make a dataset whose samples are known by their position.

        Unless `kind` says otherwise, two axes make an array, and more make images. Labels are
        classes, unless `target` is "number".
        """
        labels = np.full(len(samples), "") if labels is None else label_text(labels)
        if len(labels) != len(samples):
            raise InputError(f"There are {len(samples)} samples but {len(labels)} labels.")
        positions, kind = (
            np.arange(len(samples)),
            kind or ("images" if samples.ndim > 2 else "array"),
        )
        target = target or target_of(labels)
        return cls(
            samples, labels, positions.astype(f"U{len(str(len(samples)))}"), positions, kind, target
        )

    def __len__(self) -> int:
        return len(self.samples)

    @property
    def is_images(self) -> bool:
        """Whether the samples are pictures: still images, or the frames of a video."""
        return self.kind in ("images", "video")

    @property
    def texts(self) -> Array:
        """The text to embed, (n, k), with a column for each column of text."""
        if self.words is None:
            return np.empty((len(self), 0), dtype=object)
        return self.words[:, [column.kind == "text" for column in self.schema if column.is_spelt]]

    @property
    def values(self) -> Array:
        """A row of numbers for each sample, equal only for copies. Capitals and spacing aside."""
        rows = self.samples.reshape(len(self), np.prod(self.samples.shape[1:], dtype=int))
        if not (texts := self.texts).size:
            return rows
        codes = dict[str, int]()
        plain = (" ".join(text.casefold().split()) for text in texts.flat)
        numbers = [codes.setdefault(text, len(codes)) for text in plain]
        return np.column_stack([rows, np.reshape(numbers, texts.shape)])

    @property
    def is_labelled(self) -> bool:
        return self.target != "none"

    @property
    def can_be_predicted(self) -> bool:
        """Whether there are two classes or more, or a numeric target."""
        return self.target == "number" or len(self.classes) > 1

    @property
    def test_mask(self) -> Mask:
        """`is_test`, or all False if there is no test set."""
        return np.zeros(len(self), dtype=bool) if self.is_test is None else self.is_test

    @property
    def training_rows(self) -> Indices:
        return np.flatnonzero(~self.test_mask)

    @cached_property
    def classes(self) -> Array:
        """The labels, in order of first appearance. Data without classes has the one class ""."""
        if self.target == "number":
            return np.array([""])
        return self.labels[np.sort(np.unique(self.labels, return_index=True)[1])]

    @cached_property
    def y(self) -> Indices:
        """The encoded labels: each sample's index in `classes`."""
        if self.target == "number":
            return np.zeros(len(self), dtype=np.intp)
        order = np.argsort(self.classes)
        return order[np.searchsorted(self.classes[order], self.labels)]

    @cached_property
    def targets(self) -> Array:
        """What a model predicts: `y`, or the numbers of a numeric target, with NaN for none."""
        if self.target != "number":
            return self.y
        return np.where(self.labels == "", "nan", self.labels).astype(np.float64)

    def subset(self, rows: Indices | Mask) -> "Dataset":
        """Keep some of the samples."""
        arrays = {name: getattr(self, name) for name in (*PER_SAMPLE, "contents", "previews")}
        if np.array_equal(everything := np.arange(len(self)), everything[rows]):
            return self  # The samples may fill most of the memory.
        return replace(self, **{k: v[rows] for k, v in arrays.items() if v is not None})

    def without(self, unfit: Mask, reason: str | list[str]) -> "Dataset":
        """Move some samples to the skipped items, for one reason or for one each."""
        if not unfit.any():
            return self
        reasons = [reason] * unfit.sum() if isinstance(reason, str) else reason
        columns = (column[unfit].tolist() for column in (self.positions, self.ids, self.labels))
        skipped = map(Skipped, *columns, reasons)
        return replace(self.subset(~unfit), skipped=(*self.skipped, *skipped))

    def with_test_set(self, test: "Dataset") -> "Dataset":
        """Append a test set."""
        if self.is_test is not None:
            raise InputError("The input has a test set of its own. Give only its training part.")
        if test.samples.shape[1:] != self.samples.shape[1:]:
            raise InputError(
                f"The test samples have the shape {test.samples.shape[1:]}, but the training "
                f"samples {self.samples.shape[1:]}."
            )
        pairs = {
            name: (getattr(self, name), getattr(test, name)) for name in (*PER_SAMPLE, "previews")
        }
        if self.groups is not None and test.groups is None:  # Each test sample stands alone.
            pairs["groups"] = self.groups, np.char.add("test ", test.positions.astype(str))
        if self.is_images and self.samples.dtype != test.samples.dtype:
            pairs["samples"] = as_fractions(self.samples), as_fractions(test.samples)
        joined = {
            name: None if a is None or b is None else np.concatenate([a, b])
            for name, (a, b) in pairs.items()
        }
        joined["is_test"] = np.arange(len(self) + len(test)) >= len(self)
        if self.contents is not None:
            theirs = np.zeros(len(test), "<u8") if test.contents is None else test.contents
            joined["contents"] = np.concatenate([self.contents, theirs])
        lost = (item._replace(reason=IN_TEST_SET + item.reason) for item in test.skipped)
        target = self.target if self.is_labelled else test.target
        return replace(
            self,
            **joined,  # type: ignore[arg-type]
            target=target,
            skipped=(*self.skipped, *lost),
            notes=(*self.notes, *(IN_TEST_SET.capitalize() + note for note in test.notes)),
            sources=(*self.sources, *test.sources) if self.sources and test.sources else (),
        )


def target_of(labels: Array) -> Target:
    """Take labels for classes, if there are any."""
    return "classes" if (labels != "").any() else "none"


def label_text(labels: Array) -> Array:
    """Spell labels as text: 3.0 as "3", and NaN as no label."""
    values, inverse = np.unique(labels, return_inverse=True)
    if values.dtype.kind == "f":
        values = np.array(["" if np.isnan(value) else f"{value:.15g}" for value in values])
    elif values.dtype.kind in "SO":
        values = np.array([v.decode() if isinstance(v, bytes) else str(v) for v in values])
    return np.array(values.astype(str).tolist(), dtype=str)[inverse]  # No wider than the longest.


def as_fractions(images: Array) -> Array:
    """Return images as numbers from 0 to 1."""
    return images / np.float32(255) if images.dtype == np.uint8 else images
