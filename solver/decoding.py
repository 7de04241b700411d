"""Bytes to text."""

from contextlib import suppress

from ftfy import guess_bytes

from solver.errors import ProblemError


def decode_text(content: bytes, source: str) -> str:
    """The text of a file, without its byte-order mark. `source` names the file in messages."""
    with suppress(UnicodeDecodeError):
        text, _ = guess_bytes(content)
        if "\0" not in text:
            return text.removeprefix("\ufeff")
    raise ProblemError(f"{source} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
