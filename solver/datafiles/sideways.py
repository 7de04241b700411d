"""Data laid out with a row for each variable, as textbooks print it."""

from collections.abc import Sequence

from msgspec.structs import replace

from solver.datafiles.cells import count_numbers, is_text, starts_like_number
from solver.datafiles.choosing import holds_names
from solver.datafiles.grid import SAMPLE_SIZE, Grid, Row, filled
from solver.datafiles.points import as_points
from solver.errors import ProblemError
from solver.missing import numbered

_FEWEST_VALUES = 3


def upright(grid: Grid, headings: Sequence[str], *, picks_by_number: bool) -> Grid:
    """The grid with a column for each variable."""
    if points := as_points(grid):
        return points
    if len(grid.rows) > SAMPLE_SIZE:
        return grid
    series = [index for index, row in enumerate(grid.rows) if count_numbers(row[:SAMPLE_SIZE]) > 1]
    if len(series) < 2:
        return grid
    start, stop = series[0], series[-1] + 1
    rows = grid.rows[start:stop]
    label_width = min(map(_count_label_cells, rows))
    labels = [" ".join(filled(row[:label_width])).rstrip(" :=") for row in rows]
    captions = [row for row in grid.rows[:start] if len(filled(row[label_width:])) >= _FEWEST_VALUES]
    if grid.separator == " ":
        captions = [row for row in captions if abs(len(row) - len(rows[0])) <= 1]
    if any(holds_names(row, headings) for row in grid.rows[: start + 1]):
        return grid
    is_two_lists = len(rows) == 2 and all(len(filled(row[label_width:])) >= _FEWEST_VALUES for row in rows)
    # Under a header, two rows may be two cases of many variables, and numbers then pick among those.
    is_plain = not captions or (all(labels) and not picks_by_number and not headings)
    if not holds_names(labels, headings) and not (is_two_lists and is_plain):
        return grid
    values = [row[label_width:] for row in rows]
    for index, row in enumerate(values):
        if len(row) != len(values[0]):
            raise ProblemError(
                f"{grid.place(start + index)} has {len(row)} values, but row {grid.row_numbers[start]} "
                f"has {len(values[0])}. Write NA for a missing value."
            )
    grid = grid.noting(
        f"the data run across, with a variable in each of {numbered('row', grid.row_numbers[start:stop])}."
    )
    grid = grid.noting_passed_over([*range(start), *range(stop, len(grid.rows))])
    turned = [tuple(labels), *zip(*values, strict=True)]
    numbers = range(label_width, label_width + len(turned))
    turned_grid = replace(grid, rows=turned, row_numbers=numbers, is_transposed=True)
    if captions and len(captions[-1]) == len(rows[0]):
        # Kept as a last column, so that a "Total" among them is seen.
        tags = ("", *captions[-1][label_width:])
        turned_grid = replace(turned_grid, rows=[(*row, tag) for row, tag in zip(turned, tags, strict=False)])
    return turned_grid.without_blank_rows()


def _count_label_cells(row: Row) -> int:
    is_label = (not cell.strip() or (is_text(cell) and not starts_like_number(cell)) for cell in row)
    return next((index for index, label in enumerate(is_label) if not label), len(row))
