"""How far hand rounding can move each value of a derivation.

Every rounding is a separate source of error, and each value records how much of every source reaches it.
Errors that cancel, as the slope's does between the intercept and an estimate, then cancel here too.
"""

import math
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from operator import itemgetter
from typing import Any, NamedTuple

from solver.assessment.reworking.derivation import Derivation, Node, Route
from solver.assessment.reworking.floating import NO_VALUE, half_unit, places_for_digits, rounded_to, rule_for
from solver.assessment.reworking.intervals import Interval

_LEAST_PLACES = 2
# Nobody rounds a column total to hundreds, or a mean of years to a whole year.
_PLACES_KEPT = {"sums": 2, "mean_x": 1}
_PLACES_OF_LOGARITHMS = (3, 4)
# The rows of a printed table, once it stops listing every number of degrees of freedom.
_TABLE_ROWS = (30, 40, 50, 60, 80, 100, 120, 1000, 10**6)
# A route on which rounding could spoil more than this share of a result is no way to work these data by hand.
_MOST_LOST_FROM_A_SUMMARY = 0.1
_MOST_LOST = 0.5

Errors = dict[float, float]
"""By source. A node's own rounding is its position, or minus that for the extra from a short rounding."""


class Estimate(NamedTuple):
    value: Any
    interval: Interval
    """What hand working can give, before the value is itself rounded."""
    errors: Errors
    """What it passes on to later steps, its own rounding included."""
    size: float
    """The most that those errors add up to."""


class Spread:
    def __init__(self, derivation: Derivation, answers: Collection[int], carried_digits: int) -> None:
        """`answers` are the positions of the values that students write down, and so may round shorter."""
        self._derivation = derivation
        self._answers = answers
        self._digits = carried_digits
        self._unsound: set[str] = set()
        self.right: list[Estimate] = []
        for position, node in enumerate(derivation):
            is_worked = node.kind not in ("fixed", "logarithms")
            self.right.append(self._right(position, node) if is_worked else _fixed(node.value))

    def changed(
        self,
        changes: Mapping[int, Estimate | None],
        wanted: Iterable[int],
        routes: Mapping[int, Route] | None = None,
    ) -> dict[int, Estimate | None]:
        """The estimates that differ after some are replaced. None is for one that then has no value.

        `wanted` holds, in order, the positions to work again. `routes` replace the usual ones.
        """
        found = dict(changes)
        for position in wanted:
            usual = self._derivation[position].routes
            if usual and position not in found:
                route = routes.get(position, usual[0]) if routes else usual[0]
                if not found.keys().isdisjoint(route.operands.values()):
                    found[position] = self.by_route(position, route, found)
        return found

    def by_route(self, position: int, route: Route, found: Mapping[int, Estimate | None]) -> Estimate | None:
        operands = {}
        for name, at in route.operands.items():
            if (operand := found.get(at, self.right[at])) is None:
                return None
            operands[name] = operand
        try:
            value = rule_for(route.formula)({name: each.value for name, each in operands.items()})
            if self._derivation[position].kind in ("fixed", "logarithms"):
                return _fixed(value)
            return self._estimate(position, value, *self._passed_on(route, operands, value), 0)
        except NO_VALUE:
            return None

    def written_down(self, position: int, value: float, slack: float) -> Estimate:
        """A student's own value. They may have gone on with more digits than they wrote, or with fewer."""
        return self._estimate(position, value, {position + 0.5: slack}, 0, 0)

    def _right(self, position: int, node: Node) -> Estimate:
        passed = []
        for route in node.routes:
            operands = {name: self.right[at] for name, at in route.operands.items()}
            if route is not node.routes[0]:
                operands = {name: _without_short_roundings(each) for name, each in operands.items()}
            with suppress(*NO_VALUE):
                errors, bend = self._passed_on(route, operands, node.value)
                passed.append((_size(errors) + abs(bend), errors, bend, route.name))
        most = abs(node.value) * (_MOST_LOST_FROM_A_SUMMARY if node.kind == "summary" else _MOST_LOST)
        if node.name == "sxy":
            # It may be near zero for good reason, so it is judged against the most that it could be.
            squares = {each.name: each.value for each in self._derivation if each.name in ("sxx", "syy")}
            most = _MOST_LOST_FROM_A_SUMMARY * math.sqrt(squares.get("sxx", 0) * squares.get("syy", 0))
            sound = [
                each for each in passed if each[3] not in self._unsound and each[0] <= (most or math.inf)
            ]
        else:
            sound = [each for each in passed if each[0] <= most]
            self._unsound.update(each[3] for each in passed if each[0] > most and node.kind == "summary")
        sound = sound or sorted(passed, key=itemgetter(0))[:1]
        errors, bend = sound[0][1:3] if sound else ({}, 0)
        by_other_routes = [reach - _size(_long_roundings(errors)) for reach, *_ in sound[1:]]
        by_table = [abs(each - node.value) for each in at_nearby_rows(self._derivation, position)]
        return self._estimate(position, node.value, errors, bend, max([0, *by_other_routes, *by_table]))

    def _passed_on(
        self, route: Route, operands: Mapping[str, Estimate], value: float
    ) -> tuple[Errors, float]:
        """The errors that reach a formula's result, and how far its curvature shifts them."""
        rule, values = rule_for(route.formula), {name: each.value for name, each in operands.items()}
        errors: Errors = {}
        bend = 0.0
        for name, (centre, _, sources, size) in operands.items():
            if size:
                # Not past zero, where a root or a quotient would fail.
                step = min(size, 0.9 * abs(centre)) or size
                values[name] = centre + step
                above = rule(values)
                values[name] = centre - step
                below = rule(values)
                bend += (above + below) / 2 - value
                rate = (above - below) / (2 * step)
                for source, error in sources.items():
                    errors[source] = errors.get(source, 0.0) + rate * error
            elif self._derivation[route.operands[name]].kind == "logarithms":
                for places in _PLACES_OF_LOGARITHMS:
                    values[name] = tuple(round(each, places) for each in centre)
                    errors[route.operands[name] + places / 10] = rule(values) - value
            values[name] = centre
        return errors, bend

    def _estimate(self, position: int, value: float, errors: Errors, bend: float, extra: float) -> Estimate:
        reach = _size(errors) + extra
        if not math.isfinite(value + reach + bend):
            raise OverflowError
        interval = Interval(min(value, value + bend - reach), max(value, value + bend + reach))
        node = self._derivation[position]
        long, short = self._places(node, value, position in self._answers)
        own = _rounding_error(value, interval, long)
        if passed := own + extra + abs(bend):
            errors[position] = passed
        more = max(_rounding_error(value, interval, short) - own, 0) if short < long else 0
        if more:
            errors[-position] = more
        return Estimate(value, interval, errors, reach + own + abs(bend) + more)

    def _places(self, node: Node, value: float, is_answer: bool) -> tuple[int, int]:
        """The fewest places that are carried on any route, and the fewest on the usual one."""
        long = places_for_digits(value, self._digits)
        long = max(long, _PLACES_KEPT.get(node.kind) or _PLACES_KEPT.get(node.name, long))
        if node.kind == "means" and value == round(value, _LEAST_PLACES):
            # A mean that comes out short is carried whole.
            long = max(long, _LEAST_PLACES)
        short = long - 1 if is_answer or long > _LEAST_PLACES else long
        if node.stated_places is not None:
            short = min(short, node.stated_places)
        return long, short


def at_nearby_rows(derivation: Derivation, position: int) -> list[float]:
    """A critical value at the rows on either side, where a table has none for its degrees of freedom."""
    node = derivation[position]
    if node.kind != "table" or not node.routes:
        return []
    values = {name: derivation[at].value for name, at in node.routes[0].operands.items()}
    df = values.get("df", 0)
    if df <= _TABLE_ROWS[0] or df in _TABLE_ROWS:
        return []
    rows = [row for row in _TABLE_ROWS if row < df][-1:] + [row for row in _TABLE_ROWS if row > df][:1]
    return [rule_for(node.routes[0].formula)(values | {"df": row}) for row in rows]


def _fixed(value: Any) -> Estimate:
    return Estimate(value, Interval(value, value), {}, 0.0)


def _rounding_error(value: float, interval: Interval, places: int) -> float:
    """A value that hardly varies always rounds the same way, and a short one does not move at all."""
    if interval.high - interval.low > half_unit(places) / 50:
        return half_unit(places)
    return abs(rounded_to(value, places) - value) + interval.high - interval.low


def _size(errors: Errors) -> float:
    return sum(map(abs, errors.values()))


def _long_roundings(errors: Errors) -> Errors:
    return {source: error for source, error in errors.items() if source >= 0}


def _without_short_roundings(estimate: Estimate) -> Estimate:
    errors = _long_roundings(estimate.errors)
    return Estimate(estimate.value, estimate.interval, errors, _size(errors))
