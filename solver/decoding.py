"""Bytes to text."""

import chardet

from solver.errors import ProblemError

# A table has too few letters to tell one code page from another, so only these compete.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


def decode_text(content: bytes, source: str) -> str:
    """The text of a file, without its byte-order mark. `source` names the file in messages."""
    encoding = chardet.detect(content, include_encodings=ENCODINGS, max_bytes=len(content) + 1)["encoding"]
    try:
        return content.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        raise ProblemError(
            f"{source} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8."
        ) from None
