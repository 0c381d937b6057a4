"""What the plan tells the jobs that make a report. No measurement's key covers this file."""

from typing import Any, TypedDict

from handful.experiments.reporting.schema import Look
from handful.experiments.workflow.measurements import Cell


class Entry(TypedDict):
    """A cell, with what the tidy table says about it.

    Entries with a `choice` are the settings of one method, of which the table keeps the best.
    """

    cell: Cell
    choice: dict[str, Any]
    columns: dict[str, Any]
    classifier_titles: dict[str, str]


class Table(TypedDict):
    """`receipt` is the file in which to note the `state_of` the results that were gathered."""

    entries: list[Entry]
    details: str | None
    receipt: str
    key: str


class Section(TypedDict):
    """`has_results` is false if only the tables are at hand."""

    study: str
    tables: list[str]
    wrapped: dict[str, str]
    look: Look
    credits: list[str]
    has_results: bool
    key: str


class Report(TypedDict):
    """`retries` names, for each study and folder of results, the jobs that fill it."""

    run: str
    sections: list[Section]
    retries: dict[str, dict[str, list[str]]]
    config: dict[str, Any]
    resolved: dict[str, Any]
    users_files: list[str]
    users_data: list[str]
    key: str
