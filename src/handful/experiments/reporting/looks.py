"""Applies the configuration's choice of methods, labels and colours to a tidy table."""

from itertools import cycle

import pandas as pd

from handful.core.errors import InputError
from handful.experiments.reporting.schema import Look
from handful.rendering.palette import USERS_COLOURS


def entries_of(methods: pd.Series) -> pd.Series:
    """Name each method's entry in the configuration, without any point of a sweep."""
    return methods.str.replace(r"\[.*", "", regex=True)


def absent_names(table: pd.DataFrame, look: Look) -> list[str]:
    """List what a redraw asks for, and the table does not hold."""
    held = {*entries_of(table.method), *entries_of(table.classifier), *table.dataset}
    listed = look.get("listed", {})
    asked = [name for lists in listed.values() for names in lists.values() for name in names]
    asked += [*listed, look.get("control", "")]
    return [name for name in dict.fromkeys(asked) if name and name not in held]


def dressed(table: pd.DataFrame, look: Look) -> pd.DataFrame:
    """Keep the listed rows, relabel them, and say how each method is to be drawn.

    It adds the columns `colour`, which is empty if any will do; `is_named`, for the methods that
    `figures` lists; `is_wanted`, for those that get a colour in any case; `hides_rest`; and
    `given_title`, from before any relabelling.
    """
    whole, table = table, _listed(table, look.get("listed", {}))
    if table.empty:
        raise InputError(
            f"A table has none of what is listed: {', '.join(absent_names(whole, look))}."
        )
    entries, usual, asked = (
        entries_of(table.method),
        look.get("usual_colours", {}),
        look.get("colours", {}),
    )
    if (control := look.get("control")) in set(entries):
        table["role"] = table.role.replace("control", "").mask(entries == control, "control")
    is_users = table.users_own.eq(True)
    of_users = dict(zip(entries[is_users].unique(), cycle(USERS_COLOURS), strict=False))
    by_title = table.title.str.removesuffix(" (wrapper)").map(usual)
    table["colour"] = (
        entries.map(usual | of_users | asked).astype(object).fillna(by_title).fillna("")
    )
    table["is_named"] = entries.isin(look.get("methods", []))
    table["is_wanted"] = entries.isin(asked) | (
        (is_users | (table.role == "control")) & ("methods" not in look)
    )
    table["hides_rest"] = look.get("rest") == "hidden"
    table["given_title"] = table.title
    return _labelled(table, look.get("labels", {}))


def _listed(table: pd.DataFrame, listed: dict[str, dict[str, list[str]]]) -> pd.DataFrame:
    is_kept = pd.Series(data=not listed, index=table.index)
    for dataset, lists in listed.items():
        own = (table.dataset == dataset) | (not dataset)
        for key, names in lists.items():
            if key == "classifiers":
                own &= entries_of(table.classifier).isin([*names, "own", ""])
            else:
                own &= (table.task != key) | entries_of(table.method).isin(names)
        is_kept |= own
    return table[is_kept].copy()


def _labelled(table: pd.DataFrame, labels: dict[str, str]) -> pd.DataFrame:
    for name, title in (("method", "title"), ("classifier", "classifier_title")):
        before = table[title]
        point = table[name].str.extract(r"\[(.*=.*)\]$", expand=False).map(" ({})".format, "ignore")
        relabelled = entries_of(table[name]).map(labels).astype("string")
        table[title] = (relabelled + point.astype("string").fillna("")).fillna(before).astype(str)
        if name == "classifier":
            table["chosen_for"] = table.chosen_for.replace(
                dict(zip(before, table[title], strict=True))
            )
        # Sections group by title, and must not take two methods for one.
        own = table[name].str.replace(r"\[for .*", "", regex=True)
        is_shared = own.groupby([table.dataset, table.task, table[title]]).transform("nunique") > 1
        table[title] = table[title].mask(is_shared, table[title] + " (" + own + ")")
    table["dataset_title"] = list(map(labels.get, table.dataset, table.dataset_title))
    is_shared = table.groupby("dataset_title").dataset.transform("nunique") > 1
    table.loc[is_shared, "dataset_title"] += " (" + table.dataset + ")"
    return table
