"""Readers of tables: delimited text, xlsx, JSON, Parquet and ARFF."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from handful.datasets.dataset import Dataset
from handful.datasets.readers.choices import Choices
from handful.datasets.readers.columns import table_dataset
from handful.datasets.readers.delimited import csv_table
from handful.datasets.readers.parquet import parquet_table
from handful.datasets.readers.records import json_table, without_bookkeeping
from handful.datasets.readers.table import Table
from handful.datasets.readers.weka import arff_table
from handful.datasets.readers.workbooks import xlsx_table

TABLES: dict[str, Callable[[Path, bool | None], Table]] = {
    "csv": csv_table,
    "xlsx": xlsx_table,
    "json": json_table,
    "arff": arff_table,
    "parquet": parquet_table,
}


def _reader(format: str) -> Callable[..., Dataset]:
    def read_table(
        path: Path, header: bool | None = None, like: Dataset | None = None, **choices: Any
    ) -> Dataset:
        table = without_bookkeeping(TABLES[format](path, header))
        return table_dataset(table, Choices(**choices), like)

    return read_table


read_csv, read_xlsx, read_json, read_arff = map(_reader, ("csv", "xlsx", "json", "arff"))
