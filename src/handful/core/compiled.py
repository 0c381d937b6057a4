"""Compiles a function with numba, whose cache on disk may be unwritable or damaged."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from numba import njit
from numba.core import event
from numba.core.caching import FunctionCache

from handful.core import clock


class _OffTheClock(event.Listener):
    """Compiling, or loading compiled code, would be charged to whichever fit came first."""

    def on_start(self, _: Any) -> None:
        clock.pause()

    def on_end(self, _: Any) -> None:
        clock.resume()


event.register("numba:compiler_lock", _OffTheClock())


class _ForgivingCache(FunctionCache):
    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # A cut-off pickle can raise nearly anything.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):  # It reads the index first, which may be beyond repair.
            super().save_overload(sig, data)


def compiled(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    """As `njit(cache=True)`, but a cache that fails only costs the time to compile again."""

    def decorate(function: Callable[..., Any]) -> Any:
        dispatcher = njit(**options)(function)
        with suppress(RuntimeError):  # No folder can be written.
            dispatcher._cache = _ForgivingCache(function)  # numba offers no other way in.
        return dispatcher

    return decorate
