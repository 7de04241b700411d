"""Refuses rows of totals and means, which would otherwise pass for data."""

import re
from collections.abc import Sequence
from decimal import Decimal, localcontext
from itertools import compress, islice

from solver.datafiles.grid import filled, quoted
from solver.datafiles.numbers import Numbers
from solver.datafiles.table import Table
from solver.errors import ProblemError
from solver.limits import MAX_DIGITS, MAX_EXPONENT

_TOTAL = r"(?:grand |sub-? ?)?tota(?:ls?|le|al|ux)|sums?|summe|suma|soma|somme|gesamt|insgesamt|[Σ∑]"
_MEAN = (
    r"means?|averages?|avg|median|mittelwert|moyenne|m[eé]dia|promedio|overall|s\.?d|st(?:d|dev|d\.? ?dev)"
)
_TOTAL_LABEL = re.compile(rf"\W*(?:{_TOTAL})\W*(?:\(.*\))?", re.IGNORECASE)
_SUMMARY_LABEL = re.compile(rf"\W*(?:{_TOTAL}|{_MEAN})\W*(?:\(.*\))?", re.IGNORECASE)
# Also names and words of other kinds, so these only count beneath a surer label.
_MINOR_LABEL = re.compile(r"min(?:imum)?|max(?:imum)?|count|n|range|var(?:iance)?", re.IGNORECASE)
# With fewer, honest data such as 1, 2, 3 ends in its own sum.
_FEWEST_TERMS = 3
_LAST_ROWS = 3


def refuse_labelled_summaries(table: Table) -> None:
    rows = table.body.rows
    for column in range(len(table.names)):
        if column not in table.numeric_columns:
            cells = table.cells(column)
            if label := next(filter(_TOTAL_LABEL.fullmatch, dict.fromkeys(cells)), None):
                raise _labelled(table, cells.index(label), label)
    for index in reversed(range(len(rows))):
        label = next(iter(filled(rows[index])), "")
        # A word that recurs is a category, such as the rating "Average".
        if _SUMMARY_LABEL.fullmatch(label) and not any(label in row for row in rows[:index]):
            raise _labelled(table, index, label)
        if not _MINOR_LABEL.fullmatch(label):
            break


def refuse_unlabelled_summaries(table: Table, columns: Sequence[Numbers]) -> None:
    count = len(table.body.rows)
    with localcontext(prec=2 * (MAX_DIGITS + MAX_EXPONENT)):
        for row in range(max(0, count - _LAST_ROWS), count):
            if all(_is_sum(*_split_at(column, row)) for column in columns):
                raise _unlabelled(table, row, "sums")
            if _is_set_apart(table, row) and all(_is_mean(*_split_at(column, row)) for column in columns):
                raise _unlabelled(table, row, "means")


def _split_at(column: Numbers, row: int) -> tuple[Sequence[Decimal], Decimal | None]:
    """The values above a row, and its own."""
    position = len(column.values) - sum(column.is_present[row:])
    return column.values[:position], column.values[position] if column.is_present[row] else None


def _is_sum(above: Sequence[Decimal], value: Decimal | None) -> bool:
    if not value or len(list(islice(compress(above, above), _FEWEST_TERMS))) < _FEWEST_TERMS:
        return False
    # A spreadsheet adds the values before it rounds them for display.
    slack = min(len(above) * _half_last_place(value), abs(value) / 1000) if value % 1 else 0
    return abs(sum(above) - value) <= slack


def _is_mean(above: Sequence[Decimal], value: Decimal | None) -> bool:
    if value is None or len(above) < _FEWEST_TERMS:
        return False
    return abs(sum(above, Decimal()) / len(above) - value) <= _half_last_place(value)


def _half_last_place(value: Decimal) -> Decimal:
    return Decimal(5).scaleb(int(value.as_tuple().exponent) - 1)


def _is_set_apart(table: Table, row: int) -> bool:
    """A point at the centre of the data is honest, unless it alone follows a gap or lacks a label."""
    body = table.body
    if row == 0 or body.follows_gap(row - 1):
        return False
    return body.follows_gap(row) or (not body.rows[row][0].strip() and bool(body.rows[row - 1][0].strip()))


def _labelled(table: Table, row: int, label: str) -> ProblemError:
    return ProblemError(
        f"{table.body.place(row)}: {quoted(label)} marks a summary, such as totals or means, not data. "
        f"Delete that {table.body.row_word}, or relabel it if it is data."
    )


def _unlabelled(table: Table, row: int, kind: str) -> ProblemError:
    word = table.body.row_word
    return ProblemError(
        f"{table.body.place(row)}: x and y equal the {kind} of the {word}s before, so this looks like a "
        f"summary. Delete it, or make it the first {word} if it is data."
    )
