"""A range of floats, whose ends are not held to the last bit."""

from typing import NamedTuple

_FLOAT_NOISE = 1e-12


class Interval(NamedTuple):
    low: float
    high: float

    def holds(self, value: float, slack: float = 0) -> bool:
        slack += _FLOAT_NOISE * abs(value)
        return self.low - slack <= value <= self.high + slack

    def meets(self, other: "Interval", slack: float = 0) -> bool:
        return other.holds(self.low, slack) or self.holds(other.low, slack)

    def including(self, *values: float) -> "Interval":
        return Interval(min(self.low, *values), max(self.high, *values))
