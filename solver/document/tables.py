"""Lays tables out, in several pieces where one would be too wide for the page."""

import re
from collections.abc import Sequence

from solver.document.blocks import Table
from solver.document.markup import spans
from solver.document.typesetting import Typesetter
from solver.working.tables import WorkTable

_WIDEST_TABLE = 80
_COLUMN_GAP = 2.3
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
    pieces = [[0]]
    for column in range(1, len(header)):
        if len(pieces[-1]) > 1 and sum(widths[each] for each in pieces[-1]) + widths[column] > _WIDEST_TABLE:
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


def _width(cell: str) -> int:
    return len(
        re.sub(r"\\(?:hat|bar|math[a-z]+|left|right|t(?=imes))|[${}^_ ]|(?<=\\\w)\w+", "", cell)
        if "$" in cell
        else cell
    )


def from_work_table(work: WorkTable, typesetter: Typesetter, total_label: str) -> list[Table]:
    header = ["$i$", *(f"${typesetter.latex(column.heading)}$" for column in work.columns)]
    body = []
    for position, row in enumerate(work.rows):
        if position and row != work.rows[position - 1] + 1:
            body.append([_ROWS_LEFT_OUT] * len(header))
        body.append([str(row + 1), *(typesetter.number(column.cells[position]) for column in work.columns)])
    totals = [typesetter.number(column.total) if column.total else "" for column in work.columns]
    return table(header, body, [total_label, *totals] if any(totals) else ())
