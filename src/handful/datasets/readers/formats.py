"""The file formats, and the function that reads each."""

import os
import re
from pathlib import Path

from handful.core.errors import InputError, unknown

# Each format's module, which has a function `read_<format>`, and its endings.
_FORMATS = {
    "files": ("files", ".zip .tar .gz .tgz .bz2 .xz"),
    "images": ("files", ""),
    "csv": ("tables", ".csv .tsv .txt .tab .dat .data"),
    "xlsx": ("tables", ".xlsx .xlsm"),
    "json": ("tables", ".json .jsonl .ndjson"),
    "parquet": ("image_tables", ".parquet .pq"),
    "arff": ("tables", ".arff"),
    "libsvm": ("containers", ".libsvm .svm .svmlight"),
    "npy": ("containers", ".npy"),
    "npz": ("containers", ".npz"),
    "mat": ("containers", ".mat"),
    "hdf5": ("containers", ".h5 .hdf5 .hdf"),
    "video": ("video", ".mp4 .m4v .mov .avi .mkv .webm .mpg .mpeg .wmv"),
}
KNOWN_INPUTS = (
    "a folder or archive of images or texts, a video, or a CSV, TSV, xlsx, JSON Lines, Parquet, "
    "ARFF, LIBSVM, npy, npz, mat or HDF5 file"
)
IMAGE_SUFFIXES = (
    *(".jpg", ".jpeg", ".jfif", ".png", ".pgm", ".ppm", ".pbm", ".pnm", ".bmp", ".gif"),
    *(".tif", ".tiff", ".webp", ".avif", ".heic", ".heif"),
)
PAGE_MARK = "#page="
_STRAY_FILES = 5
_PLAIN_TEXT = ("", ".txt", ".t", ".dat", ".data", ".scale")
_LIBSVM_LINE = re.compile(rb"[-+.,\deE]+\s+(qid|\d+):[-+.\deE]+(\s|$)")


def format_of(path: Path) -> str:
    """Name the format that a path's ending, or for plain text its first line, stands for."""
    if path.is_dir():
        return "parquet" if parquet_parts(path) else "files"
    suffix = path.suffix.lower()
    if suffix in _PLAIN_TEXT:
        with path.open("rb") as file:
            lines = (line for line in file.read(10_000).splitlines() if not line.startswith(b"#"))
        return "libsvm" if _LIBSVM_LINE.match(next(lines, b"").strip()) else "csv"
    for name, (_, suffixes) in _FORMATS.items():
        if suffix in suffixes.split():
            return name
    raise InputError(f"Handful cannot read {suffix} files. Give {KNOWN_INPUTS}.")


def parquet_parts(path: Path) -> list[Path]:
    """Return a Parquet file, or the parts in a folder with hardly any images or texts."""
    if not path.is_dir():
        return [path]
    files = []
    for folder, folders, names in os.walk(path):
        folders[:] = [name for name in folders if name[0] not in "._"]
        files += [(folder, name) for name in names if name[0] not in "._"]
    parts = [
        Path(*file)
        for file in files
        if re.fullmatch(r"(?!(metadata|labels)\.).*\.parquet", file[1])
    ]
    others = sum(name.lower().endswith((*IMAGE_SUFFIXES, ".txt")) for _, name in files)
    return sorted(parts) if parts and others <= _STRAY_FILES else []


def possible_readers(path: Path, format: str | None = None) -> list[str]:
    """Name the functions that may read a path, which need not have been downloaded yet."""
    if format is None and path.suffix.lower() in _PLAIN_TEXT and not path.is_dir():
        return [reader_path("csv"), reader_path("libsvm")]
    return [reader_path(format or format_of(path))]


def reader_path(format: str) -> str:
    """Name a format's reader, which is imported only when it is needed."""
    if format not in _FORMATS:
        raise unknown("format", format, _FORMATS)
    return f"handful.datasets.readers.{_FORMATS[format][0]}.read_{format}"
