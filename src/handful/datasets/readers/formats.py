"""The file formats, and the function that reads each."""

from pathlib import Path

from handful.core.errors import InputError, unknown

# Each format's module, which has a function `read_<format>`, and its endings.
_FORMATS = {
    "images": ("images", ".zip .tar .gz .tgz .bz2 .xz"),
    "csv": ("tables", ".csv .tsv .txt .tab .dat .data"),
    "xlsx": ("tables", ".xlsx .xlsm"),
    "parquet": ("tables", ".parquet .pq"),
    "arff": ("tables", ".arff"),
    "libsvm": ("arrays", ".libsvm .svm .svmlight"),
    "npy": ("arrays", ".npy"),
    "npz": ("arrays", ".npz"),
    "mat": ("arrays", ".mat"),
    "hdf5": ("arrays", ".h5 .hdf5 .hdf"),
    "video": ("video", ".mp4 .m4v .mov .avi .mkv .webm .mpg .mpeg .wmv"),
}
KNOWN_INPUTS = (
    "a folder or archive of images, a video, or a CSV, TSV, xlsx, Parquet, ARFF, LIBSVM, npy, "
    "npz, mat or HDF5 file"
)
_PLAIN_TEXT = ("", ".txt", ".t", ".dat", ".data", ".scale")


def format_of(path: Path) -> str:
    """Name the format that a path's ending, or for plain text its first line, stands for."""
    if path.is_dir():
        return "images"
    suffix = path.suffix.lower()
    if suffix in _PLAIN_TEXT:
        with path.open("rb") as file:
            fields = file.readline(10_000).split()
        is_libsvm = len(fields) > 1 and fields[1].partition(b":")[0].isdigit() and b":" in fields[1]
        return "libsvm" if is_libsvm and b"," not in fields[0] + fields[1] else "csv"
    for name, (_, suffixes) in _FORMATS.items():
        if suffix in suffixes.split():
            return name
    raise InputError(f"Handful cannot read {suffix} files. Give {KNOWN_INPUTS}.")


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
