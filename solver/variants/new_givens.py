"""Draws summary figures like the original's.

Sums cannot be moved one by one and still describe a sample. So the givens are restated as independent,
natural quantities (means, spreads, r), those are moved, and the engine works the givens back from them.
"""

from collections.abc import Mapping
from decimal import Decimal

from solver.algebra.figures import Figure
from solver.algebra.numbers import Rational, magnitude, power_of_ten, round_half_away, round_significant
from solver.errors import ProblemError
from solver.formulas.declarations import Range
from solver.problem.reading import Problem
from solver.variants.constraints import Constraints
from solver.variants.dice import Dice
from solver.variants.facts import CORRELATIONS, Facts

_MEANS = {"mean_x": "sd_x", "mean_y": "sd_y"}
_SPREADS_OF_X = ("sd_x", "pop_sd_x", "var_x", "pop_var_x", "sxx")
_NATURAL = (
    *("n", *_MEANS, *_SPREADS_OF_X, *CORRELATIONS, "r_squared", "sd_y", "pop_sd_y", "syy"),
    *("slope", "intercept", "y_hat", "s_yx", "se_slope", "slope_margin", "mean_margin", "individual_margin"),
)
_REACH = 0.15
_LEAST_DIGITS = 3


class GivensDrawer:
    def __init__(self, problem: Problem, constraints: Constraints) -> None:
        self._problem = problem
        self._constraints = constraints
        self._original = original = Facts(problem)
        first = ["n", *(name for name in constraints.ranges if name in problem.givens and name != "r")]
        if constraints.tidy:
            first += [*_MEANS, *(name for name in _SPREADS_OF_X if name in problem.givens), "sxx", "slope"]
        self._basis: dict[str, Rational] = {}
        for name in dict.fromkeys((*first, *_NATURAL, *problem.givens)):
            value = original.get(name)
            if value is not None and not Facts(problem, self._basis).reach(name):
                self._basis[name] = value

    def draw(self, dice: Dice, size: int | None, r: float, is_loose: bool) -> dict[str, Rational]:
        reach = _REACH * (2 if is_loose else 1)
        basis = {name: self._moved(name, dice, r, reach) for name in self._basis}
        if size:
            basis["n"] = Rational(size)
        # A sum is rounded before a sum of squares is built on it, or the difference would swamp the spread.
        if any(name.startswith("sum_") for name in self._problem.givens):
            printed = Facts(self._problem, worked_givens(self._problem, Facts(self._problem, basis)))
            basis |= {name: printed.get(name) or basis[name] for name in _MEANS if name in basis}
        return worked_givens(self._problem, Facts(self._problem, basis))

    def _moved(self, name: str, dice: Dice, r: float, reach: float) -> Rational:
        value, quantity = self._basis[name], self._problem.catalogue.quantities[name]
        if quantity.is_count and name not in self._constraints.ranges.keys() - {"n"}:
            return value
        if name in (
            *CORRELATIONS,
            "r_squared",
            "direction",
        ) and name not in self._constraints.ranges.keys() - {"r"}:
            return Rational(r * r if name == "r_squared" else r)
        if bounds := self._constraints.ranges.get(name):
            moved = Rational(dice.between(float(bounds.low), float(bounds.high)))
            return as_printed(moved, self._problem.givens[name])
        # A mean year moves by a few years, and not by centuries.
        spread = self._original.get(_MEANS[name]) if name in _MEANS else None
        room = min(abs(value), 3 * spread) if spread else abs(value)
        moved = value + room * Rational(dice.between(-reach, reach))
        if name == "slope" and moved * Rational(r) < 0:
            moved = -moved
        if self._constraints.tidy and name in (*_MEANS, *_SPREADS_OF_X, "slope"):
            return round_half_away(moved, 1 - magnitude(room)) if room else moved
        if name in self._problem.givens:
            return as_printed(moved, self._problem.givens[name])
        return round_significant(moved, 15)


def worked_givens(problem: Problem, facts: Facts) -> dict[str, Rational]:
    """The problem's givens as these facts fix them, rounded as the original's were."""
    givens = {}
    is_a_rival = problem.states_a_line and problem.sample.size
    for name, figure in problem.givens.items():
        value = facts.get(name)
        if value is None:
            raise ProblemError(f"{name} has no value")
        if is_a_rival and name in problem.catalogue.topics["line"].answers:
            # A stated line lies as far from the fitted one as it did in the original.
            value += figure.value - (Facts(problem).get(name) or 0)
        givens[name] = Rational(1 if value > 0 else -1) if name == "direction" else as_printed(value, figure)
        if givens[name] == 0 != figure.value and problem.catalogue.quantities[name].range is not Range.ANY:
            raise ProblemError(f"{name} rounds to 0")
    return givens


def as_printed(value: Rational, original: Figure) -> Rational:
    return round_half_away(value, _places(original))


def typed_givens(problem: Problem, givens: Mapping[str, Rational]) -> dict[str, object]:
    """The [given] table, under the author's own keys."""
    table = dict(problem.layers[-1].table("given").entries)
    for name, value in givens.items():
        places = max(_places(problem.givens[name]), 0)
        number = Decimal(f"{value * power_of_ten(places)}e{-places}")
        if name == "direction":
            table[name] = "positive" if value > 0 else "negative"
        else:
            table[name if name in table else name.removeprefix("pop_")] = number
    return table


def _places(figure: Figure) -> int:
    """63200 was rounded to the hundred; 600 was not. A fraction gives way to a decimal."""
    if figure.places is None:
        return _LEAST_DIGITS - magnitude(figure.value)
    places = figure.places
    while figure.padded and figure.value and _LEAST_DIGITS - 1 - magnitude(figure.value) < places <= 0:
        if round_half_away(figure.value, places - 1) != figure.value:
            break
        places -= 1
    return places
