"""How strong a variant's correlation is, and its sign."""

from math import sqrt

from solver.algebra.numbers import Rational
from solver.variants.constraints import Constraints
from solver.variants.dice import Dice
from solver.variants.facts import CORRELATIONS, Facts

_ANY_SIZE = (0.03, 0.98)
_IN_PLACE_OF_PERFECT = 0.97


class Strength:
    def __init__(self, original: Facts, constraints: Constraints, decision_changes: bool) -> None:
        r = original.first_of(*CORRELATIONS)
        size = None if r is None else abs(float(r))
        if size is None and (share := original.get("r_squared")) is not None:
            size = sqrt(share)
        direction = original.first_of(*CORRELATIONS, "slope")
        self._sign = constraints.sign if constraints.sign is not None else -1 if (direction or 0) < 0 else 1
        self._required = constraints.ranges.get("r")
        self._required_sign = constraints.sign
        if size is None or size >= 1:
            size = _IN_PLACE_OF_PERFECT
        self._aim, self._allowed = _near(size, 4 / 3, 0.05), _near(size, 2, 0.1)
        if self._required:
            self._aim = self._allowed = (float(self._required.low), float(self._required.high))
        elif decision_changes or constraints.ranges.keys() - {"n", "x", "y", "at"}:
            self._allowed = (0, 1)
            self._aim = _ANY_SIZE if decision_changes else self._aim

    def draw(self, dice: Dice, is_loose: bool) -> float:
        low, high = self._allowed if is_loose else self._aim
        return dice.between(low, high) * (self._sign or (-1, 1)[dice.whole(0, 1)])

    def fault(self, facts: Facts) -> str | None:
        """The setting that a variant's printed figures break."""
        direction = facts.first_of(*CORRELATIONS, "slope")
        if direction is not None and (direction == 0 or direction * self._sign < 0):
            return "r" if self._required_sign is None else "sign"
        r = facts.first_of(*CORRELATIONS)
        return None if r is None or self._allows(abs(r)) else "r"

    def _allows(self, size: Rational) -> bool:
        if self._required:
            return self._required.hold(size)
        return self._allowed[0] <= float(size) <= self._allowed[1]


def _near(size: float, factor: float, least_reach: float) -> tuple[float, float]:
    """Sizes whose ratio of signal to noise is within a factor: 0.999 stays near 1 and 0.6 has room."""
    ratio = size / sqrt(1 - size * size)
    low, high = (each / sqrt(1 + each * each) for each in (ratio / factor, ratio * factor))
    if size < 0.5:
        low, high = min(low, size - least_reach), max(high, size + least_reach)
    return max(low, 0.01), high
