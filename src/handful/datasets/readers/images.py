"""Makes a dataset of image files, wherever they come from."""

import io
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps

from handful.core.errors import InputError
from handful.core.progress import progress_bar
from handful.core.types import Array, Indices
from handful.datasets.dataset import Dataset, Skipped
from handful.datasets.fingerprints import page_hash
from handful.datasets.readers.decoding import Picture, UnreadableError, Window, as_bytes, pages_of
from handful.datasets.readers.formats import PAGE_MARK
from handful.datasets.readers.limits import BYTES_PER_VALUE, require_room

_USUAL_EXTREME = 0.99
_PREVIEW = 128


class Page(NamedTuple):
    """A small copy of a file's page, its longer side in the file, its hash, and a preview."""

    picture: Picture
    side: int
    content: int
    preview: bytes = b""


def decoded(contents: Iterable[bytes | str], count: int, size: int) -> Iterator[list[Page] | str]:
    """Yield each file's pages, or why it has none. A file may come as that reason already."""
    for content in progress_bar("Images", iterable=contents, total=_with_room(count, size)):
        if isinstance(content, str):
            yield content
            continue
        try:
            pages = []
            for number, (picture, side) in enumerate(pages_of(content, 2 * size)):
                preview = _preview(picture[0]) if side > size and picture[0].mode != "F" else b""
                for band in picture:
                    band.thumbnail((size, size), Image.Resampling.BILINEAR)
                pages.append(Page(picture, side, page_hash(content, number), preview))
                count += number > 0
            yield pages
        except UnreadableError as error:
            yield str(error)
        if len(pages) > 1:
            _with_room(count, size)


def image_dataset(
    source: Path,
    names: list[str],
    files: list[list[Page] | str],
    labels: Array,
    like: Dataset | None,
) -> tuple[Dataset, Indices]:
    """Return the pictures at one shape, and the file that each came from."""
    pages, ids, origins, positions, skipped = list[Page](), [], [], [], list[Skipped]()
    for origin, (name, own) in enumerate(zip(names, files, strict=True)):
        if isinstance(own, str):
            skipped.append(Skipped(len(pages) + len(skipped), name, str(labels[origin]), own))
            continue
        for number, page in enumerate(own, start=1):
            positions.append(len(pages) + len(skipped))
            pages.append(page)
            ids.append(name + f"{PAGE_MARK}{number}" * (len(own) > 1))
            origins.append(origin)
    if not pages:
        raise InputError(f"No image could be read; {names[0]} is {files[0]}.")
    pictures = [page.picture for page in pages]
    window = (like and like.window) or _window(pictures)
    samples = _stack([as_bytes(picture, window) for picture in pictures], like)
    notes = [f"{len(pages):,} images were read."]
    if len(pages) > len(set(origins)):
        notes.append("Each page of a TIFF file is a sample.")
    if window:
        notes.append("Values from {:g} to {:g} are shown as black to white.".format(*window))
    dataset = Dataset(
        samples=samples,
        labels=labels[origins],
        ids=np.array(ids),
        positions=np.array(positions),
        kind="images",
        target="classes" if (labels[origins] != "").any() else "none",
        notes=tuple(notes),
        skipped=tuple(skipped),
        contents=np.array([page.content for page in pages], dtype="<u8"),
        previews=np.array([page.preview for page in pages], dtype=object),
        sources=(str(source),),
        original_side=int(np.median([page.side for page in pages])),
        window=window,
    )
    return dataset, np.array(origins)


def _preview(image: Image.Image) -> bytes:
    small = ImageOps.contain(image, (_PREVIEW,) * 2) if max(image.size) > _PREVIEW else image
    small.save(encoded := io.BytesIO(), "jpeg", comment=b"")
    return encoded.getvalue()


def _with_room(count: int, size: int) -> int:
    require_room(count * (7 * size**2 + BYTES_PER_VALUE * 1024), "it")
    return count


def _window(pictures: list[Picture]) -> Window | None:
    """Deep pictures are scaled together, so that a dark one stays darker than a bright one."""
    deep = [
        [band.getextrema() for band in picture] for picture in pictures if picture[0].mode == "F"
    ]
    if not deep:
        return None
    lows, highs = np.array([(np.min(own), np.max(own)) for own in deep]).T
    if len(deep) < len(pictures) and lows.min() >= 0 and highs.max() > 255:
        return 0.0, 2.0 ** int(highs.max()).bit_length() - 1  # To match the images of 8 bits.
    # One wild picture must not dim all the others.
    return (
        float(np.quantile(lows, 1 - _USUAL_EXTREME, method="lower")),
        float(np.quantile(highs, _USUAL_EXTREME, method="higher")),
    )


def _stack(images: list[Image.Image], like: Dataset | None) -> np.ndarray:
    if like is None:
        width, height = np.quantile([image.size for image in images], 0.5, axis=0, method="higher")
        coloured = (np.asarray(image) for image in images if image.mode == "RGB")
        is_colour = any((pixels != pixels[..., :1]).any() for pixels in coloured)
    else:
        (height, width), is_colour = like.samples.shape[1:3], like.samples.ndim == 4
    samples = np.empty((len(images), height, width, *[3] * is_colour), dtype=np.uint8)
    for sample, image in zip(samples, images, strict=True):
        image = image.convert("RGB" if is_colour else "L")
        sample[...] = image.resize((int(width), int(height)), Image.Resampling.BILINEAR)
    return samples
