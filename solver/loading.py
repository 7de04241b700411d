"""Reads a file's bytes, and turns bytes into text."""

from contextlib import suppress
from pathlib import Path

from solver.errors import ProblemError


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise ProblemError(f"{path} cannot be read: {getattr(error, 'strerror', error)}.") from None
    if len(content) > limit:
        raise ProblemError(f"{path} is larger than the limit of {limit // 1_000_000} MB.")
    return content


def read_text(path: Path, limit: int) -> str:
    return decode_text(read_bytes(path, limit), str(path))


def decode_text(content: bytes, source: str) -> str:
    """The text of a file, without its byte-order mark. `source` names the file in messages."""
    from ftfy import guess_bytes  # Slow to load, and a problem given in Python has no file.

    with suppress(UnicodeDecodeError):
        text, _ = guess_bytes(content)
        if "\0" not in text:
            return text.removeprefix("\ufeff")
    raise ProblemError(f"{source} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
