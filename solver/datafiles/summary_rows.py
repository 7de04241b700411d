"""Rows that would pass for data: totals, means and other statistics, and a gradebook's rows of no student."""

import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import compress, islice
from math import isqrt, prod
from operator import mul

from msgspec.structs import replace

from solver.datafiles.grid import filled, quoted
from solver.datafiles.numbers import Numbers
from solver.datafiles.table import Table
from solver.errors import ProblemError

_NO_STUDENT = (
    r"points possible|(?:possible|max(?:imum)?\.?) (?:points|marks)|out of|student, test|test student"
    r"|[^_]*+_previewuser"
)
_TOTAL = (
    r"(?:sub-? ?)?tota(?:ls?|le|al|ux)|sums?|summe|somme|gesamt|insgesamt|razem|итого|всего|合计|合計|[σ∑]"
)
_STATISTIC = (
    r"means?|averages?|avg|median|mittelwert|moyenne|promedio|среднее|平均|minimum|maximum|variance"
    r"|st(?:andard|d)?\.? ?(?:dev(?:iation)?|err(?:or)?)(?:\.[sp])?|std|standardabweichung|[eé]cart[- ]type"
    r"|count|sample size|correlation|slope|intercept|(?:lower|upper|first|third|1st|3rd) quartile|iqr|overall"
)
# These are also the names of people and places, so the row's values must bear them out.
_SHORT_WORD = (
    r"min|max|m[ií]nimo|m[aá]ximo|lowest|highest|range|n|s\.?d|s\.?e|sem|var|mode|m[eé]dia|suma|soma|all"
)
_QUALIFIER = r"grand|class|course|group|overall|sample|population|column|scores?|values?|grades?"
_ANY_WORD = re.compile(rf"\b(?:{_TOTAL}|{_STATISTIC}|{_SHORT_WORD})\b", re.IGNORECASE)
# Such a word is often a name or a rating, so only its own statistic counts against it.
_MEANINGS = {
    "min": "smallest values",
    "max": "largest values",
    "sd": "standard deviations",
    "average": "means",
}
_LAST_ROWS = 3
# With fewer, honest data such as 1, 2, 3 end in their own sum.
_FEWEST_TERMS = 3
_UNLIKELY = Fraction(1, 1000)
_ROOT_SCALE = 10**20


def _label(words: str) -> Callable[[str], object]:
    """Matches small letters only, which is twice as quick on a long column of names."""
    pattern = rf"\W*+(?:(?:{_QUALIFIER}) )?(?:{words})(?: (?:{_QUALIFIER}))?\W*(?:\(.*\))?"
    return re.compile(pattern).fullmatch


is_no_student = _label(_NO_STUDENT)
_is_total = _label(f"{_TOTAL}|mean")
_is_statistic = _label(f"{_TOTAL}|{_STATISTIC}")
_is_any_label = _label(f"{_NO_STUDENT}|{_TOTAL}|{_STATISTIC}|{_SHORT_WORD}")


def find_labels(table: Table, chosen: Sequence[int]) -> dict[int, str]:
    """By row, the labels that may mark something other than data."""
    labels: dict[int, str] = {}
    for column in reversed(range(-table.margin, len(table.names))):
        if column not in chosen and (column <= 0 or column not in table.numeric_columns):
            cells = table.cells(column)
            rows = compress(range(len(cells)), map(_is_any_label, map(str.lower, cells)))
            labels |= {row: cells[row].strip() for row in rows}
    return dict(sorted(labels.items()))


def without_non_students(table: Table, labels: dict[int, str]) -> Table:
    rows = [row for row, label in labels.items() if is_no_student(label.lower())]
    return replace(table, body=table.body.noting_passed_over(rows).without(rows)) if rows else table


def refuse_labelled_summaries(table: Table, labels: dict[int, str]) -> None:
    rows = table.body.rows
    for row, label in labels.items():
        if _is_total(label.lower()):
            raise _labelled(table, row, label)
    ending: dict[str, int] = {}
    for row in reversed(range(len(rows))):
        label = next(iter(filled(rows[row])), "")
        # A word that recurs is a category, such as the rating "Average".
        if not _is_any_label(label.lower()) or any(label in other for other in rows[:row]):
            break
        ending[label] = row
    sure = [label for label in ending if _is_statistic(label.lower())]
    if sure or len(ending) > 1:
        label = (sure or list(ending))[-1]
        raise _labelled(table, ending[label], label)


def check_values_for_summaries(table: Table, labels: dict[int, str], columns: Sequence[Numbers]) -> list[str]:
    """Refuses a row whose x and y are one statistic of the other rows, or warns if that may be chance."""
    body = table.body
    count = len(body.rows)
    first_of_each_label = {label: row for row, label in reversed(labels.items())}.values()
    totals = [sum(column.values.units) for column in columns]
    warnings = []
    for row in sorted({*range(count)[:1], *first_of_each_label, *range(max(0, count - _LAST_ROWS), count)}):
        if not all(column.is_present[row] for column in columns):
            continue
        entries = [_Entry(column, row, total) for column, total in zip(columns, totals, strict=True)]
        if min(entry.count for entry in entries) < 2:
            continue
        others = f"the {body.row_word}s {'before' if row else 'after'}"
        if kind := next(_sure_statistics(table, row, entries), None):
            raise ProblemError(
                f"{body.place(row)}: x and y equal the {kind} of {others}, so this looks like a summary. "
                f"Delete it, or make it the second {body.row_word} if it is data."
            )
        if row == count - 1 and (kind := _possible_statistic(entries)):
            warnings.append(
                f"{body.place(row)}: x and y equal the {kind} of {others}. "
                "It is used as data, so delete it if it is a summary."
            )
    return warnings


class _Entry:
    """A value beside those above it or, in the first row, those below. All are counts of one unit."""

    def __init__(self, column: Numbers, row: int, column_total: int) -> None:
        self._values = values = column.values
        index = column.is_present.count(1, 0, row)
        self.value = values.units[index]
        self._span = (0, index) if row else (1, len(values))
        self.count = len(range(*self._span))
        self.total = column_total - (sum(values.units[index:]) if row else self.value)
        self.step: Fraction = Fraction(10) ** (values.places - _places(values[index]))
        """The worth of its last digit."""

    @cached_property
    def others(self) -> list[int]:
        return self._values.units[slice(*self._span)]

    @property
    def mean(self) -> Fraction:
        return Fraction(self.total, self.count)

    @property
    def has_extra_places(self) -> bool:
        """As a calculated value has, beside measured ones."""
        last_digits = (each % 10 for each in islice(self._values.units, *self._span))
        return self.value % 10 != 0 and self._values.places > 0 and not any(last_digits)

    def has_terms(self, count: int) -> bool:
        return self.count - self.others.count(0) >= count

    def is_sum(self) -> bool:
        # A spreadsheet adds the values before it rounds them for display.
        is_whole = self.value % 10**self._values.places == 0
        slack = 0 if is_whole else min(self.count * self.step / 2, Fraction(abs(self.value), 1000))
        return bool(self.value) and abs(self.total - self.value) <= slack

    def rounds(self, statistic: Fraction | int) -> bool:
        return 2 * abs(Fraction(statistic) - self.value) <= self.step

    def statistics(self) -> Iterator[tuple[str, Fraction | int]]:
        ordered, count, one = sorted(self.others), self.count, 10**self._values.places
        yield "means", self.mean
        yield "smallest values", ordered[0]
        yield "largest values", ordered[-1]
        yield "ranges", ordered[-1] - ordered[0]
        yield "medians", Fraction(ordered[count // 2] + ordered[(count - 1) // 2], 2)
        yield "counts", count * one
        squares = sum(map(mul, ordered, ordered)) - self.total * self.mean
        for divisor in (count - 1, count):
            yield "variances", squares / divisor / one
            yield "standard deviations", _root(squares / divisor)
        yield "standard errors", _root(squares / (count - 1) / count)


def _sure_statistics(table: Table, row: int, entries: Sequence[_Entry]) -> Iterator[str]:
    words = [word.lower() for word in _ANY_WORD.findall(" ".join(table.body.rows[row]))]
    meanings = {_MEANINGS.get(word) for word in words}
    if all(entry.is_sum() and entry.has_terms(2 if None in meanings else _FEWEST_TERMS) for entry in entries):
        yield "sums"
    if words or (row and (_is_set_apart(table, row) or any(entry.has_extra_places for entry in entries))):
        for statistics in zip(*(entry.statistics() for entry in entries), strict=True):
            (kind, *_), values = zip(*statistics, strict=True)
            if (not words or meanings & {kind, None}) and all(map(_Entry.rounds, entries, values)):
                yield kind


def _possible_statistic(entries: Sequence[_Entry]) -> str | None:
    """What honest data can also end in: the sums of two rows, or a point at the centre."""
    # In 1, 2, 3 the last value is the sum of the others because they go up in steps.
    if all(entry.is_sum() and entry.others[-1] != 2 * entry.others[-2] for entry in entries):
        return "sums"
    if not all(entry.rounds(entry.mean) for entry in entries):
        return None
    chance = prod(entry.step / (max(entry.others) - min(entry.others) + entry.step) for entry in entries)
    return "means" if chance < _UNLIKELY or all(entry.value == entry.mean for entry in entries) else None


def _places(value: Decimal) -> int:
    return -int(value.as_tuple().exponent)


def _root(square: Fraction) -> Fraction:
    return Fraction(isqrt(int(square * _ROOT_SCALE**2)), _ROOT_SCALE)


def _is_set_apart(table: Table, row: int) -> bool:
    """By a gap above it, or by having no label where the row before has one."""
    body = table.body
    if body.follows_gap(row - 1):
        return False
    return body.follows_gap(row) or (not body.rows[row][0].strip() and bool(body.rows[row - 1][0].strip()))


def _labelled(table: Table, row: int, label: str) -> ProblemError:
    return ProblemError(
        f"{table.body.place(row)}: {quoted(label)} marks a summary, such as totals or means, not data. "
        f"Delete every such {table.body.row_word}, or relabel this one if it is data."
    )
