"""Fetches a dataset's images again, as their files hold them, for a model's own preprocessing."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from PIL import Image

from handful.core.errors import InputError
from handful.datasets.dataset import Dataset
from handful.datasets.fingerprints import page_hash
from handful.datasets.readers.decoding import UnreadableError, as_bytes, pages_of
from handful.datasets.readers.folders import content_of, members_of
from handful.datasets.readers.formats import IMAGE_SUFFIXES, format_of
from handful.datasets.readers.parquet import files_in, image_column, open_parquet

# A JPEG decodes many times faster at a fraction of its size, and no usual model sees more.
_ENOUGH = 1024
_TIFF = (b"II", b"MM")


def originals(dataset: Dataset, rows: list[int]) -> Iterator[tuple[int, Image.Image]]:
    """Yield rows with their images, in the files' order. A file is known by its content."""
    assert dataset.contents is not None
    wanted = {int(dataset.contents[row]): row for row in rows}
    for content in (content for source in dataset.sources for content in _contents(Path(source))):
        if page_hash(content, 0) in wanted or content.startswith(_TIFF):
            with suppress(UnreadableError):
                for number, (picture, _) in enumerate(pages_of(content, _ENOUGH)):
                    if (row := wanted.pop(page_hash(content, number), None)) is not None:
                        yield row, as_bytes(picture, dataset.window).convert("RGB")
        if not wanted:
            return
    raise InputError(f"{dataset.ids[min(wanted.values())]} has changed since it was read.")


def _contents(source: Path) -> Iterator[bytes]:
    if format_of(source) == "parquet":
        stored = open_parquet(source)
        yield from (content for _, content in files_in(stored, str(image_column(stored))))
        return
    with members_of(source) as members:
        images = (member for member in members if member.name.suffix.lower() in IMAGE_SUFFIXES)
        yield from (content for content in map(content_of, images) if isinstance(content, bytes))
