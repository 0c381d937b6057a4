"""How each method of a figure is drawn: a few in colours of their own, and the rest in grey."""

from collections.abc import Sequence
from itertools import chain, cycle
from typing import Any

import pandas as pd

from handful.rendering.palette import COLOURS, GREY, USERS_COLOURS
from handful.rendering.style import MARKERS, Style

_FEW = 4
# First those that the catalogue gives to no method.
_SPARE_FIRST = tuple(COLOURS[n] for n in (2, 6, 1, 3, 4, 5, 0))
_MARKERS = (*MARKERS, "d", "1", "2", "+", "3", "4")
_MOST_GREYS_NAMED = 3
_BY_ROLE: dict[str, Style] = {
    "ceiling": {"color": "black", "linestyle": ":", "marker": "", "linewidth": 1.1},
    "chance": {"color": "0.3", "linestyle": "--", "marker": "x", "linewidth": 1},
    # Hollow, since it was not measured here.
    "published": {"color": "black", "linestyle": ":", "linewidth": 0.7, "markerfacecolor": "white"},
}


def styles_of(rows: pd.DataFrame, *, keep_all: bool = False) -> dict[str, Style]:
    """Return a style for each title. Unless `keep_all`, the grey ones may be hidden."""
    methods = rows.drop_duplicates("title").set_index("title")
    coloured = _coloured(methods[~methods.role.isin(_BY_ROLE)])
    stock = _SPARE_FIRST if (coloured.colour != "").any() else COLOURS
    colours = _distinct(coloured.colour, [*stock, *USERS_COLOURS], coloured.is_wanted)
    in_turn = pd.concat([coloured, methods.drop(coloured.index)])
    marked = in_turn[~in_turn.role.isin(["ceiling", "chance"])]
    markers = _distinct(marked["style"].map(lambda n: MARKERS[int(n) % len(MARKERS)]), _MARKERS)
    styles = {}
    for title, method in methods.iterrows():
        style: Style = {"marker": markers.get(title), "linestyle": "-"}
        if method.role in _BY_ROLE:
            asked = {"color": method.colour} if method.is_wanted and method.colour else {}
            styles[title] = style | _BY_ROLE[method.role] | asked
        elif title in colours:
            is_control = method.role == "control"
            weight = {"linewidth": 1.6 if is_control else 1.1, "zorder": 4 if is_control else 3}
            styles[title] = style | weight | {"color": colours[title]}
        elif keep_all or not method.hides_rest:
            styles[title] = style | {"color": GREY, "linewidth": 0.7, "zorder": 1.8}
    return styles


def grouped(styles: dict[str, Style]) -> tuple[dict[str, Style], list[tuple[str, Style]]]:
    """Let many grey methods share one look. Return the styles, and the entries of a legend."""
    greys = [title for title, style in styles.items() if style["color"] == GREY]
    if len(greys) <= _MOST_GREYS_NAMED:
        return styles, list(styles.items())
    plain = styles[greys[0]] | {"marker": "."}
    entries = [(title, style) for title, style in styles.items() if title not in greys]
    return styles | dict.fromkeys(greys, plain), [*entries, (f"{len(greys)} others", plain)]


def _coloured(methods: pd.DataFrame) -> pd.DataFrame:
    """Those that the configuration names. If it names none of these, the first few."""
    if methods.is_named.any():
        chosen = methods[methods.is_named | methods.is_wanted]
    else:
        room = len(methods) if len(methods) <= _FEW + 1 else _FEW - methods.is_wanted.sum()
        chosen = methods[methods.is_wanted | ((~methods.is_wanted).cumsum() <= room)]
    return chosen.sort_values("is_wanted", ascending=False, kind="stable")


def _distinct(wishes: pd.Series, stock: Sequence[str], is_firm: Any = False) -> dict[Any, str]:
    """Grant each wish that is firm, or that no earlier one made. The others take from the stock."""
    granted = wishes[(wishes != "") & (is_firm | ~wishes.duplicated())].to_dict()
    spare = chain([item for item in stock if item not in granted.values()], cycle(stock))
    return {title: granted.get(title) or next(spare) for title in wishes.index}
