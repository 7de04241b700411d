"""The shapes of the z, t and F curves. The figures have no vertical scale, so constants are left out."""

import math
from typing import NamedTuple

import numpy as np

from solver.plots.geometry import Floats
from solver.plots.specs import TestCurve


class Window(NamedTuple):
    low: float
    high: float


def heights(spec: TestCurve, x: Floats) -> Floats:
    """In proportion to the density, with the tallest 1, or cut off at 1 where the density has no bound."""
    if spec.family == "z":
        return np.exp(-(x**2) / 2)
    if spec.family == "t":
        [df] = spec.degrees_of_freedom
        return np.exp(-(df + 1) / 2 * np.log1p(x**2 / df))
    top, bottom = spec.degrees_of_freedom

    def log_density(f: Floats) -> Floats:
        f = np.maximum(f, 1e-12)
        return np.asarray((top / 2 - 1) * np.log(f) - (top + bottom) / 2 * np.log1p(top * f / bottom))

    mode = (top - 2) / top * bottom / (bottom + 2)
    tallest_at = mode if mode >= 0 else x.max() / 50
    return np.exp(np.minimum(log_density(x) - log_density(np.asarray(tallest_at)), 0))


def usual_window(spec: TestCurve) -> Window:
    """Where the body of the curve is."""
    if spec.family != "f":
        return Window(-4, 4)
    deviation_of_log = math.sqrt(sum(2 / df for df in spec.degrees_of_freedom))
    low = math.exp(-4 * deviation_of_log)
    return Window(low if low > 0.4 else 0, min(math.exp(4 * deviation_of_log), 5))


def widest_window(spec: TestCurve) -> Window:
    """Any wider and the curve would be a spike."""
    low, high = usual_window(spec)
    if spec.family != "f":
        return Window(4 * low, 4 * high)
    return Window(max(low - (high - low), 0), high + (4 if low == 0 else 1) * (high - low))
