"""The calculator's function keys. They take and give fractions, exact wherever the answer is rational."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from math import isqrt

import mpmath
from scipy import special

from reading_back.numerals import rounded

# Private contexts, so that the engine's precision and ours cannot disturb each other.
_FINE = mpmath.mp.clone()
_FINE.dps = 120
_AREAS = mpmath.mp.clone()
_AREAS.dps = 60


class UndefinedError(ArithmeticError):
    """A calculator would show an error."""


def settled(value: Fraction, digits: int) -> Fraction:
    """Without the noise in its last digits, so that √2·√2 is 2 and a true tie is seen as one."""
    bits = value.numerator.bit_length() - value.denominator.bit_length()
    return rounded(value, Fraction(10) ** (bits * 30103 // 100000 - digits))


def root(value: Fraction) -> Fraction:
    if value < 0:
        raise UndefinedError("the root of a negative number")
    guess = Fraction(isqrt(value.numerator), isqrt(value.denominator))
    return guess if guess**2 == value else function("sqrt", value)


def power(base: Fraction, exponent: Fraction) -> Fraction:
    return base**exponent.numerator if exponent.denominator == 1 else function("power", base, exponent)


def function(name: str, *arguments: Fraction) -> Fraction:
    return _fraction(getattr(_FINE, name)(*(_real(each, _FINE) for each in arguments)))


def area_above(letter: str, degrees: tuple[Fraction, ...], point: Fraction) -> Fraction:
    """The upper tail of the z, t or F distribution."""
    if letter == "f":
        top, bottom = degrees
        return _beta_area(bottom / 2, top / 2, bottom / (bottom + top * max(point, 0)))
    if point < 0:
        return 1 - area_above(letter, degrees, -point)
    if letter == "t":
        return area_above("f", (Fraction(1), *degrees), point**2) / 2
    return settled(_fraction(_AREAS.ncdf(-_real(point, _AREAS))), 50)


@cache
def critical_value(letter: str, degrees: tuple[Fraction, ...], tail: Fraction) -> Fraction:
    if not 0 < tail < 1 or any(each <= 0 for each in degrees):
        raise UndefinedError("no such critical value")
    quantile: Callable[..., float] = {"z": special.ndtri, "t": special.stdtrit, "f": special.fdtri}[letter]
    start = quantile(*map(float, degrees), float(1 - tail))
    # SciPy's answer has too few digits for a line with large operands, so it is only the first guess.
    point = _AREAS.findroot(
        lambda guess: _real(area_above(letter, degrees, _fraction(guess)) - tail, _AREAS),
        (start, start + 1e-9),
        tol=1e-42,
    )
    return settled(_fraction(point), 40)


@cache
def _beta_area(a: Fraction, b: Fraction, limit: Fraction) -> Fraction:
    if a <= 0 or b <= 0:
        raise UndefinedError("no degrees of freedom")
    if limit > (a + 1) / (a + b + 2):
        return 1 - _beta_area(b, a, 1 - limit)
    area = _AREAS.betainc(_real(a, _AREAS), _real(b, _AREAS), 0, _real(limit, _AREAS), regularized=True)
    return settled(_fraction(area), 50)


def _real(value: Fraction, context: mpmath.MPContext) -> mpmath.mpf:
    return context.mpf(value.numerator) / value.denominator


def _fraction(number: mpmath.mpf) -> Fraction:
    if number.imag or not mpmath.isfinite(number):
        raise UndefinedError("no real value")
    mantissa, exponent = number.real.man_exp
    return (-1 if number.real < 0 else 1) * abs(int(mantissa)) * Fraction(2) ** int(exponent)
