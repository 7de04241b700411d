"""The neutral document. Its only markup is the LaTeX of its maths."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias


class Span(NamedTuple):
    style: Literal["text", "maths", "emphasis", "strong"]
    content: str


Spans: TypeAlias = Sequence[Span]


@dataclass(frozen=True)
class Heading:
    level: int
    spans: Spans
    kind = "heading"


@dataclass(frozen=True)
class Paragraph:
    spans: Spans
    continues: bool = False
    """Whether it carries on the paragraph that a display or a table interrupted."""
    kind = "paragraph"


@dataclass(frozen=True)
class Bullets:
    items: Sequence[Spans]
    kind = "bullets"


class Row(NamedTuple):
    """A line of a display. `right` starts with the relation on which the lines are aligned."""

    left: str
    right: str
    is_tall: bool = False


@dataclass(frozen=True)
class Display:
    rows: Sequence[Row]
    kind = "display"


@dataclass(frozen=True)
class Table:
    header: Sequence[Spans]
    body: Sequence[Sequence[Spans]]
    footer: Sequence[Spans] = ()
    has_row_names: bool = False
    """Whether the first column holds words, and so is set flush left."""
    kind = "table"


Block: TypeAlias = Heading | Paragraph | Bullets | Display | Table
