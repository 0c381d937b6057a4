"""Progress goes to the logger `handful`, so it is silent unless the caller asks for it."""

import logging
from typing import Any

from tqdm import tqdm

logger = logging.getLogger("handful")


def progress(step: str) -> None:
    """Announce a step that may take a while."""
    logger.info("%s ...", step)


def progress_bar(title: str, **options: Any) -> tqdm:
    """Return a bar that shows on a terminal after three seconds, if progress is logged."""
    is_wanted = logger.isEnabledFor(logging.INFO)
    return tqdm(desc=title, delay=3, leave=False, disable=None if is_wanted else True, **options)
