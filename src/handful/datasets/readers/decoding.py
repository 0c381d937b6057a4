"""Turns an image file into upright grey or RGB pictures, at their full depth."""

import io
import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, TypeAlias

import numpy as np
from PIL import ExifTags, Image, ImageChops, ImageFile, UnidentifiedImageError

from handful.core.errors import InputError
from handful.datasets.readers.limits import MAX_IMAGE_PIXELS, require_at_most

# One image of bytes; or, since Pillow has no deep colour, one of floats for each band.
Picture: TypeAlias = tuple[Image.Image, ...]
Window: TypeAlias = tuple[float, float]

# Not all of Pillow's formats: it would hand EPS files to Ghostscript.
_FORMATS = ("JPEG", "PNG", "PPM", "BMP", "GIF", "TIFF", "WEBP", "AVIF")
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_NEARLY_WHITE = 224
_NO_DATA = 1e30  # Maps mark their gaps with the largest float.


class UnreadableError(Exception):
    """Its text is the reason that rejected.csv gives."""


def pages_of(content: bytes, side: int) -> Iterator[tuple[Picture, int]]:
    """Yield each page with its longer side in the file. A JPEG may come as small as `side`."""
    try:
        with warnings.catch_warnings(action="ignore"):  # Its size is checked below.
            image = Image.open(io.BytesIO(content), formats=_FORMATS)
            # An animation is its first frame. A much smaller page is a TIFF's preview.
            count, size = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1, image.size
        for page in range(count):
            with warnings.catch_warnings(action="ignore"):
                image.seek(page)
                if page and 2 * max(image.size) <= max(size):
                    continue
                require_at_most(image.width * image.height, MAX_IMAGE_PIXELS, "it", "pixels")
                image.draft(None, (side, side))
                bands = _deep_colour(image, content) if count == 1 else None
                picture = _upright(image, bands or (_plain(image),))
            yield picture, max(size)
    except (InputError, Image.DecompressionBombError) as error:
        raise UnreadableError(f"too large: {error}") from error
    except UnidentifiedImageError as error:
        raise UnreadableError("unreadable: not an image in a known format") from error
    except MemoryError:
        raise
    except Exception as error:  # Each decoder fails in its own way.
        raise UnreadableError(f"unreadable: {error}") from error


def as_bytes(picture: Picture, window: Window | None) -> Image.Image:
    """Show a deep picture's values from `window` as black to white."""
    if picture[0].mode != "F":
        return picture[0]
    values = (
        np.asarray(picture[0]) if len(picture) == 1 else np.dstack(list(map(np.asarray, picture)))
    )
    black, white = window or (values.min(), values.max())
    levels = (values - black) * (255 / (white - black or 1))
    return Image.fromarray(levels.clip(0, 255).round().astype(np.uint8))


def _upright(image: Image.Image, picture: Picture) -> Picture:
    """Pillow's exif_transpose also rewrites the EXIF data, and fails on any odd entry."""
    turn = None
    with suppress(Exception):
        turn = _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    return picture if turn is None else tuple(band.transpose(turn) for band in picture)


def _plain(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I") or image.mode == "F":  # Pillow's own conversion clips at 255.
        values = np.asarray(image, dtype=np.float32)
        is_finite = np.abs(values) < _NO_DATA
        lowest = values.min(where=is_finite, initial=np.inf) if is_finite.any() else 0
        return Image.fromarray(np.where(is_finite, values, np.float32(lowest)))
    if not image.has_transparency_data:
        return image.convert("L" if image.mode in ("1", "L") else "RGB")
    image = image.convert("RGBA")
    colours, alpha, paper = (
        image.convert("RGB"),
        image.getchannel("A"),
        Image.new("RGB", image.size, "white"),
    )
    shown = Image.composite(colours, paper, alpha)
    # White ink would not show on white paper.
    if np.min(alpha.getextrema()) == 0 and np.min(shown.getextrema()) >= _NEARLY_WHITE:
        shown = Image.composite(ImageChops.invert(colours), paper, alpha)
    return shown


def _deep_colour(image: ImageFile.ImageFile, content: bytes) -> Picture | None:
    """Pillow keeps the upper 8 of a colour's 16 bits, which a 12-bit camera hardly uses."""
    is_deep = image.mode == "RGB" and any(";16" in str(tile.args) for tile in image.tile)
    if not is_deep or image.format not in ("PNG", "TIFF"):
        return None
    import av

    with suppress(av.FFmpegError, ValueError, IndexError):
        decoder: Any = av.CodecContext.create(image.format.lower(), "r")
        frame = (decoder.decode(av.Packet(content)) or decoder.decode(None))[0]
        bands = np.moveaxis(frame.to_ndarray(format="rgb48le").astype(np.float32), 2, 0)
        return tuple(map(Image.fromarray, bands))
    return None
