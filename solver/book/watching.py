"""Notices when a book's files are saved."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

_POLL_SECONDS = 0.25
_SOURCE_ENDINGS = (".toml", ".j2", ".csv", ".tsv", ".txt", ".dat", ".xlsx", ".xls", ".ods")

Snapshot = dict[Path, tuple[int, int]]


def snapshot(inputs: Iterable[Path]) -> Snapshot:
    """The inputs and the source files beside them, since a broken problem may be waiting for one of those."""
    files = set(inputs)
    for folder in {file.parent for file in files}:
        files.update(each for each in folder.glob("[!.~]*") if each.suffix.lower() in _SOURCE_ENDINGS)
    states: Snapshot = {}
    for file in files:
        with suppress(OSError):
            status = file.stat()
            states[file] = status.st_mtime_ns, status.st_size
    return states


def rebuild_on_save(build: Callable[[], str], inputs: list[Path], report: Callable[[str], None]) -> None:
    """Runs until interrupted. `build` adds the files that it reads to `inputs`, and says how it went."""
    while True:
        started, before = time.time_ns(), snapshot(inputs)
        outcome = build()
        inputs[:] = dict.fromkeys(inputs)
        # A file that the build first came upon counts as seen only if it was not saved meanwhile.
        ended = time.time_ns()
        seen = {
            file: state for file, state in snapshot(inputs).items() if not started < state[0] < ended
        } | before
        report(outcome)
        while snapshot(inputs) == seen:
            time.sleep(_POLL_SECONDS)
        # An editor may save in several moves.
        time.sleep(_POLL_SECONDS)
