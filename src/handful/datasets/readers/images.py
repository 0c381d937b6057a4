"""Reads a folder or archive of images: one folder per class, or flat and unlabelled."""

import io
import re
import warnings
from itertools import takewhile
from pathlib import Path, PurePosixPath

import numpy as np
from natsort import index_natsorted
from PIL import Image, ImageOps, UnidentifiedImageError

from handful.core.errors import InputError
from handful.core.progress import progress_bar
from handful.core.types import Array
from handful.datasets.dataset import Dataset, Skipped, target_of
from handful.datasets.fingerprints import hash_all
from handful.datasets.readers.folders import Member, members_of
from handful.datasets.readers.limits import (
    BYTES_PER_VALUE,
    MAX_IMAGE_BYTES,
    MAX_IMAGE_PIXELS,
    require_at_most,
    require_room,
)

# Not all of Pillow's formats: it would hand EPS files to Ghostscript.
_FORMATS = ("JPEG", "PNG", "PPM", "BMP", "GIF", "TIFF", "WEBP", "AVIF")
_SUFFIXES = ".jpg .jpeg .jfif .png .pgm .ppm .pbm .pnm .bmp .gif .tif .tiff .webp .avif .heic .heif"
_SPLIT_FOLDERS = {"train", "training", "val", "valid", "validation", "test", "testing"}


def read_images(
    path: Path,
    label: str | None = None,
    size: int = 64,
    like: Dataset | None = None,
    group: str | None = None,
) -> Dataset:
    """Read every image upright, at one shape whose longer side is at most `size` pixels.

    `group` is "folder", or a regular expression that finds a group's name in each image's path.
    """
    if label not in (None, "none"):
        raise InputError("Images take their labels from their folders; `label` can only be none.")
    with members_of(path) as everything:
        members = [m for m in everything if m.name.suffix.lower() in _SUFFIXES.split()]
        if not members:
            raise InputError("It holds no images.")
        require_room(len(members) * (7 * size**2 + BYTES_PER_VALUE * 1024), "it")
        shown = progress_bar("Images", iterable=members)
        decoded, digests = zip(*(_decode(member, size) for member in shown), strict=True)
    order = index_natsorted(member.name.parts for member in members)
    names, decoded = [members[i].name for i in order], tuple(decoded[i] for i in order)
    labels, is_test = _labels(names, like)
    labels = [""] * len(names) if label else labels

    rows = [row for row, image in enumerate(decoded) if not isinstance(image, str)]
    images = [image for image in decoded if not isinstance(image, str)]
    if not images:
        raise InputError(f"No image could be read; {names[0]} is {decoded[0]}.")
    samples = _stack(images, like)
    height, width = samples.shape[1:3]
    notes = [f"{len(rows):,} images were read at {width} × {height} pixels."]
    if others := len(everything) - len(members):
        notes.append(f"{others:,} file(s) that are not images were passed over.")
    return Dataset(
        samples=samples,
        labels=np.array(labels)[rows],
        ids=np.array([str(name) for name in names])[rows],
        positions=np.array(rows),
        kind="images",
        target=target_of(np.array(labels)[rows]),
        groups=None if group is None else _groups([names[row] for row in rows], group),
        contents=np.concatenate([digests[order[row]] for row in rows]),
        is_test=np.array(is_test)[rows] if any(is_test) and not all(is_test) else None,
        notes=tuple(notes),
        skipped=tuple(
            Skipped(row, str(names[row]), labels[row], image)
            for row, image in enumerate(decoded)
            if isinstance(image, str)
        ),
    )


def _decode(member: Member, size: int) -> tuple[Image.Image | str, Array]:
    """Return a small grey or RGB image and its file's hash, or the reason why there is none."""
    try:
        require_at_most(member.size, MAX_IMAGE_BYTES, "it", "bytes")
        with member.open() as file, warnings.catch_warnings():  # type: ignore[union-attr]
            warnings.simplefilter("ignore")  # The size is checked below, and odd EXIF is harmless.
            content = file.read()
            image: Image.Image = Image.open(io.BytesIO(content), formats=_FORMATS)
            require_at_most(image.width * image.height, MAX_IMAGE_PIXELS, "it", "pixels")
            image.draft(None, (2 * size, 2 * size))
            image = _plain(ImageOps.exif_transpose(image))
    except (InputError, Image.DecompressionBombError) as error:
        return f"too large: {error}", hash_all([])
    except UnidentifiedImageError:
        return "unreadable: not an image in a known format", hash_all([])
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        return f"unreadable: {error}", hash_all([])
    image.thumbnail((size, size), Image.Resampling.BILINEAR)
    return image, hash_all([content])


def _plain(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I") or image.mode == "F":  # Pillow's own conversion clips at 255.
        return Image.fromarray(np.nan_to_num(np.asarray(image, dtype=np.float32), posinf=0))
    if image.has_transparency_data:
        paper = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(paper, image.convert("RGBA"))
    return image.convert("L" if image.mode in ("1", "L") else "RGB")


def _stack(images: list[Image.Image], like: Dataset | None) -> np.ndarray:
    if like is None:
        width, height = np.quantile([image.size for image in images], 0.5, axis=0, method="higher")
        coloured = (np.asarray(image) for image in images if image.mode == "RGB")
        is_colour = any((pixels != pixels[..., :1]).any() for pixels in coloured)
    else:
        (height, width), is_colour = like.samples.shape[1:3], like.samples.ndim == 4
    samples = np.empty((len(images), height, width, *[3] * is_colour), dtype=np.uint8)
    # Deep images seldom fill their 16 bits, so white is the fewest bits that hold them all.
    brightest = max((np.asarray(i).max() for i in images if i.mode == "F"), default=0)
    white = max(1, 2 ** int(np.ceil(max(brightest, 0))).bit_length() - 1)
    for sample, image in zip(samples, images, strict=True):
        if image.mode == "F":
            image = Image.fromarray(np.asarray(image) * np.float32(255 / white) + np.float32(0.5))
        image = image.convert("RGB" if is_colour else "L")
        sample[...] = image.resize((int(width), int(height)), Image.Resampling.BILINEAR)
    return samples


def _labels(names: list[PurePosixPath], like: Dataset | None) -> tuple[list[str], list[bool]]:
    """Return each image's class, past enclosing and split folders, and if it is a test image."""
    folders = _past_shared([name.parent.parts for name in names])
    is_test = [False] * len(names)
    tops = {parts[0].lower() for parts in folders if parts}
    if tops and tops <= _SPLIT_FOLDERS:
        is_test = [bool(parts) and parts[0].lower().startswith("test") for parts in folders]
        folders = _past_shared([parts[1:] for parts in folders])
    elif not tops and like is not None and names[0].parent.name in like.classes:
        folders = [name.parent.parts[-1:] for name in names]  # A test set of one class.
    return [parts[0] if parts else "" for parts in folders], is_test


def _groups(names: list[PurePosixPath], rule: str) -> Array:
    try:
        pattern = re.compile(r"([^/]+)/[^/]+$" if rule == "folder" else rule)
    except re.error as error:
        raise InputError(f"`group` is no regular expression: {error}.") from error
    groups = []
    for name in names:
        if not (match := pattern.search(str(name))):
            raise InputError(
                f'`group` finds no group in {name}. For images it is "folder", or a regular '
                r"expression that finds the group's name in each path, such as patient\d+."
            )
        groups.append(match[match.lastindex or 0])
    return np.array(groups, dtype=str)


def _past_shared(folders: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    shared = sum(
        1 for _ in takewhile(lambda names: len(set(names)) == 1, zip(*folders, strict=False))
    )
    return [parts[shared:] for parts in folders]
