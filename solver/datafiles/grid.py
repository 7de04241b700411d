"""The cells of a file as text, with no meaning given to them yet."""

from collections.abc import Sequence
from itertools import compress
from typing import Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from solver.errors import ProblemError
from solver.limits import MAX_ROWS

Row = tuple[str, ...]
Item = TypeVar("Item")

SAMPLE_SIZE = 100
QUOTED_LENGTH = 60


class Grid(Struct, frozen=True):
    source: str
    rows: Sequence[Row]
    row_numbers: Sequence[int]
    """As the user's editor shows them."""
    separator: str | None = None
    """None for a workbook."""
    has_quotes: bool = False
    is_transposed: bool = False

    @property
    def row_word(self) -> str:
        return "column" if self.is_transposed else "row"

    @property
    def column_word(self) -> str:
        return "row" if self.is_transposed else "column"

    def place(self, row: int) -> str:
        return f"{self.source}, {self.row_word} {self.row_numbers[row]}"

    def between(self, start: int, stop: int) -> Self:
        return replace(self, rows=self.rows[start:stop], row_numbers=self.row_numbers[start:stop])

    def without_blank_rows(self) -> Self:
        contents = list(map(bool, map(str.strip, map("".join, self.rows))))
        if all(contents):
            return self
        return replace(
            self,
            rows=list(compress(self.rows, contents)),
            row_numbers=list(compress(self.row_numbers, contents)),
        )

    def follows_gap(self, row: int) -> bool:
        return row > 0 and self.row_numbers[row] - self.row_numbers[row - 1] > 1


def sample(items: Sequence[Item]) -> list[Item]:
    """The first items and a spread of the rest: enough to judge a layout by."""
    return [*items[:SAMPLE_SIZE], *items[SAMPLE_SIZE :: len(items) // SAMPLE_SIZE + 1]]


def filled(row: Sequence[str]) -> list[str]:
    return [cell for cell in map(str.strip, row) if cell]


def quoted(cell: str) -> str:
    """A cell as messages show it."""
    text = " ".join(cell.split())
    return f'"{text}"' if len(text) <= QUOTED_LENGTH else f'"{text[:QUOTED_LENGTH]}..."'


def check_row_count(count: int, source: str, *, allowance: int = 0) -> None:
    """`allowance` leaves room for a title and a header while they are still mixed with the data."""
    if count > MAX_ROWS + allowance:
        raise ProblemError(f"{source} has more than {MAX_ROWS:,} rows, which is the limit.")
