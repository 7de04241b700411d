"""The columns behind a step's totals, with digits enough for each column to add up."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import cast

import sympy

from solver.algebra.evaluation import evaluate, is_column
from solver.algebra.expression import Expr, Total, height, subtrees
from solver.algebra.figures import Figure, as_typed, rounded
from solver.algebra.numbers import Rational, exact_places, round_half_away
from solver.problem.style import Style
from solver.working.known import Known

_MOST_ADDED_PLACES = 3
_FIRST_ROWS, _LAST_ROWS = 7, 3


@dataclass(frozen=True)
class WorkColumn:
    heading: Expr
    cells: Sequence[Figure]
    total: Figure | None


@dataclass(frozen=True)
class WorkTable:
    rows: Sequence[int]
    """The rows that are shown, counted from 0."""
    size: int
    columns: Sequence[WorkColumn]

    @property
    def is_abridged(self) -> bool:
        return len(self.rows) < self.size

    @property
    def is_rounded(self) -> bool:
        return not all(cell.is_exact for column in self.columns for cell in column.cells)


def work_table(results: Sequence[Known], data: Mapping[str, Sequence[Decimal]], style: Style) -> WorkTable:
    """One table for these totals and columns, which starts with the data as typed."""
    size = len(data["x"])
    rows = shown_rows(size, style.table_rows)
    totals = {
        known.expression.args[0]: known.figure for known in results if isinstance(known.expression, Total)
    }
    columns = [
        WorkColumn(
            sympy.Symbol(name), [as_typed(values[row]) for row in rows], totals.get(sympy.Symbol(name))
        )
        for name, values in data.items()
    ]
    data_places = max(cell.places or 0 for column in columns for cell in column.cells)
    for heading, values in _derived_columns(results, set(data)).items():
        cells = [values[row] for row in rows]
        name = heading.name if heading.is_Symbol else ""
        figures = _aligned(cells, _places(cells, name, style, data_places))
        if heading in totals and len(rows) == size:
            figures = _adding_up(figures, totals[heading])
        columns.append(WorkColumn(heading, figures, totals.get(heading)))
    return WorkTable(rows, size, columns)


def shown_rows(size: int, limit: int) -> list[int]:
    first = min(_FIRST_ROWS, limit - _LAST_ROWS)
    return [*range(size)] if size <= limit else [*range(first), *range(size - _LAST_ROWS, size)]


def _derived_columns(results: Sequence[Known], data: set[str]) -> dict[Expr, Sequence[Rational]]:
    found: dict[Expr, Sequence[Rational]] = {}
    for known in results:
        values = known.operand_values
        names = frozenset(name for name, operand in known.operands.items() if operand.is_column)
        for node in subtrees(known.expression):
            if node not in found and is_column(node, names) and not (node.is_Symbol and node.name in data):
                found[node] = cast(Sequence[Rational], evaluate(node, values))
    return dict(sorted(found.items(), key=lambda item: height(item[0])))


def _places(cells: Sequence[Rational], name: str, style: Style, data_places: int) -> int:
    """Products of the data are shown in full; anything longer is rounded as its largest entry would be."""
    usual = max(style.rounding.figure(max(map(abs, cells)), name).places or 0, 0)
    lengths = [exact_places(cell) for cell in cells]
    if None not in lengths and not style.rounding.singles_out(name):
        longest = max(length or 0 for length in lengths)
        if longest <= max(usual, 2 * data_places + 2):
            return longest
    return usual


def _aligned(cells: Sequence[Rational], places: int) -> list[Figure]:
    figures = []
    for cell in cells:
        figure = rounded(cell, places)
        while cell and not figure.shown:
            figure = figure.with_another_digit()
        figures.append(figure._replace(padded=True))
    return figures


def _adding_up(cells: list[Figure], total: Figure) -> list[Figure]:
    """The cells with the fewest more places that make them add up; as they are if a few will not do."""
    least = min(cell.places or 0 for cell in cells)
    for added in range(_MOST_ADDED_PLACES + 1):
        longer = _aligned([cell.value for cell in cells], least + added) if added else cells
        keyed_in = sum((cell.shown for cell in longer), Rational(0))
        if round_half_away(keyed_in, total.printed_places) == total.shown:
            return longer
    return cells
