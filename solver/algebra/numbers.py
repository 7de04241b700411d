"""Exact rational arithmetic, with roots and logarithms held to about 120 digits."""

from decimal import Decimal
from math import ceil, floor
from typing import TYPE_CHECKING

import gmpy2

if TYPE_CHECKING:  # gmpy2 ships no types; its mpq has Fraction's interface at twenty times the speed
    from fractions import Fraction as Rational
else:
    Rational = gmpy2.mpq

__all__ = ["Rational"]

WORKING_BITS = 400
_WORKING = gmpy2.context(precision=WORKING_BITS)
_SETTLED_DENOMINATOR_BITS = 100
_LARGEST_POWER_OF_TEN = 1000
_MOST_BITS = 100 * WORKING_BITS
_APPROXIMATE_BITS = WORKING_BITS - 100
_ZERO, _HALF = Rational(0), Rational(1, 2)
_NOISE = Rational(1, 10**105)


class UndefinedError(ArithmeticError):
    """An operation has no value. The message says why, as a clause."""


def from_decimal(number: Decimal) -> Rational:
    return Rational(*number.as_integer_ratio())


def digits_and_places(number: Decimal) -> tuple[int, int]:
    """12.50 has the digits 1250 and 2 places."""
    mantissa, _, exponent = str(number).partition("E")
    whole, _, decimals = mantissa.partition(".")
    return int(whole + decimals), len(decimals) - int(exponent or 0)


class _PowersOfTen(dict[int, Rational]):
    def __missing__(self, exponent: int) -> Rational:
        self[exponent] = power = Rational(10) ** exponent
        return power


_POWERS_OF_TEN = _PowersOfTen()
power_of_ten = _POWERS_OF_TEN.__getitem__


def magnitude(value: Rational) -> int:
    """The power of ten of a non-zero value's first digit."""
    size = abs(value)
    exponent = (size.numerator.bit_length() - size.denominator.bit_length() + 1) * 30103 // 100000 + 1
    while size < power_of_ten(exponent):
        exponent -= 1
    return exponent


def round_half_away(value: Rational, places: int) -> Rational:
    scale = _POWERS_OF_TEN[places]
    if value < _ZERO:
        return ceil(value * scale - _HALF) / scale
    return floor(value * scale + _HALF) / scale


def round_significant(value: Rational, digits: int) -> Rational:
    return round_half_away(value, digits - 1 - magnitude(value)) if value else value


def exact_places(value: Rational) -> int | None:
    """How many decimal places write the value exactly; None if its decimal never ends."""
    if value.denominator == 1:
        return 0
    rest, twos = gmpy2.remove(value.denominator, 2)
    rest, fives = gmpy2.remove(rest, 5)
    return int(max(twos, fives)) if rest == 1 else None


def settled(value: Rational) -> Rational:
    """Recover the ratio hidden in a product of roots, so that √2·√8 is 4 and a tie is a tie."""
    numerator, denominator = value.numerator, value.denominator
    if denominator.bit_length() < _APPROXIMATE_BITS:
        return value
    if denominator.bit_length() > _MOST_BITS:  # Or each further product would double its length.
        return Rational(gmpy2.mpfr(value, WORKING_BITS))
    # A huge term in the continued fraction means that all before it was the true value. It shows as a
    # sudden fall in Euclid's remainders.
    larger, smaller, least = denominator, numerator % denominator, denominator >> _SETTLED_DENOMINATOR_BITS
    while smaller > least:
        larger, smaller = smaller, larger % smaller
    if smaller << 120 > larger:
        return value
    bottom = round(Rational(denominator, larger))
    near = Rational(round(value * bottom), bottom)
    return near if near and abs(value - near) < abs(value) * power_of_ten(-90) else value


def add(left: Rational, right: Rational) -> Rational:
    """A sum in which approximations that cancel give 0, as ln 8 − 3 ln 2 should."""
    total = left + right
    if total.denominator.bit_length() > _APPROXIMATE_BITS and abs(total) < abs(left) * _NOISE:
        return Rational(0)
    return total


def subtract(left: Rational, right: Rational) -> Rational:
    return add(left, -right)


def square(base: Rational) -> Rational:
    """Only a tower of powers can run away, so a lone square needs no check on its size."""
    return base * base


def square_root(value: Rational) -> Rational:
    top, bottom = value.numerator, value.denominator
    if top < 0:
        raise UndefinedError("it takes the square root of a negative number")
    if gmpy2.is_square(top) and gmpy2.is_square(bottom):
        return Rational(gmpy2.isqrt(top), gmpy2.isqrt(bottom))
    return Rational(_WORKING.sqrt(value))


def logarithm(value: Rational) -> Rational:
    if value <= 0:
        raise UndefinedError("it takes the logarithm of a number that is not positive")
    return Rational(_WORKING.log(gmpy2.mpfr(value, WORKING_BITS)))


def exponential(value: Rational) -> Rational:
    if abs(value) > 2 * _LARGEST_POWER_OF_TEN:
        raise UndefinedError("it holds a power that is too large or too small to write out")
    return Rational(_WORKING.exp(gmpy2.mpfr(value, WORKING_BITS)))


def hyperbolic_tangent(value: Rational) -> Rational:
    return Rational(_WORKING.tanh(gmpy2.mpfr(value, WORKING_BITS)))


def power(base: Rational, exponent: Rational) -> Rational:
    if exponent.denominator == 1:
        bits = max(base.numerator.bit_length(), base.denominator.bit_length())
        if bits * abs(exponent) < _MOST_BITS:
            return base ** int(exponent)
        sign = -1 if base < 0 and exponent.numerator % 2 else 1
        return sign * exponential(exponent * logarithm(abs(base)))
    if base < 0:
        raise UndefinedError("it raises a negative number to a fractional power")
    return base if base == 0 and exponent > 0 else exponential(exponent * logarithm(base))
