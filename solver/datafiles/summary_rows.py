"""Refuses rows of totals and means, which would otherwise pass for data."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal, localcontext
from itertools import islice

from msgspec import Struct

from solver.datafiles.grid import filled, quoted
from solver.datafiles.numbers import Numbers
from solver.datafiles.table import Table
from solver.errors import ProblemError
from solver.limits import MAX_DIGITS, MAX_EXPONENT

_TOTAL = r"(?:grand |sub-? ?)?tota(?:ls?|le|al|ux)|sums?|summe|suma|soma|somme|gesamt|insgesamt|[Σ∑]"
_MEAN = (
    r"means?|averages?|avg|median|mittelwert|moyenne|m[eé]dia|promedio|overall|s\.?d|st(?:d|dev|d\.? ?dev)"
)
_SURE_LABEL = re.compile(rf"\W*(?:{_TOTAL}|mean)\W*(?:\(.*\))?", re.IGNORECASE)
_SUMMARY_LABEL = re.compile(rf"\W*(?:{_TOTAL}|{_MEAN})\W*(?:\(.*\))?", re.IGNORECASE)
_MEAN_WORD = re.compile(rf"\b(?:{_MEAN}|all)\b", re.IGNORECASE)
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
            if label := next(filter(_SURE_LABEL.fullmatch, dict.fromkeys(cells)), None):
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
        endings = [_last_entries(column) for column in columns]
        for row, *entries in zip(range(max(0, count - _LAST_ROWS), count), *endings, strict=True):
            if all(entry and entry.is_sum() for entry in entries):
                raise _unlabelled(table, row, "sums")
            if _is_set_apart(table, row) and all(entry and entry.is_mean() for entry in entries):
                raise _unlabelled(table, row, "means")


class _Entry(Struct, frozen=True):
    """A value, with the sum and the count of those above it."""

    value: Decimal
    total: Decimal
    count: int

    def is_sum(self) -> bool:
        # A spreadsheet adds the values before it rounds them for display.
        slack = (
            min(self.count * _half_last_place(self.value), abs(self.value) / 1000) if self.value % 1 else 0
        )
        return bool(self.value) and abs(self.total - self.value) <= slack

    def is_mean(self) -> bool:
        return abs(self.total / self.count - self.value) <= _half_last_place(self.value)


def _last_entries(column: Numbers) -> Iterator[_Entry | None]:
    """None for a value that is missing, or has too few above it to be their summary."""
    last_rows = column.is_present[-_LAST_ROWS:]
    count = len(column.values) - sum(last_rows)
    total = Decimal(sum(islice(column.values.units, count))).scaleb(-column.values.places)
    for is_present in last_rows:
        if not is_present:
            yield None
            continue
        terms = islice(filter(None, islice(column.values.units, count)), _FEWEST_TERMS)
        yield _Entry(column.values[count], total, count) if len(list(terms)) == _FEWEST_TERMS else None
        total += column.values[count]
        count += 1


def _half_last_place(value: Decimal) -> Decimal:
    return Decimal(5).scaleb(int(value.as_tuple().exponent) - 1)


def _is_set_apart(table: Table, row: int) -> bool:
    """A point at the centre of the data is honest, unless its label or a gap sets it apart."""
    body = table.body
    if any(map(_MEAN_WORD.search, body.rows[row])):
        return True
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
