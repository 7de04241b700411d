"""What a catalogue entry consists of."""

import re
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from solver.algebra.expression import Expr, Signed, Total
from solver.algebra.numbers import Rational
from solver.algebra.parsing import ARITHMETIC_FUNCTIONS, FunctionTable, parse
from solver.formulas import distributions

FUNCTIONS: FunctionTable = {
    **ARITHMETIC_FUNCTIONS,
    "total": (Total, 1),
    "signed": (Signed, 2),
    "t_beyond": (distributions.TBeyond, 2),
    "t_above": (distributions.TAbove, 2),
    "t_below": (distributions.TBelow, 2),
    "t_critical": (distributions.TCritical, 2),
    "f_above": (distributions.FAbove, 3),
    "f_critical": (distributions.FCritical, 3),
}

# What a route costs the planner. A teacher reads a column total off the table, works a formula
# forwards, and runs one backwards only when nothing else will do.
TALLY, FORWARD, ROUNDABOUT, BACKWARD = 0.1, 1.0, 3.0, 6.0

WITH_INTERCEPT = ("line",)
THROUGH_ORIGIN = ("origin",)
EVERY_MODEL = (*WITH_INTERCEPT, *THROUGH_ORIGIN)


class Range(Enum):
    """The values that a quantity can take. Each member's text completes "it must be ..."."""

    ANY = "a number"
    NOT_NEGATIVE = "0 or more"
    COUNT = "a whole number, 0 or more"
    SHARE = "between 0 and 1"
    PROBABILITY = "above 0 and at most 1"
    CORRELATION = "between -1 and 1"

    def holds(self, value: Rational) -> bool:
        if self is Range.ANY:
            return True
        if self is Range.CORRELATION:
            return -1 <= value <= 1
        if self is Range.PROBABILITY:
            return 0 < value <= 1
        return value >= 0 and (value <= 1 or self is not Range.SHARE)

    @property
    def stops_at_one(self) -> bool:
        return self in (Range.SHARE, Range.PROBABILITY, Range.CORRELATION)


class Role(Enum):
    RESULT = "worked in a step, and referred to by later parts"
    SUMMARY = "worked in a step; routine enough to be used later without remark"
    COLUMN = "has a value in every row of the data"
    HIDDEN = "steers a formula and is never shown"


@dataclass(frozen=True)
class Quantity:
    name: str
    range: Range = Range.ANY
    role: Role = Role.RESULT
    options: tuple[str, ...] = ()
    """The options of an ask that its value depends on."""
    blocked_by: tuple[str, ...] = ()
    """The obstacles that leave it undefined, the most basic first."""
    exact_within: int = 0
    """On the way to an answer, it is shown in full if this many places do that."""
    group: str = ""
    """Neighbouring steps of one group share a sentence."""

    @property
    def is_count(self) -> bool:
        return self.range is Range.COUNT


@dataclass(frozen=True, eq=False)
class Formula:
    target: str
    route: str
    text: str
    cost: float = FORWARD
    models: tuple[str, ...] = WITH_INTERCEPT
    when: str = ""
    """A circumstance of the ask that it needs, such as "less" or "null is 0"."""
    table: str = ""
    """For a column total: the table that shows the column."""
    after: tuple[str, ...] = ()
    """Quantities to work first, though the formula does not use them."""
    opening: str = ""
    """The same formula as it is usually stated, printed before this form of it."""
    looked_up: bool = False
    """Read from a distribution's table, so it has no symbolic line."""

    @property
    def uses_distribution(self) -> bool:
        return self.route == "distribution"

    @cached_property
    def expression(self) -> Expr:
        return parse(self.text, FUNCTIONS)

    @cached_property
    def opening_expression(self) -> Expr | None:
        return parse(self.opening, FUNCTIONS) if self.opening else None

    @cached_property
    def inputs(self) -> tuple[str, ...]:
        # Read from the text, so that planning builds only the few expressions that it picks.
        names = re.findall(r"\b[^\W\d]\w*\b(?!\s*\()", self.text)
        return tuple(dict.fromkeys([*self.after, *names]))


@dataclass(frozen=True)
class Obstacle:
    """A state of the data that leaves some quantities undefined."""

    name: str
    reason: str
    """A clause that follows "because". <x> and <y> stand for the variables."""
    signs: tuple[tuple[str, int], ...]
    """It holds when any of these quantities has this value."""
    explains: bool = False
    """The problem is still valid: the solution says why there is no value, and goes on."""


@dataclass(frozen=True)
class Topic:
    name: str
    answers: tuple[str, ...]
    first: tuple[str, ...] = ()
    """Worked before the answers, where the givens allow."""
    check: tuple[str, str] | None = None
    """A quantity and a route to it, shown as a check if that takes no further work."""
    models: tuple[str, ...] = EVERY_MODEL
    test: "Test | None" = None
    needs_for_standard: tuple[str, ...] = ()
    """The standard analysis includes the topic only when these can be found too."""


@dataclass(frozen=True)
class Test:
    statistic: str
    critical: str
    p_value: str
    has_null: bool = False
    """Whether the ask's `null` applies, rather than zero."""
    has_direction: bool = True
    """False for a test, like F, that always rejects in the upper tail."""
