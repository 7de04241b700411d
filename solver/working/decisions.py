"""Decides a test from its values, and finds digits with which the printed comparison reads true."""

from typing import NamedTuple

from msgspec import Struct

from solver.algebra.figures import Figure, told_apart
from solver.algebra.numbers import Rational
from solver.working.known import Known


class Comparison(NamedTuple):
    left: Figure
    relation: str
    right: Figure


class Decision(Struct, frozen=True):
    reject: bool
    limit: Figure | None
    """The edge of the rejection region."""
    by_p_value: Comparison | None
    by_critical_value: Comparison | None
    """None when there is no critical value, or a rounded one falls on the wrong side of the statistic."""


def decide(
    statistic: Known, critical: Known | None, p_value: Known | None, alpha: Figure, tail: str
) -> Decision:
    reject = p_value is not None and p_value.number <= alpha.value
    limit = by_critical_value = None
    if critical:
        observed, limit = statistic.operand_figure, critical.operand_figure
        if tail == "less":
            limit = limit.negated()
        elif tail == "two-sided" and observed.value < 0:
            observed = observed.negated()
        beyond_or_at = ("<", r"\le") if tail == "less" else (">", r"\ge")
        comparison = _compared(observed, limit, if_equal=beyond_or_at[1])
        beyond = comparison.relation in beyond_or_at
        reject = reject if p_value else beyond
        by_critical_value = comparison if beyond == reject else None
    return Decision(
        reject,
        limit,
        _compared(p_value.figure, alpha, if_equal=r"\le") if p_value else None,
        by_critical_value,
    )


def _compared(left: Figure, right: Figure, if_equal: str) -> Comparison:
    # A critical value is held to 60 digits, so agreement to 50 is equality.
    if abs(left.value - right.value) <= abs(right.value) * Rational(1, 10**50):
        return Comparison(left, if_equal, right)
    left, right = told_apart(left, right)
    return Comparison(left, "<" if left.value < right.value else ">", right)
