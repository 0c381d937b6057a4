"""The errors that are the user's to fix, and are shown without a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """A file, an option or a configuration cannot be used as it is."""


class NotApplicableError(InputError):
    """The method is sound, but cannot be used on this data.

    Handful raises it when a method would need too much memory. Raise it in your own method for data
    that it is not meant for: a study then records "not applicable" instead of a failure. It is a
    `ValueError`.

    Examples
    --------
    >>> try:
    ...     raise handful.NotApplicableError("This method needs two classes.")
    ... except ValueError as error:
    ...     print(error)
    This method needs two classes.
    """


class CircumstanceError(RuntimeError):
    """Something outside a method stopped it, so its failure is not worth storing."""


def unknown(kind: str, name: object, valid: Iterable[str]) -> InputError:
    """Describe a name that does not exist, with the nearest one that does."""
    by_folded = {option.casefold(): option for option in valid}
    nearest = get_close_matches(str(name).casefold(), by_folded, n=1, cutoff=0)
    hint = f" Did you mean {by_folded[nearest[0]]!r}?" if nearest else ""
    return InputError(f"There is no {kind} {name!r}.{hint}")
