"""Reads a Parquet file or a folder of its parts, with what Hugging Face and Spark declare."""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

import pandas as pd
import pyarrow as pa
from pyarrow import dataset as arrow

from handful.datasets.readers.formats import parquet_parts
from handful.datasets.readers.frames import frame_table
from handful.datasets.readers.layouts import is_for_testing
from handful.datasets.readers.limits import BYTES_PER_VALUE, require_room
from handful.datasets.readers.table import Table

_SIGNATURES = (b"\xff\xd8\xff", b"\x89PNG", b"GIF8", b"RIFF", b"II*\0", b"MM\0*", b"BM")
_IMAGES_AT_ONCE = 64


def open_parquet(path: Path) -> arrow.FileSystemDataset:
    """Spark keeps a column that it has partitioned by in the folders' names."""
    parts = [str(part) for part in parquet_parts(path)]
    base = str(path if path.is_dir() else path.parent)
    options = {"format": "parquet", "partitioning": "hive", "partition_base_dir": base}
    first = arrow.dataset(parts, **options)
    schemas = [first.schema, *(part.physical_schema for part in first.get_fragments())]
    return arrow.dataset(parts, pa.unify_schemas(schemas, promote_options="permissive"), **options)


def image_column(stored: arrow.Dataset) -> str | None:
    """Name the first column that holds image files, as bytes or as Hugging Face's records."""
    for field in stored.schema:
        inner = field.type
        if pa.types.is_struct(inner) and inner.get_field_index("bytes") >= 0:
            inner = inner.field("bytes").type
        if pa.types.is_binary(inner) or pa.types.is_large_binary(inner):
            first = next((content for _, content in files_in(stored, field.name) if content), b"")
            if first.startswith(_SIGNATURES) and first[8:12] != b"WAVE":
                return str(field.name)
    return None


def files_in(stored: arrow.Dataset, column: str) -> Iterator[tuple[str, bytes]]:
    """Yield each row's file name, if it has one, and content, with few in memory at a time."""
    options = {"batch_size": _IMAGES_AT_ONCE, "batch_readahead": 1, "fragment_readahead": 1}
    for batch in stored.to_batches(columns=[column], **options):
        for cell in batch.column(0).to_pylist():
            record = cell if isinstance(cell, dict) else {"bytes": cell}
            yield record.get("path") or "", record["bytes"] or b""


def parquet_table(path: Path, header: bool | None, without: str | None = None) -> Table:
    stored = open_parquet(path)
    parts = list(stored.get_fragments())
    groups = [p.metadata.row_group(i) for p in parts for i in range(p.metadata.num_row_groups)]
    chunks = [group.column(index) for group in groups for index in range(group.num_columns)]
    chunks = [chunk for chunk in chunks if chunk.path_in_schema.partition(".")[0] != without]
    require_room(
        sum(BYTES_PER_VALUE * chunk.num_values + chunk.total_uncompressed_size for chunk in chunks),
        "it",
    )
    names = [name for name in stored.schema.names if name != without]
    lengths = [part.metadata.num_rows for part in parts]
    frame = (
        stored.to_table(columns=names).to_pandas()
        if names
        else pd.DataFrame(index=range(sum(lengths)))
    )
    new = [name for name in frame.index.names if name is not None and name not in frame]
    frame = (frame.reset_index(new) if new else frame).reset_index(drop=True)
    classes = [_class_names(part.physical_schema) for part in parts]
    declared = [
        name for name in frame.select_dtypes("number") if any(name in own for own in classes)
    ]
    for name in declared:  # -1 is no label.
        pieces = (
            frame[name][end - n : end] for n, end in zip(lengths, accumulate(lengths), strict=True)
        )
        usual = next(own[name] for own in classes if name in own)
        named = (
            p.map(dict(enumerate(own.get(name, usual))))
            for p, own in zip(pieces, classes, strict=True)
        )
        frame[name] = pd.concat(named).astype("category")
    table = replace(frame_table(frame), usual_label=next(iter(declared), None))
    is_test = pd.Series([is_for_testing(Path(part.path).relative_to(path)) for part in parts])
    if is_test.nunique() > 1:
        return replace(
            table,
            is_test=is_test.repeat(lengths),
            notes=("The parts named test are the test set.",),
        )
    return table


def _class_names(schema: pa.Schema) -> dict[str, list[str]]:
    declared = json.loads((schema.metadata or {}).get(b"huggingface", "{}"))
    features = declared.get("info", {}).get("features", {})
    return {
        name: feature["names"]
        for name, feature in features.items()
        if isinstance(feature, dict) and feature.get("_type") == "ClassLabel"
    }
