"""The (x, y) pairs of a data file."""

from itertools import compress

from msgspec import Struct

from solver.algebra.typed import TypedNumbers
from solver.datafiles.cells import DecimalMark
from solver.datafiles.choosing import choose, listing
from solver.datafiles.loading import read_grid
from solver.datafiles.numbers import Numbers, read_numbers
from solver.datafiles.sideways import upright
from solver.datafiles.summary_rows import refuse_labelled_summaries, refuse_unlabelled_summaries
from solver.datafiles.table import Table, find_table, headings_among
from solver.errors import ProblemError


class FileColumn(Struct, frozen=True):
    values: TypedNumbers
    name: str | None
    """The header as typed, if there is one."""
    unit: str | None
    """A currency or percent sign that the cells share."""


class DataPairs(Struct, frozen=True):
    x: FileColumn
    y: FileColumn
    left_out: int
    """Rows dropped for a missing x or y. Blank rows do not count."""
    warnings: tuple[str, ...] = ()
    """A line for each choice that was made in reading the file."""


def read_pairs(
    content: bytes,
    source: str,
    *,
    x: str | int | None,
    y: str | int | None,
    sheet: str | int | None = None,
    decimal: DecimalMark | None = None,
) -> DataPairs:
    """Columns are picked by name or by number from 1. `source` names the file in messages."""
    choices = [choice for choice in (x, y) if choice is not None]
    headings = headings_among(choices)
    grid = read_grid(content, source, sheet=sheet, decimal=decimal, headings=headings)
    table = find_table(upright(grid, headings, picks_by_number=len(choices) > len(headings)), headings)
    x_column, y_column = _pick_columns(table, x, y)
    refuse_labelled_summaries(table)
    xs, ys = read_numbers(table, x_column, decimal), read_numbers(table, y_column, decimal)
    refuse_unlabelled_summaries(table, [xs, ys])
    x_values, y_values = _paired_values(xs, ys), _paired_values(ys, xs)
    if not x_values:
        raise ProblemError(
            f"{grid.source}: no {table.body.row_word} has a number in both "
            f"{table.title(x_column)} and {table.title(y_column)}."
        )
    return DataPairs(
        FileColumn(x_values, table.names[x_column], xs.unit),
        FileColumn(y_values, table.names[y_column], ys.unit),
        left_out=len(table.body.rows) - len(x_values),
    )


def _paired_values(own: Numbers, other: Numbers) -> TypedNumbers:
    return own.values.where(bytes(compress(other.is_present, own.is_present)))


def _pick_columns(table: Table, x: str | int | None, y: str | int | None) -> tuple[int, int]:
    source, word = table.body.source, table.body.column_word
    picked = [None if choice is None else choose(choice, table.names, word, source) for choice in (x, y)]
    # Beside named columns, one with no name holds row numbers.
    named = [column for column in table.numeric_columns if table.names[column]]
    spare = [
        column for column in (named if len(named) > 1 else table.numeric_columns) if column not in picked
    ]
    if None in picked and len(spare) != picked.count(None):
        count = len(table.numeric_columns)
        raise ProblemError(
            f"{source} has {count} {word}{'' if count == 1 else 's'} of numbers, so say which is x and which "
            f"is y: column = ... under [x] and [y] (--x, --y). Its {word}s are: {listing(table.names)}."
        )
    x_column, y_column = (spare.pop(0) if column is None else column for column in picked)
    if x_column == y_column:
        raise ProblemError(f"{source}: x and y are both {table.title(x_column)}. Pick two different {word}s.")
    return x_column, y_column
