"""A marking scheme: what is asked, what to accept, and what the classic mistakes give."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

from solver.assessment.reworking.derivation import Derivation, Route
from solver.assessment.reworking.intervals import Interval
from solver.assessment.texts import number_text

if TYPE_CHECKING:
    from solver.working.worksheet import Worksheet

PLACES_OF_A_P_VALUE = 3
DECISION = "decision"
DECISION_WORDS = {True: "reject", False: "do not reject"}


class Intermediate(NamedTuple):
    quantity: str
    shown: str


class Mistake(Struct, frozen=True):
    name: str
    title: str
    feedback: str
    value: float
    low: float
    high: float
    """`low` to `high` allows for rounding. In `Item.mistakes` it never overlaps the accepted range."""
    is_slight: bool

    @property
    def shown(self) -> str:
        return number_text(self.value)


class Test(Struct, frozen=True):
    """What a decision follows from. Positions are in the derivation."""

    reject: bool
    is_borderline: bool
    alpha: float
    statistic: int = -1
    p_value: int = -1
    """Each is -1 where the givens decide the test without it."""


class Item(Struct, frozen=True):
    """One thing to mark: a number, or the decision of a test."""

    column: str
    label: str
    part_index: int
    quantity: str
    """`DECISION` for a decision, whose value, low and high are 1 for "reject" and otherwise 0."""
    term: str
    """Plain text."""
    points: float
    value: float
    exact: str
    """The solution's value in full."""
    shown: str
    low: float
    high: float
    """`low` to `high` is the one range to accept where the digits typed cannot be looked at."""
    worked: Interval
    """What right hand working gives, before the result is rounded."""
    fewest_places: int
    """The answer may be rounded to this decimal place, or any later one."""
    position: int = -1
    at: str = ""
    """The x, where the part asks at several."""
    intermediates: Sequence[Intermediate] = ()
    mistakes: Sequence[Mistake] = ()
    near_mistakes: Sequence[Mistake] = ()
    """Those whose value right working could give too."""
    test: Test | None = None
    is_set_by_author: bool = False
    digits: int = 3
    carried_digits: int = 4
    follow_through: float = 1.0
    caution: str = ""


class Scheme(Struct, frozen=True):
    title: str
    items: Sequence[Item]
    derivation: Derivation
    changes: Mapping[str, Mapping[int, Route]]
    """The formulas that each mistake changes, by position in the derivation."""

    @property
    def points(self) -> float:
        return sum(item.points for item in self.items)

    @property
    def has_borderline_decision(self) -> bool:
        return any(item.test.is_borderline for item in self.items if item.test)


def marking_scheme(worksheet: "Worksheet") -> Scheme:
    from solver.assessment.schemes.drafting import draft

    return draft(worksheet)
