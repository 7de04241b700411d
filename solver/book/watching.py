"""Notices when a book's files are saved."""

import time
from collections.abc import Iterable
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


def wait_for_change(inputs: list[Path], before: Snapshot) -> None:
    while snapshot(inputs) == before:
        time.sleep(_POLL_SECONDS)
    # An editor may save in several moves.
    time.sleep(_POLL_SECONDS)
