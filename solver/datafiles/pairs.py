"""The (x, y) pairs of a data file."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import chain, compress
from operator import and_, not_

from msgspec import Struct
from msgspec.structs import replace

from solver.algebra.typed import TypedNumbers
from solver.datafiles.cells import DecimalMark
from solver.datafiles.choosing import as_position, choose, listing, name_key
from solver.datafiles.grid import Grid
from solver.datafiles.labels import find_labels
from solver.datafiles.loading import read_grid
from solver.datafiles.numbers import Numbers, read_numbers
from solver.datafiles.sideways import upright
from solver.datafiles.summary_rows import (
    check_values_for_summaries,
    refuse_labelled_summaries,
    without_non_students,
)
from solver.datafiles.table import Table, find_table, headings_among
from solver.errors import ProblemError, how_to_set
from solver.missing import Code, Codes, code_warnings, left_out_warning

# Headings that say which variable they are. "Dose (x)" does, but in "Age (y)" the letter may mean years.
_ROLES = (
    re.compile(
        r"^\W*x(?:[i1ᵢ]?$|[\s_:=(\[,-](?!ray))|\(x\)|, ?x$"
        r"|^(?:independent|explanatory|predictor)(?: variable)?$",
        re.I,
    ),
    re.compile(r"^\W*y(?:[i1ᵢ]?$|[\s_:=(\[,-])|^(?:dependent|response|outcome)(?: variable)?$", re.I),
)


class FileColumn(Struct, frozen=True):
    values: TypedNumbers
    name: str | None
    """The header as typed, if there is one."""
    unit: str | None
    """A currency or percent sign that the cells share."""
    _numbers: Numbers

    def by_row(self) -> list[Decimal | None]:
        """With the incomplete rows in their places, and None for a missing value."""
        return list(self._numbers.by_row())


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
    missing: Code | Iterable[Code] = (),
    names: tuple[str, str] = ("", ""),
) -> DataPairs:
    """Columns are picked by name or by number from 1. `source` names the file in messages.

    `missing` has codes for a missing value. `names` are what the problem calls x and y, which find a
    column that was not picked.
    """
    choices = [choice for choice in (x, y) if choice is not None]
    headings = headings_among(choices)
    codes = Codes(missing)
    grid = read_grid(content, source, sheet=sheet, decimal=decimal, headings=headings)
    grid, coded_cells = _without_codes(grid, codes)
    grid = upright(grid, headings, picks_by_number=len(choices) > len(headings))
    table = find_table(grid, headings)
    x_column, y_column = columns = _pick_columns(table, (x, y), names)
    table = _noting_columns(table, (x, y), columns)
    labels = find_labels(table, columns)
    if (students := without_non_students(table, labels)) is not table:
        table, labels = students, find_labels(students, columns)
    refuse_labelled_summaries(table, labels)
    xs, ys = (read_numbers(table, column, decimal, codes) for column in columns)
    doubts = check_values_for_summaries(table, labels, [xs, ys])
    x_values, y_values = _paired_values(xs, ys), _paired_values(ys, xs)
    if not x_values:
        raise ProblemError(
            f"{grid.source}: no {table.body.row_word} has a number in both "
            f"{table.title(x_column)} and {table.title(y_column)}."
        )
    printed = filter(None, (table.names[x_column], table.names[y_column], xs.unit, ys.unit))
    unused = codes.unused_warnings([*coded_cells, *xs.codes, *ys.codes])
    return DataPairs(
        FileColumn(x_values, table.names[x_column], xs.unit, xs),
        FileColumn(y_values, table.names[y_column], ys.unit, ys),
        left_out=len(table.body.rows) - len(x_values),
        warnings=(
            *table.body.noting_encoding(printed).warnings,
            *xs.warnings,
            *ys.warnings,
            *doubts,
            *(f"{grid.source}: {remark}" for remark in unused),
            *_missing_value_warnings(table.body, xs, ys, x_values, y_values),
        ),
    )


def _without_codes(grid: Grid, codes: Codes) -> tuple[Grid, list[str]]:
    """Also gives the cells that were codes."""
    if not codes:
        return grid, []
    found = {cell: "NA" for cell in set(chain.from_iterable(grid.rows)) if cell.strip() and cell in codes}
    return replace(grid, rows=[tuple(map(found.get, row, row)) for row in grid.rows]), list(found)


def _missing_value_warnings(
    body: Grid, xs: Numbers, ys: Numbers, x: TypedNumbers, y: TypedNumbers
) -> list[str]:
    word, kept, remarks = body.row_word, body.row_numbers, []
    if len(x) < len(body.rows):
        is_complete = bytes(map(and_, xs.is_present, ys.is_present))
        remarks.append(left_out_warning(word, list(compress(kept, map(not_, is_complete)))))
        kept = list(compress(kept, is_complete))
    remarks += [*code_warnings("x", x, word, kept), *code_warnings("y", y, word, kept)]
    return [f"{body.source}: {remark}" for remark in remarks]


def _paired_values(own: Numbers, other: Numbers) -> TypedNumbers:
    if 0 not in other.is_present:
        return own.values
    return own.values.where(bytes(compress(other.is_present, own.is_present)))


def _pick_columns(table: Table, choices: Sequence[str | int | None], names: Sequence[str]) -> tuple[int, int]:
    source, word = table.body.source, table.body.column_word
    picked = [None if choice is None else choose(choice, table.names, word, source) for choice in choices]
    for variable, (name, role) in enumerate(zip(names, _ROLES, strict=True)):
        free = {
            column: heading for column, heading in enumerate(table.names) if heading and column not in picked
        }
        matches = [column for column, heading in free.items() if name_key(heading) == name_key(name)] or [
            column for column, heading in free.items() if role.search(heading)
        ]
        if picked[variable] is None and len(matches) == 1:
            picked[variable] = matches[0]
    # Beside named columns, one with no name holds row numbers.
    named = [column for column in table.numeric_columns if table.names[column]]
    spare = [
        column for column in (named if len(named) > 1 else table.numeric_columns) if column not in picked
    ]
    if None in picked and len(spare) != picked.count(None):
        table.body.refuse_unsaved_formulas()
        count = len(table.numeric_columns)
        raise ProblemError(
            f"{source} has {count} {word}{'' if count == 1 else 's'} of numbers, so it is not clear "
            f"which is x and which is y. Its {word}s are: {listing(table.names)}. "
            + _advice_on_columns("Choose them")
        )
    x_column, y_column = (spare.pop(0) if column is None else column for column in picked)
    if x_column == y_column:
        raise ProblemError(f"{source}: x and y are both {table.title(x_column)}. Pick two different {word}s.")
    return x_column, y_column


def _noting_columns(table: Table, choices: Sequence[str | int | None], columns: Sequence[int]) -> Table:
    """Says which columns were taken, unless the user or a header of just x and y left no choice."""
    is_as_asked = all(
        choice is not None and (bool(headings_among([choice])) or as_position(choice) == column + 1)
        for choice, column in zip(choices, columns, strict=True)
    )
    if is_as_asked or ([name_key(name or "") for name in table.names] == ["x", "y"] and columns == (0, 1)):
        return table
    x, y = map(table.title, columns)
    return replace(
        table, body=table.body.noting(f"x is {x} and y is {y}. {_advice_on_columns('Choose others')}")
    )


def _advice_on_columns(lead: str) -> str:
    return how_to_set("column", f"{lead} with column = ... under [x] and [y] (--x, --y).")
