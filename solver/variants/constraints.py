"""The [vary] table: what an author requires of every variant."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from msgspec import Struct

from solver.algebra.numbers import Rational, from_decimal
from solver.errors import ProblemError
from solver.limits import MAX_POINTS, MAX_SAMPLE_SIZE
from solver.problem.reading import Problem
from solver.problem.settings import Settings
from solver.problem.typed_numbers import read_decimal, read_figure

SIGNS = {"positive": 1, "negative": -1, "either": 0}
_KEYS = ("n", "x", "y", "at", "r", "sign", "significant", "tidy", "literal")


class Bounds(NamedTuple):
    low: Decimal
    high: Decimal

    def hold(self, value: Rational) -> bool:
        return from_decimal(self.low) <= value <= from_decimal(self.high)


class Constraints(Struct, frozen=True):
    table: Settings
    ranges: Mapping[str, Bounds]
    """For n, x, y, at and any given. That for r is of its size."""
    sign: int | None
    """0 for either; None for the original's."""
    significant: bool | None
    tidy: bool
    literal: frozenset[Rational]
    """Numbers in the author's wording that only happen to equal one that varies."""


def read_constraints(problem: Problem) -> Constraints:
    givens = [] if problem.sample.size else [name for name in problem.givens if name != "direction"]
    table = problem.layers[-1].table("vary").allow(dict.fromkeys((*_KEYS, *givens)))
    ranges = {}
    for name in ("n", "x", "y", "at", "r", *givens):
        if name in table:
            with table.blaming(name):
                ranges[name] = _bounds(table.list(name))
    word = table.choice("sign", SIGNS)
    sign = SIGNS[word] if word else None
    if "r" in ranges:
        ranges["r"], sign = _size_and_sign(ranges["r"], sign, table)
    if "n" in ranges:
        most = MAX_POINTS if problem.sample.size else MAX_SAMPLE_SIZE
        if not all(each == int(each) and 3 <= each <= most for each in ranges["n"]):
            raise table.error("n", f"this must be a whole number from 3 to {most:,}, or a range of them.")
    for name in ranges.keys() & {"x", "y"}:
        if not problem.sample.size:
            raise table.error(name, "there are no data. Give a given its range, as in mean_x = [40, 55].")
        if ranges[name].low == ranges[name].high:
            raise table.error(name, f"give two different ends, as in {name} = [5, 20].")
    with table.blaming("literal"):
        literal = frozenset(read_figure(each).value for each in table.list("literal"))
    return Constraints(table, ranges, sign, table.flag("significant"), bool(table.flag("tidy")), literal)


def _bounds(typed: list[Any]) -> Bounds:
    ends = [number for number in map(read_decimal, typed) if number is not None]
    if len(ends) != len(typed) or len(ends) not in (1, 2):
        raise ProblemError("give one number, or the two ends of a range, as in [5, 20].")
    if ends[0] > ends[-1]:
        raise ProblemError(f"give the lower end first, as in [{ends[-1]}, {ends[0]}].")
    return Bounds(ends[0], ends[-1])


def _size_and_sign(r: Bounds, sign: int | None, table: Settings) -> tuple[Bounds, int | None]:
    if r.low < -1 or r.high > 1:
        raise table.error("r", "a correlation lies between -1 and 1.")
    if r.low < 0 < r.high:
        raise table.error("r", 'give the size of r, as in r = [0.2, 0.6], and add sign = "either".')
    if r.low >= 0:
        return r, sign
    if sign not in (None, -1):
        raise table.error("sign", "this contradicts r, whose range is negative.")
    return Bounds(-r.high, -r.low), -1
