"""A record of the files that we wrote into a folder, so that no other file there is ever replaced."""

from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

import msgspec


class _Record(msgspec.Struct):
    sha256: dict[str, str]
    """By path within the folder."""


def digest(content: bytes) -> str:
    """Git may change a file's line ends, and that is nobody's work."""
    return sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def digest_of(file: Path) -> str | None:
    """None for what we never write: a link, a folder or a device."""
    return digest(file.read_bytes()) if file.is_file() and not file.is_symlink() else None


def read_digests(record: Path) -> dict[str, str]:
    """A record that is absent or damaged vouches for no file."""
    try:
        return msgspec.json.decode(record.read_bytes(), type=_Record).sha256 if record.is_file() else {}
    except (msgspec.DecodeError, UnicodeDecodeError):
        return {}


def record_of(digests: Mapping[str, str]) -> bytes:
    return msgspec.json.format(msgspec.json.encode(_Record(dict(sorted(digests.items()))))) + b"\n"
