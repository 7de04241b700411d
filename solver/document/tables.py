"""Lays tables out, in several pieces where one would be too wide for the page."""

import re
from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from solver.document.blocks import Table
from solver.document.markup import spans
from solver.document.typesetting import Typesetter
from solver.working.tables import WorkTable

_WIDEST_TABLE = 80
_COLUMN_GAP = 2.3
_NOT_PRINTED = re.compile(r"\\(?:hat|bar|math[a-z]+|left|right|t(?=imes))|[${}^_ ]|(?<=\\\w)\w+")
_ROWS_LEFT_OUT = r"$\vdots$"


def table(
    header: Sequence[str],
    body: Sequence[Sequence[str]],
    footer: Sequence[str] = (),
    has_row_names: bool = False,
) -> list[Table]:
    """Cells are in wording markup. The first column is repeated in every piece."""
    widths = [
        max(map(_width, column)) + _COLUMN_GAP for column in zip(header, *body, footer or header, strict=True)
    ]
    # Pieces of about equal width, so that the last is not left with a single column.
    count = ceil(sum(widths) / _WIDEST_TABLE)
    widest = (
        min(_WIDEST_TABLE, sum(widths[1:]) / count + widths[0] + max(widths) / 2)
        if count > 1
        else _WIDEST_TABLE
    )
    pieces = [[0]]
    for column in range(1, len(header)):
        if len(pieces[-1]) > 1 and sum(widths[each] for each in pieces[-1]) + widths[column] > widest:
            pieces.append([0])
        pieces[-1].append(column)
    return [
        Table(
            [spans(header[column]) for column in piece],
            [[spans(row[column]) for column in piece] for row in body],
            [spans(footer[column]) for column in piece]
            if footer and any(footer[each] for each in piece[1:])
            else (),
            has_row_names,
        )
        for piece in pieces
    ]


@lru_cache(maxsize=256)
def _width_of_maths(cell: str) -> int:
    return len(_NOT_PRINTED.sub("", cell))


def _width(cell: str) -> int:
    return _width_of_maths(cell) if "$" in cell else len(cell)


def from_work_table(work: WorkTable, typesetter: Typesetter, total_label: str) -> list[Table]:
    header = ["$i$", *(f"${typesetter.latex(column.heading)}$" for column in work.columns)]
    body = []
    for index, row in enumerate(work.rows):
        if index and work.positions[index] != work.positions[index - 1] + 1:
            body.append([_ROWS_LEFT_OUT] * len(header))
        cells = (
            typesetter.number(each.cells[index]) if row >= each.first_row else "" for each in work.columns
        )
        body.append([str(row + 1), *cells])
    totals = [typesetter.number(column.total) if column.total else "" for column in work.columns]
    return table(header, body, [total_label, *totals] if any(totals) else ())
