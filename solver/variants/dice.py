"""Random numbers that are the same on every Python version and platform."""

from math import fsum
from random import Random


class Dice:
    """Python promises a repeatable sequence only of `random()`, so all else is built on that."""

    def __init__(self, *seeds: object) -> None:
        self._next = Random("/".join(map(str, seeds))).random

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self._next()

    def whole(self, low: int, high: int) -> int:
        return min(low + int((high - low + 1) * self._next()), high)

    def noise(self) -> float:
        """Bell-shaped about 0. A true normal would need the platform's logarithm."""
        return fsum(self._next() for _ in range(4)) - 2
