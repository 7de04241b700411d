"""The values that a variable can take, as whole ticks, written as the original's were."""

from collections.abc import Sequence
from decimal import Context, Decimal
from math import gcd

from msgspec import Struct

from solver.algebra.numbers import from_decimal
from solver.variants.constraints import Bounds

# Decimal's logarithm is correctly rounded, so it is the same on every platform.
_LOGARITHMS = Context(prec=17)
_FEWEST_TICKS = 4


class Ruler(Struct, frozen=True):
    places: int
    step: int
    """In units of the last decimal place."""
    is_padded: bool
    is_logarithmic: bool
    low: int
    high: int

    def value(self, tick: int) -> Decimal:
        units, places = tick * self.step, self.places
        while not self.is_padded and places and units % 10 == 0:
            units, places = units // 10, places - 1
        return Decimal(f"{units}e{-places}")

    def position(self, tick: int) -> float:
        """On the scale on which the model is a straight line."""
        return float(_LOGARITHMS.ln(tick)) if self.is_logarithmic else float(tick - self.low)

    def tick_at(self, position: float) -> int:
        if self.is_logarithmic:
            return max(round(_LOGARITHMS.exp(Decimal(position))), 1)
        return self.low + round(position)

    def tick_of(self, value: Decimal) -> int:
        return int(from_decimal(value) * 10**self.places) // self.step

    @property
    def ends(self) -> tuple[float, float]:
        return self.position(self.low), self.position(self.high)


def ruler_for(values: Sequence[Decimal], is_logarithmic: bool = False, bounds: Bounds | None = None) -> Ruler:
    """Values such as 410, 465 and 440 give a step of 5. `bounds` take the place of their range."""
    ends = bounds or (min(values), max(values))
    places = max(map(_places, (*values, *ends)))
    units = [int(from_decimal(each) * 10**places) for each in (*ends, *values)]
    # Bounds typed with more decimals than the values ask for those decimals.
    common, step = 1 if places > max(map(_places, values)) else gcd(*units), 1
    for candidate in (first * 10**power for power in range(len(str(common))) for first in (1, 5)):
        if common % candidate == 0 and units[1] - units[0] >= _FEWEST_TICKS * candidate:
            step = candidate
    is_padded = len(set(map(_places, values))) == 1
    return Ruler(places, step, is_padded, is_logarithmic, units[0] // step, units[1] // step)


def _places(value: Decimal) -> int:
    return max(-int(value.as_tuple().exponent), 0)
