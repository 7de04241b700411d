"""The hidden names under which output is written until it is whole."""

import os
import platform
import re
import shutil
import time
from contextlib import suppress
from pathlib import Path
from zlib import crc32

_NAME = re.compile(r"\..*\.(?P<machine>\d+)-(?P<process>\d{1,9})-[0-9a-f]{8}\.solver-draft", re.DOTALL)
_SECONDS_UNTIL_ABANDONED = 24 * 60 * 60


def draft_beside(path: Path) -> Path:
    """A new name on the same disk, so that a rename puts it in place."""
    return path.with_name(f".{path.name[:50]}.{_machine()}-{os.getpid()}-{os.urandom(4).hex()}.solver-draft")


def remove_abandoned_drafts(folder: Path) -> None:
    """A process that is killed outright cannot remove its own."""
    for draft in folder.glob(".*.solver-draft"):
        with suppress(OSError):
            if not _is_abandoned(draft):
                continue
            if draft.is_dir():
                shutil.rmtree(draft)
            else:
                draft.unlink()


def _is_abandoned(draft: Path) -> bool:
    maker = _NAME.fullmatch(draft.name)
    if maker is None:
        return False
    # On Windows, asking after a process in this way would interrupt it.
    if maker["machine"] == _machine() and os.name == "posix":
        try:
            os.kill(int(maker["process"]), 0)
        except ProcessLookupError:
            return True
    # A rename sets ctime, so an old folder that has just been moved aside counts as new.
    return time.time() - draft.lstat().st_ctime > _SECONDS_UNTIL_ABANDONED


def _machine() -> str:
    """A shared folder may hold the draft of a process that runs elsewhere."""
    return str(crc32(os.fsencode(platform.node())))
