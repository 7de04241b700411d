"""The output formats. The command line reads this before it loads the engine."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from solver.document.blocks import Document

DOCUMENT_FORMATS = ("markdown", "latex")
DOCUMENT_ENDINGS = {".md": "markdown", ".markdown": "markdown", ".qmd": "markdown", ".tex": "latex"}


@dataclass(frozen=True)
class Destination:
    fragment: bool = False
    """For the author to include in a document of their own."""
    picture_folder: str | None = None
    """Where pictures go, relative to the output. With None, a format that links to them omits them."""


@dataclass(frozen=True)
class Rendered:
    content: bytes
    files: Mapping[str, bytes] = field(default_factory=dict)
    """What the content links to, by path relative to it."""
    warnings: Sequence[str] = ()


def render(document: "Document", to: str, destination: Destination) -> Rendered:
    rendered: Rendered = import_module(f"solver.writers.{to}").render(document, destination)
    return rendered
