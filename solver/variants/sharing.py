"""Shares work between processes, where that is safe and worth their start."""

import multiprocessing
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_BATCH = 8
_LEAST_BATCHES_EACH = 2
_task: Callable[[Any], Any]


def shared_map(task: Callable[[Item], Result], items: Sequence[Item], workers: int) -> Iterator[Result]:
    """Like `map`. Only forking hands a loaded problem to a worker, and only Linux does that safely."""
    workers = min(workers, len(items) // (_BATCH * _LEAST_BATCHES_EACH))
    if workers < 2 or sys.platform != "linux" or threading.active_count() > 1:
        yield from map(task, items)
        return
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _start, (task,))
    try:
        yield from pool.map(_run, items, chunksize=_BATCH)
    finally:
        pool.shutdown(cancel_futures=True)


def _start(task: Callable[[Any], Any]) -> None:
    global _task
    _task = task
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent alone answers Ctrl+C.


def _run(item: Any) -> Any:
    return _task(item)
