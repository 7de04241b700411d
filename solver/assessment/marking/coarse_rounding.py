"""The coarse habits of rounding that can account for an answer outside its range, digit for digit."""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from solver.assessment.reworking.by_hand import EXACT, Habit, Rerun, carried
from solver.assessment.reworking.derivation import Derivation, Route
from solver.assessment.reworking.floating import first_place, half_unit, places_for_digits, rounded_to
from solver.assessment.schemes.ranges import FEWEST_GIVEN
from solver.assessment.schemes.scheme import Item
from solver.assessment.typed_answers import Reading

_WITH_A_TABLE = Habit(uses_table=True)
_PRECISIONS = (
    *(Habit(places=places) for places in (2, 3, 4)),
    *(Habit(digits=digits) for digits in (3, 4)),
)
_ROUGHER = (*_PRECISIONS, Habit(places=1))
_UNALIKE = "unalike"
_COEFFICIENTS = ("slope", "intercept")


class Account(NamedTuple):
    """How an answer came about: the name of a sentence of feedback, and what that sentence says."""

    sentence: str
    detail: str = ""
    habit: Habit = EXACT
    routes: Mapping[int, Route] | None = None
    taken: Mapping[int, float] | None = None
    """The working, which would show in the paper's other answers too."""

    @property
    def is_plain(self) -> bool:
        """There are few such workings, so a short figure seldom meets one by chance."""
        is_mixed = self.habit.rounds and bool(self.taken)
        return not (self.routes or self.habit.within_formulas or is_mixed or self.detail == _UNALIKE)


def last_place(reading: Reading) -> int:
    """The zeros of 430 may only hold its place, but 40 is taken to be as precise as it looks."""
    return reading.places if abs(reading.value) >= 10 ** (1 - reading.places) else max(reading.places, 0)


def digits_in(reading: Reading) -> int:
    return first_place(reading.value) + 1 + last_place(reading) if reading.value else 0


def slack_of(reading: Reading) -> float:
    """How far it may be from the value that was worked. Nobody is taken to have worked to under 3 digits."""
    return half_unit(max(last_place(reading), places_for_digits(reading.value, FEWEST_GIVEN)))


def is_rounding_of(value: float, reading: Reading) -> bool:
    return abs(rounded_to(value, last_place(reading)) - reading.value) <= 1e-12 * abs(reading.value)


def has_too_few_digits(item: Item, reading: Reading) -> bool:
    """Whether it is the right value, cut short. A bare 0 or 1 says nothing about a share."""
    if item.scale == "any":
        return bool(reading.value) and is_rounding_of(item.value, reading)
    return reading.places >= (1 if reading.value else 2) and is_rounding_of(item.value, reading)


class CoarseResults:
    """Those of one answer. What does not depend on a student's own paper is worked once, as far as needed."""

    def __init__(self, derivation: Derivation, item: Item, rerun: Rerun) -> None:
        self._derivation = derivation
        self._item = item
        self._rerun = rerun
        self._found: list[tuple[float, Account]] = []
        self._waiting = self._from_the_givens()
        self._has_table = any(derivation[at].kind == "table" for at in rerun.positions)

    def accounts_for(self, reading: Reading, own: Mapping[int, float]) -> Iterator[Account]:
        """The plainest first. `own` holds the student's earlier answers that earned points."""
        # A short figure is too easily hit by chance, and the more so the further off it is.
        is_far = abs(reading.value - self._item.value) > self._item.far
        if digits_in(reading) < 2 + (is_far and reading.places < 2):
            return
        for results in (self._from_own(own), self._kept(), self._from_own(own, with_habits=True)):
            yield from (account for value, account in results if is_rounding_of(value, reading))

    def _kept(self) -> Iterator[tuple[float, Account]]:
        yield from self._found
        for each in self._waiting:
            self._found.append(each)
            yield each

    def _from_the_givens(self) -> Iterator[tuple[float, Account]]:
        if self._item.in_solution is not None:
            yield self._item.in_solution, Account("carried")
        yield from self._by_habits({})
        for taken, detail in self._rounded_equations():
            for value, routes in self._results(_WITH_A_TABLE, taken):
                yield value, Account("rounded_equation", detail, _WITH_A_TABLE, routes, taken)

    def _from_own(
        self, own: Mapping[int, float], with_habits: bool = False
    ) -> Iterator[tuple[float, Account]]:
        nodes = self._derivation
        earlier = {
            at: own[at] for at in self._rerun.positions[:-1] if at in own and own[at] != nodes[at].value
        }
        if earlier and with_habits:
            yield from self._by_habits(earlier)
        elif earlier:
            for taken in (earlier, *({at: value} for at, value in earlier.items() if len(earlier) > 1)):
                for habit in (_WITH_A_TABLE, EXACT)[: 1 + self._has_table]:
                    yield from (
                        (value, Account("own_rounding", "", habit, routes, taken))
                        for value, routes in self._results(habit, taken)
                    )

    def _by_habits(self, taken: Mapping[int, float]) -> Iterator[tuple[float, Account]]:
        tables = (True, False)[: 1 + self._has_table]
        for within_formulas, precision, uses_table in product((False, True), _PRECISIONS, tables):
            habit = precision._replace(uses_table=uses_table, within_formulas=within_formulas)
            sentence = "digits" if habit.digits else "places"
            for value, routes in self._results(habit, taken):
                account = Account(sentence, str(habit.digits or habit.places), habit, routes, taken)
                yield value, account
                yield carried(habit, "result", value), account

    def _rounded_equations(self) -> Iterator[tuple[dict[int, float], str]]:
        """The coefficients rounded alike or not, with the intercept from the slope before or after that."""
        nodes = self._derivation
        slope, intercept = (
            next(
                (at for at in self._rerun.positions[:-1] if nodes[at].name == name and nodes[at].routes), None
            )
            for name in _COEFFICIENTS
        )
        if slope is None:
            return
        for first in _PRECISIONS:
            start = {slope: carried(first, "result", nodes[slope].value)}
            yield start, ""
            if intercept is not None:
                values = nodes[intercept].value, Rerun(nodes, intercept).result(taken=start) or 0
                rounded = {carried(each, "result", v): _UNALIKE for each in _ROUGHER for v in values}
                rounded |= {carried(first, "result", value): "" for value in values}
                yield from ((start | {intercept: value}, detail) for value, detail in rounded.items())

    def _results(
        self, habit: Habit, taken: Mapping[int, float]
    ) -> Iterator[tuple[float, Mapping[int, Route]]]:
        for routes in self._rerun.choices_after(frozenset(taken), habit.rounds):
            if (value := self._rerun.result(habit, routes, taken=taken)) is not None:
                yield value, routes
