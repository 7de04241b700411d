"""The table within a grid: its column names and its rows of data."""

import re
from collections.abc import Sequence
from operator import itemgetter

from msgspec import Struct
from msgspec.structs import replace

from solver.datafiles.cells import count_numbers, is_text
from solver.datafiles.choosing import as_position, holds_names
from solver.datafiles.grid import SAMPLE_SIZE, Grid, Row, check_row_count, filled, quoted, sample
from solver.datafiles.layout import Layout
from solver.errors import ProblemError

# Larger than this, a number given for a column is taken for a heading, such as a year.
_HIGHEST_POSITION = 999
_CUT_SHORT = re.compile(
    r"(?:omitt\w+|truncated|showing (?:top|first)) [\d,]+ rows?\b"
    r"|\d (?:more rows?|rows? (?:omitted|not shown))\b"
    r"|^(?:(?:\.{2,}+|[…⋮]|---)[\s,;|]*+)++$",
    re.IGNORECASE,
)
_STATED_ROWS = re.compile(
    r"(?:\[|tibble: |\d of |^(?=\d+×))(\d[\d,]{0,12})(?: rows| entries| ?[×x] ?\d)", re.IGNORECASE
)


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
        grid.refuse_unsaved_formulas()
        raise ProblemError(
            f"{grid.source} has no rows of numbers. Its last row is "
            f"{quoted(grid.text(-1))} (row {grid.row_numbers[-1]})."
        )
    header_index = layout.find_header(headings)
    start, stop = layout.find_body(header_index)
    check_row_count(stop - start, grid.source)
    _refuse_cut_short(grid, stop - start)
    _refuse_second_table(grid, layout, start, stop)
    passed_over = [row for row in (*range(start), *range(stop, len(grid.rows))) if row != header_index]
    body = (
        _noting_header(grid, header_index, start, headings)
        .noting_passed_over(passed_over)
        .between(start, stop)
    )
    header = ("",) * layout.width if header_index is None else grid.rows[header_index]
    if header_index is not None and layout.lacks_row_name_cell(header):
        header, margin = ("", *header), 1
        body = body.noting("the header is one cell short, so each row's first cell is taken for its name.")
    else:
        margin = min(map(_count_leading_blanks, [header, *sample(body.rows)]))
    named_width = len(header) - _count_leading_blanks(header[::-1])
    if 0 < named_width < layout.width and layout.may_end_a_number(named_width):
        header = header[:named_width]
    names = [" ".join(cell.split()) or None for cell in header[margin:]]
    numeric = [column - margin for column in layout.numeric_columns if margin <= column < len(header)]
    return Table(_squared(body, header, layout.numeric_columns[-1]), names, numeric, margin)


def _noting_header(grid: Grid, header: int | None, start: int, headings: Sequence[str]) -> Grid:
    word = grid.row_word
    if header is None:
        return grid.noting(f"no header was found, so the data begin in {word} {grid.row_numbers[start]}.")
    found = f"{word} {grid.row_numbers[header]} is taken for the header"
    if count_numbers(grid.rows[header]) > 1 and not holds_names(grid.rows[header], headings):
        return grid.noting(f"{found}, though it holds numbers. If they are data, add a header.")
    return grid.noting(f"{found}.") if header else grid


def _refuse_cut_short(grid: Grid, count: int) -> None:
    """A program's printout of a few rows must not pass for the whole data set."""
    rows = range(len(grid.rows))
    for row in (*rows[:SAMPLE_SIZE], *rows[SAMPLE_SIZE:][-SAMPLE_SIZE:]):
        text = grid.text(row).strip()
        stated = _STATED_ROWS.search(text)
        if _CUT_SHORT.search(text) or (stated and int(stated[1].replace(",", "")) > count):
            raise ProblemError(
                f"{grid.place(row)}: {quoted(text)} shows that some rows were not printed. Save the whole "
                "table as CSV, or delete this row to use only those shown."
            )


def _refuse_second_table(grid: Grid, layout: Layout, start: int, stop: int) -> None:
    for index in range(start + 1, min(stop - 1, start + SAMPLE_SIZE)):
        row = grid.rows[index]
        is_words = not count_numbers(row) and any(map(is_text, row[layout.numeric_columns[0] :] or row))
        is_heading = row in grid.rows[:start] or (is_words and grid.follows_gap(index))
        if is_heading and is_words and count_numbers(grid.rows[index + 1]):
            raise ProblemError(
                f"{grid.place(index)}: {quoted(grid.text(index))} stands between {grid.row_word}s of "
                "numbers, so the file seems to hold more than one table. Keep just one, under one header."
            )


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
        elif len(row) == 1 and count_numbers(re.split(r"[\s,;]", row[0])) > 1:
            advice = "Separate its numbers as in the other rows."
        elif len(row) <= last_numeric_column and len(row) < width and width > 2:
            advice = "Write NA for a missing value."
        else:
            continue
        raise ProblemError(
            f"{body.place(index)}: {quoted(body.text(index))} has {len(row)} "
            f"{'cell' if len(row) == 1 else 'cells'}, but the table has {width} columns. {advice}"
        )
    return replace(body, rows=[row + ("",) * (width - len(row)) for row in body.rows])
