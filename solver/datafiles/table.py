"""The table within a grid: its column names and its rows of data."""

from collections.abc import Sequence
from operator import itemgetter

from msgspec import Struct
from msgspec.structs import replace

from solver.datafiles.choosing import as_position
from solver.datafiles.grid import Grid, Row, check_row_count, filled, quoted, sample
from solver.datafiles.layout import Layout
from solver.errors import ProblemError

# Larger than this, a number given for a column is taken for a heading, such as a year.
_HIGHEST_POSITION = 999


class Table(Struct, frozen=True):
    body: Grid
    names: Sequence[str | None]
    numeric_columns: Sequence[int]
    margin: int
    """How many cells of a row come before column 1: blank ones, or R's row names."""

    def cells(self, column: int) -> list[str]:
        return list(map(itemgetter(self.margin + column), self.body.rows))

    def title(self, column: int) -> str:
        name = self.names[column]
        return f"{self.body.column_word} {quoted(name) if name else column + 1}"

    def place(self, row: int, column: int) -> str:
        return f"{self.body.place(row)}, {self.title(column)}"


def headings_among(choices: Sequence[str | int]) -> list[str]:
    """The choices of column that can only be names."""
    positions = map(as_position, choices)
    return [
        str(choice)
        for choice, position in zip(choices, positions, strict=True)
        if position is None or position > _HIGHEST_POSITION
    ]


def find_table(grid: Grid, headings: Sequence[str] = ()) -> Table:
    """`headings` are names that the header is expected to hold."""
    layout = Layout(grid)
    if not layout.numeric_columns:
        raise ProblemError(
            f"{grid.source} has no rows of numbers. Its last row is "
            f"{quoted((grid.separator or ' ').join(grid.rows[-1]))} (row {grid.row_numbers[-1]})."
        )
    header_index = layout.find_header(headings)
    body = grid.between(*layout.find_body(header_index))
    check_row_count(len(body.rows), grid.source)
    header = ("",) * layout.width if header_index is None else grid.rows[header_index]
    if header_index is not None and layout.lacks_row_name_cell(header):
        header, margin = ("", *header), 1
    else:
        margin = min(map(_count_leading_blanks, [header, *sample(body.rows)]))
    names = [" ".join(cell.split()) or None for cell in header[margin:]]
    numeric = [column - margin for column in layout.numeric_columns if margin <= column < len(header)]
    return Table(_squared(body, header, layout.numeric_columns[-1]), names, numeric, margin)


def _count_leading_blanks(row: Row) -> int:
    return next((index for index, cell in enumerate(row) if cell.strip()), len(row))


def _squared(body: Grid, header: Row, last_numeric_column: int) -> Grid:
    """Pads short rows, unless a cell too few or too many may have moved numbers to another column."""
    width = len(header)
    if set(map(len, body.rows)) <= {width}:
        return body
    named_width = width - _count_leading_blanks(header[::-1]) or width
    for index, row in enumerate(body.rows):
        if len(row) > width and filled(row[named_width:]):
            advice = "Put quotation marks round a cell that holds " + (
                "a space." if body.separator == " " else f'"{body.separator}".'
            )
        elif len(row) <= last_numeric_column and len(row) < width and width > 2:
            advice = "Write NA for a missing value."
        else:
            continue
        raise ProblemError(
            f"{body.place(index)}: {quoted((body.separator or ' ').join(row))} has {len(row)} "
            f"{'cell' if len(row) == 1 else 'cells'}, but the table has {width} columns. {advice}"
        )
    return replace(body, rows=[row + ("",) * (width - len(row)) for row in body.rows])
