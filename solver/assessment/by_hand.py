"""Works a derivation again as a person would, rounding on the way."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from solver.assessment.derivation import Derivation, Node, Route, upstream
from solver.assessment.floating import NO_VALUE, places_for_digits, rounded_to, rule_for

PLACES_IN_A_TABLE = 3


class Habit(NamedTuple):
    """What every intermediate result is rounded to."""

    places: int | None = None
    digits: int | None = None
    uses_table: bool = False
    least_digits: int = 1

    def carried(self, node: Node, value: float) -> float:
        if node.kind == "table" and self.uses_table:
            return rounded_to(value, PLACES_IN_A_TABLE)
        places = self.places if self.digits is None else places_for_digits(value, self.digits)
        if places is None or node.kind in ("fixed", "sums"):
            return value
        return rounded_to(value, max(places, places_for_digits(value, self.least_digits)))


EXACT = Habit()
HABITS = (
    EXACT,
    Habit(uses_table=True),
    *(Habit(places, None, uses_table) for places in (4, 3, 2) for uses_table in (True, False)),
    *(Habit(None, digits, uses_table=True) for digits in (5, 4, 3)),
)


class Rerun:
    """The working that leads to one result."""

    def __init__(self, derivation: Derivation, position: int) -> None:
        self._derivation = derivation
        self._position = position
        self.positions = sorted(upstream(derivation, [position], by_any_route=True))

    def route_choices(self) -> Iterator[dict[int, Route]]:
        """The usual routes first. A student works all the sums of squares in one way."""
        for_summaries: dict[str, dict[int, Route]] = {"": {}}
        others: list[dict[int, Route]] = [{}]
        for position in self.positions:
            node = self._derivation[position]
            for route in node.routes[1:]:
                if node.kind == "summary":
                    for_summaries.setdefault(route.name, {})[position] = route
                else:
                    others.append({position: route})
        return (first | second for first in for_summaries.values() for second in others)

    def result(
        self,
        habit: Habit = EXACT,
        routes: Mapping[int, Route] | None = None,
        mistake: Mapping[int, Route] | None = None,
        taken: Mapping[int, float] | None = None,
    ) -> float | None:
        """Not itself rounded. `taken` holds values to use as they stand. None if the working fails."""
        with suppress(*NO_VALUE):
            right = self._worked(habit, routes or {}, {}, taken or {}, is_last=not mistake)
            if mistake:
                wrong = {
                    at: self._by(route, right, habit, at if at != self._position else None)
                    for at, route in mistake.items()
                    if at in right
                }
                right = self._worked(habit, routes or {}, wrong, taken or {}, is_last=True)
            return float(right[self._position])
        return None

    def _worked(
        self,
        habit: Habit,
        routes: Mapping[int, Route],
        wrong: Mapping[int, Any],
        taken: Mapping[int, float],
        is_last: bool,
    ) -> dict[int, Any]:
        values: dict[int, Any] = {}
        changed: set[int] = set()
        for position in self.positions:
            node = self._derivation[position]
            is_result = is_last and position == self._position
            if position in taken or position in wrong:
                value = taken[position] if position in taken else wrong[position]
            elif node.kind == "logarithms":
                value = tuple(habit.carried(node, each) for each in node.value)
            else:
                route = routes.get(position) or (node.routes[0] if node.routes else None)
                # What no rounding has reached keeps its exact value, which floats could spoil.
                is_reached = route and not changed.isdisjoint(route.operands.values())
                value = self._by(route, values, EXACT, None) if route and is_reached else node.value
                value = value if is_result or node.kind == "fixed" else habit.carried(node, value)
            if value != node.value:
                changed.add(position)
            values[position] = value
        return values

    def _by(self, route: Route, values: Mapping[int, Any], habit: Habit, carried_as: int | None) -> Any:
        nodes = self._derivation
        value = rule_for(route.formula)(
            {name: values.get(at, nodes[at].value) for name, at in route.operands.items()}
        )
        if carried_as is None or isinstance(value, tuple):
            return value
        return habit.carried(nodes[carried_as], value)
