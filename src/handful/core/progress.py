"""Progress goes to the logger `handful`, so it is silent unless the caller asks for it."""

import logging
from collections.abc import Iterable
from typing import Any, TypeVar

from tqdm import tqdm

Item = TypeVar("Item")
logger = logging.getLogger("handful")
_PATIENCE = 3
_BAR = "{l_bar}{bar}| {remaining} left"


def progress(step: str) -> None:
    """Announce a step that may take a while."""
    logger.info("%s ...", step)


def progress_bar(title: str, **options: Any) -> tqdm:
    """Return a bar that shows on a terminal after three seconds, if progress is logged."""
    is_wanted = logger.isEnabledFor(logging.INFO)
    return tqdm(
        desc=title, delay=_PATIENCE, leave=False, disable=None if is_wanted else True, **options
    )


def tracked(items: Iterable[Item], title: str | None, total: int | None = None) -> Iterable[Item]:
    """Pass items through such a bar, which gives the time left."""
    if title and logger.isEnabledFor(logging.INFO):
        return progress_bar(title, iterable=items, total=total, bar_format=_BAR)
    return items
