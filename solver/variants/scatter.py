"""Simulates the shape of a scatter plot. What it measures is left to the engine."""

from collections.abc import Sequence
from math import fsum, sqrt

from solver.variants.dice import Dice

Vector = Sequence[float]
_FRESH_SHARE = 0.3


def heights(x: Vector, r: float, dice: Dice, like: Vector | None = None) -> list[float]:
    """A multiple of x plus noise, in the mix that r calls for. The noise follows `like`, if given."""
    trend = _of_length_one(_centred(x))
    noise = _across(trend, [dice.noise() for _ in x])
    if like:
        noise = _across(trend, _mixed(1, _across(trend, like), _FRESH_SHARE, noise))
    # Not the centred x, so that the heights also suit a line through the origin.
    return _mixed(r / (_length(_centred(x)) or 1), x, sqrt(1 - r * r), noise)


def stretched(values: Vector, low: float, high: float) -> list[float]:
    least, span = min(values), (max(values) - min(values)) or 1
    return [low + (each - least) / span * (high - low) for each in values]


def _across(trend: Vector, values: Vector) -> list[float]:
    """What is left of the values at right angles to the trend, and to a constant."""
    values = _centred(values)
    return _of_length_one(_mixed(1, values, -_dot(values, trend), trend))


def _mixed(share: float, values: Vector, other_share: float, others: Vector) -> list[float]:
    return [share * each + other_share * other for each, other in zip(values, others, strict=True)]


def _centred(values: Vector) -> list[float]:
    middle = fsum(values) / len(values)
    return [each - middle for each in values]


def _dot(values: Vector, others: Vector) -> float:
    # The built-in sum rounds differently from Python 3.12 on.
    return fsum(each * other for each, other in zip(values, others, strict=True))


def _length(values: Vector) -> float:
    return sqrt(_dot(values, values))


def _of_length_one(values: Vector) -> list[float]:
    length = _length(values) or 1
    return [each / length for each in values]
