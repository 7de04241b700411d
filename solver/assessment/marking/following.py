"""Follow-through: what right working gives from a student's own earlier answers."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from solver.assessment.reworking.by_hand import Rerun
from solver.assessment.reworking.derivation import Derivation, Route
from solver.assessment.reworking.intervals import Interval
from solver.assessment.reworking.spread import Estimate, Spread

# Multiplying or dividing by these takes no working.
_TRIVIAL_SIZES = (0, 1)


class OwnValue(NamedTuple):
    column: str
    value: float
    slack: float
    is_right: bool


class Outcome(NamedTuple):
    estimate: Estimate
    sources: list[OwnValue]
    """The student's wrong values that it rests on."""
    taken: Mapping[int, OwnValue]
    routes: Mapping[int, Route]


class Follower:
    def __init__(self, derivation: Derivation, spread: Spread, position: int) -> None:
        self._derivation = derivation
        self._spread = spread
        self._position = position
        self._rerun = Rerun(derivation, position)
        # Sums of squares come from the data by any route, so only the choices after them matter.
        self._choices = [
            routes
            for routes in self._rerun.route_choices()
            if all(derivation[at].kind != "summary" for at in routes)
        ]

    def outcomes(self, own: Mapping[int, OwnValue]) -> Iterator[Outcome]:
        """A student may take any route, and may go back to the data for some values."""
        earlier = {at: own[at] for at in self._rerun.positions[:-1] if at in own}
        wrong = {at: each for at, each in earlier.items() if not each.is_right}
        choices = [earlier, wrong, *({at: each} for at, each in wrong.items()), self._in_last_step(wrong)]
        for taken in {tuple(choice): choice for choice in choices if choice}.values():
            start = {at: self._spread.written_down(at, each.value, each.slack) for at, each in taken.items()}
            for routes in self._choices:
                reached = self._rerun.reached(routes, taken)
                if reached.issuperset(routes) and (used := sorted(reached.intersection(taken))):
                    found = self._spread.changed(start, sorted(reached), routes)
                    passed_over = [at for at in earlier if at in found and at not in taken]
                    estimate = found.get(self._position)
                    if estimate and all(_leads_to(found[at], earlier[at]) for at in passed_over):
                        yield Outcome(estimate, [taken[at] for at in used if at in wrong], taken, routes)

    def _in_last_step(self, wrong: Mapping[int, OwnValue]) -> dict[int, OwnValue]:
        """The wrong values go into the last formula alone, as when a sign was lost in copying them."""
        nodes = self._derivation
        operands = [at for route in nodes[self._position].routes[:1] for at in route.operands.values()]
        if wrong.keys().isdisjoint(operands):
            return {}
        return {
            at: wrong.get(at) or OwnValue("", nodes[at].value, self._spread.right[at].size, is_right=True)
            for at in operands
            if at in wrong or nodes[at].kind == "result"
        }

    def narrowed(self, outcome: Outcome, narrow: Spread) -> Estimate | None:
        """The outcome if no earlier answer is rounded again before it is used."""
        start = {
            at: Estimate(each.value, Interval(each.value, each.value), {at + 0.5: each.slack}, each.slack)
            for at, each in outcome.taken.items()
        }
        reached = sorted(self._rerun.reached(outcome.routes, outcome.taken))
        return narrow.changed(start, reached, outcome.routes).get(self._position)

    def with_mistake(self, routes: Mapping[int, Route]) -> Estimate | None:
        """What hand working gives from the data, with some formulas changed."""
        reached = sorted(self._rerun.reached({}))
        first = {at: self._spread.by_route(at, routes[at], {}) for at in reached if at in routes}
        return self._spread.changed(first, reached).get(self._position)

    def is_trivial(self, outcome: Outcome, value: float, slack: float) -> bool:
        """Whether the answer needed no working: a wrong value is as good as 0 or 1, or was only copied."""
        values = {at: each.value for at, each in outcome.taken.items()}
        for at, source in outcome.taken.items():
            if source in outcome.sources:
                if abs(source.value) in _TRIVIAL_SIZES or source.value == value:
                    return True
                from_zero = self._rerun.result(routes=outcome.routes, taken=values | {at: 0.0})
                is_negligible = abs(source.value) < abs(self._derivation[at].value) / 100
                if is_negligible and from_zero is not None and abs(from_zero - value) <= slack:
                    return True
        return False


def _leads_to(estimate: Estimate | None, written: OwnValue) -> bool:
    """A wrong value cannot reach an answer by way of a step at which the student wrote something else."""
    return (
        estimate is not None
        and not written.is_right
        and estimate.interval.holds(written.value, written.slack)
    )
