"""Parses the command line. Nothing heavy is imported until a command runs."""

import atexit
import gc
import logging
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

import handful
from handful.core.errors import InputError
from handful.datasets.readers.formats import KNOWN_INPUTS
from handful.methods.models.table import MODELS

_OPTIONS = (
    *("per_class", "count", "within", "method", "test", "copy", "suggest", "labels"),
    *("share", "for_model", "include", "exclude", "target"),
    *("label", "group", "ignore", "keep", "header", "features", "model", "seed"),
    *("text", "category", "decimal", "day_first"),
)


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see --help)\n")


class _Progress(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        print(_as_flags(record.getMessage()), file=sys.stderr, flush=True)


def _as_flags(message: str) -> str:
    """Messages name options as Python does. Respell `label="none"` as --label none."""

    def as_flag(match: re.Match[str]) -> str:
        flag = match[1].replace("for_model", "for").replace("_", "-")
        value = {"True": "yes", "False": "no"}.get(match[2], match[2])
        return " ".join(filter(None, [f"--{flag}", value]))

    return re.sub(rf'`({"|".join(_OPTIONS)})(?:="?(\w+)"?)?`', as_flag, message)


def _yes_or_no(text: str) -> bool:
    if text not in ("yes", "no"):
        raise ArgumentTypeError(f"{text!r} is neither yes nor no")
    return text == "yes"


def _share(text: str) -> float:
    try:
        return float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is no share, such as 0.1 or 10%") from None


def _add_shared(command: ArgumentParser) -> None:
    add = command.add_argument
    add("input", type=Path, metavar="INPUT", help=KNOWN_INPUTS)
    add("--out", type=Path, required=True, metavar="DIR", help="the folder for the results")
    add("--label", metavar="COLUMN", help="the label's column, by name or number; or `none`")
    add("--ignore", metavar="COLUMN", action="append", help="a column that is no feature")
    add("--keep", metavar="COLUMN", action="append", help="a feature that is taken for an id")
    add("--text", metavar="COLUMN", action="append", help="a column that holds text")
    add("--category", metavar="COLUMN", action="append", help="a column that holds codes")
    add("--decimal", choices=["point", "comma"], help="the decimal mark, if both would fit")
    add("--day-first", type=_yes_or_no, metavar="yes|no", help="whether 01/02 is in February")
    add("--header", type=_yes_or_no, metavar="yes|no", help="whether a table has a header row")
    add("--features", metavar="NAME", help="embeddings, tfidf, pixels, hog, standardised, raw, ...")
    add("--model", metavar="NAME", help="take embeddings from this model name or folder")
    add("--seed", type=int, default=0, help="vary the random draws")


def _add_label_options(command: ArgumentParser) -> None:
    add, sheets = (
        command.add_argument,
        "a table of labels: by file name or id, or a report's decisions",
    )
    add("--labels", type=Path, metavar="FILE", action="append", help=sheets)
    add("--target", choices=["classes", "number"], help="what labels that are numbers mean")


def parser() -> ArgumentParser:
    top = _Parser(prog="handful", description="Find the few examples that can stand for a dataset.")
    top.add_argument("--version", action="version", version=f"handful {handful.__version__}")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    select = commands.add_parser("select", help="choose the few to keep, and see what that costs")
    _add_shared(select)
    size = select.add_mutually_exclusive_group().add_argument
    size("--per-class", type=int, metavar="K", help="keep K of each class")
    size("--count", type=int, metavar="K", help="keep K in all, shared by class size")
    size("--share", type=_share, metavar="S", help="keep this share: 0.1, or 10%%")
    size("--within", type=float, metavar="POINTS", help="keep the fewest that surely lose no more")
    add = select.add_argument
    models = f"the model that you will train: {', '.join(MODELS)}, or file.py:Name"
    add("--for", dest="for_model", metavar="MODEL", help=models)
    named = "an earlier selected.csv, a file of ids, or an id"
    add("--include", metavar="FILE", action="append", help=f"keep these: {named}")
    add("--exclude", metavar="FILE", action="append", help="leave these out; or saved decisions")
    _add_label_options(select)
    groups = "never hold out part of a group, such as a patient; for images, `folder` or a pattern"
    add("--group", metavar="COLUMN", help=groups)
    add("--test", type=Path, metavar="INPUT", help="measure accuracy on this")
    add(
        "--method", metavar="NAME", help="a selector: margin, dsmrs, kmedoids, ..., or file.py:Name"
    )
    add("--copy", action="store_true", help="also copy the chosen files, frames or rows")

    audit = commands.add_parser("audit", help="name wrong labels, duplicates, leaks and outliers")
    _add_shared(audit)
    _add_label_options(audit)
    audit.add_argument("--test", type=Path, metavar="INPUT", help="look for leaks into this")

    annotate = commands.add_parser("annotate", help="label a few samples, and spread the labels")
    _add_shared(annotate)
    add = annotate.add_argument
    add("--suggest", type=int, metavar="K", help="write a sheet of the K most worth labelling")
    add("--labels", type=Path, metavar="FILE", action="append", help="spread a filled-in sheet")

    init = commands.add_parser("init", help="write a commented configuration to start from")
    init.add_argument("folder", type=Path, nargs="?", default=Path(), metavar="DIR")
    init.add_argument("--paper", action="store_true", help="write the papers' run instead")
    commands.add_parser("run", help="run the workflow here; all arguments go to Snakemake")
    return top


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if arguments[:1] == ["run"]:
        import_module("handful.cli.run").run(arguments[1:])
    options = vars(parser().parse_args(arguments))
    command, logger = options.pop("command"), logging.getLogger("handful")
    logger.addHandler(handler := _Progress())
    logger.setLevel(logging.INFO)
    # Imports make many objects and no garbage, and looking for some takes a fifth of their time.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    try:
        getattr(import_module(f"handful.cli.{command}"), command)(**options)
    except (InputError, OSError) as error:
        sys.exit(f"handful: {_as_flags(' '.join(str(error).split()))}")
    except MemoryError:
        sys.exit("handful: Out of memory. Use a part of the input, or a machine with more.")
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        logger.removeHandler(handler)
        logger.setLevel(logging.NOTSET)
