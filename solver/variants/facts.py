"""Asks the engine for single exact values, without working a whole solution."""

from collections.abc import Mapping

from solver.algebra.figures import Figure
from solver.algebra.numbers import Rational
from solver.algebra.rounding import Rounding
from solver.problem.notation import Preferences
from solver.problem.reading import Problem
from solver.working.calculation import Calculation
from solver.working.known import Known
from solver.working.scope import home_scopes
from solver.working.start import checked_overlap, data_in_hand

CORRELATIONS = ("r", "r_s")


class Facts:
    """What follows from a problem's data and givens, or from `stated` values in their place."""

    def __init__(self, problem: Problem, stated: Mapping[str, Rational] | None = None) -> None:
        start = []
        if stated is None and problem.sample.size:
            start, stated = data_in_hand(problem), {}
        elif stated is None:
            stated = {name: figure.value for name, figure in problem.givens.items()}
        start += [Known.stated(name, Figure(value, value, None, False)) for name, value in stated.items()]
        homes = home_scopes(problem)
        # Only the slower check of the givens can tell whose critical value was given.
        self._home = homes[0] if len(homes) == 1 else checked_overlap(problem).home
        self._calculation = Calculation(problem.catalogue, Preferences(), Rounding(), start, self._home)

    def get(self, name: str) -> Rational | None:
        return self._calculation.exact_value(name, self._home)

    def reach(self, name: str) -> bool:
        return self._calculation.can_reach(name, self._home)

    def first_of(self, *names: str) -> Rational | None:
        return next((value for value in map(self.get, names) if value is not None), None)
