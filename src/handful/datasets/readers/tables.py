"""Readers of tables: delimited text, xlsx, Parquet and ARFF."""

import zipfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import arff
import pandas as pd
from pyarrow import parquet

from handful.datasets.dataset import Dataset
from handful.datasets.readers.columns import table_dataset
from handful.datasets.readers.frames import frame_table
from handful.datasets.readers.grids import Table, delimited_table, find_table
from handful.datasets.readers.limits import BYTES_PER_TEXT_BYTE, BYTES_PER_VALUE, require_room


def _csv_table(path: Path, header: bool | None) -> Table:
    require_room(BYTES_PER_TEXT_BYTE * path.stat().st_size, "it")
    return delimited_table(path, header)


def _xlsx_table(path: Path, header: bool | None) -> Table:
    with zipfile.ZipFile(path) as archive:
        require_room(BYTES_PER_TEXT_BYTE * sum(m.file_size for m in archive.infolist()), "it")
    sheets = pd.read_excel(path, sheet_name=None, header=None, dtype=str, na_filter=False)
    name = max(sheets, key=lambda name: sheets[name].size)
    table = find_table(sheets[name], header)
    if len(sheets) > 1:
        table = replace(table, notes=(f"The largest sheet, {name!r}, was read.", *table.notes))
    return table


def _parquet_table(path: Path, header: bool | None) -> Table:
    metadata = parquet.read_metadata(path)
    groups = (metadata.row_group(index) for index in range(metadata.num_row_groups))
    chunks = (group.column(index) for group in groups for index in range(group.num_columns))
    require_room(BYTES_PER_VALUE * sum(chunk.num_values for chunk in chunks), "it")
    frame = pd.read_parquet(path)
    return frame_table(frame.reset_index(drop=frame.index.names == [None]))


def _arff_table(path: Path, header: bool | None) -> Table:
    require_room(BYTES_PER_TEXT_BYTE * path.stat().st_size, "it")
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    content = arff.load(line.strip() for line in lines)
    names = [name for name, _ in content["attributes"]]
    table = frame_table(pd.DataFrame(content["data"], columns=names))
    nominal = tuple(name for name, values in content["attributes"] if isinstance(values, list))
    usual_label = names[-1] if names[-1] in nominal else None
    return replace(table, usual_label=usual_label, categories=nominal)


TABLES: dict[str, Callable[[Path, bool | None], Table]] = {
    "csv": _csv_table,
    "xlsx": _xlsx_table,
    "parquet": _parquet_table,
    "arff": _arff_table,
}


def _reader(format: str) -> Callable[..., Dataset]:
    def read_table(
        path: Path,
        label: str | None = None,
        group: str | None = None,
        ignore: Sequence[str] = (),
        keep: Sequence[str] = (),
        header: bool | None = None,
        expect_label: bool = True,
        like: Dataset | None = None,
        target: str | None = None,
    ) -> Dataset:
        table = TABLES[format](path, header)
        return table_dataset(table, label, group, ignore, keep, expect_label, like, target)

    return read_table


read_csv, read_xlsx, read_parquet, read_arff = map(_reader, TABLES)
