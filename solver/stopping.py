"""Clears away what is half made when a signal ends the process."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
_cleanups: list[Callable[[], object]] = []


@contextmanager
def cleaning_up(cleanup: Callable[[], object]) -> Iterator[None]:
    """Like `finally`, but for a fatal signal too. A signal that the program handles itself is left to it."""
    is_main = threading.current_thread() is threading.main_thread()
    fatal = [each for each in ENDING_SIGNALS if is_main and signal.getsignal(each) == signal.SIG_DFL]
    _cleanups.append(cleanup)
    for number in fatal:
        signal.signal(number, _stop)
    try:
        yield
    finally:
        cleanup()
        _cleanups.remove(cleanup)
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)


def clear_away() -> None:
    """Runs every cleanup that is due, for a process that is about to end."""
    for cleanup in reversed(_cleanups):
        cleanup()


def _stop(number: int, _frame: object) -> None:
    """It raises nothing, since an exception within an import or a finalizer is printed or lost."""
    try:
        clear_away()
    finally:
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
        raise SystemExit(128 + number)  # A container's first process outlives its own signal.
