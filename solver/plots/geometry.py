"""Boxes and scales on the page, in points, with y upwards."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats: TypeAlias = NDArray[np.float64]

POINTS_PER_INCH = 72
# A narrower range than this share of its values is float noise.
_SMALLEST_RELATIVE_RANGE = 1e-14


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.bottom - margin, self.right + margin, self.top + margin)

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.bottom < other.top and other.bottom < self.top

    def nearest_to(self, x: float, y: float) -> tuple[float, float]:
        return min(max(x, self.left), self.right), min(max(y, self.bottom), self.top)


class Scale(NamedTuple):
    """Lays the values from `low` to `high` along the page from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float

    def places(self, values: ArrayLike) -> Floats:
        shares = (np.asarray(values, dtype=np.float64) - self.low) / (self.high - self.low)
        return self.start + shares * (self.end - self.start)

    def place(self, value: float) -> float:
        return float(self.places(value))


def padded_range(values: ArrayLike, share: float) -> tuple[float, float]:
    """Limits that hold the values with room to spare, and that differ even when the values do not."""
    finite = np.asarray(values, dtype=np.float64)
    finite = finite[np.isfinite(finite)]
    low, high = (float(finite.min()), float(finite.max())) if finite.size else (0.0, 0.0)
    is_constant = high - low <= abs(high) * _SMALLEST_RELATIVE_RANGE
    room = (abs(high) / 4 or 1.2) if is_constant else (high - low) * share
    return low - room, high + room


def spread(
    centres: Sequence[float], widths: Sequence[float], left: float, right: float, gap: float
) -> list[float]:
    """The centres nearest to these, in the same order, at which labels keep apart and within bounds."""
    # Without the room that its predecessors need, each left edge has only to follow the one before.
    needed = [0.0, *accumulate(width + gap for width in widths)]
    clusters: list[list[float]] = []
    for centre, width, before in zip(centres, widths, needed, strict=False):
        clusters.append([centre - width / 2 - before])
        while len(clusters) > 1 and np.mean(clusters[-2]) > np.mean(clusters[-1]):
            clusters[-2:] = [clusters[-2] + clusters[-1]]
    furthest = right + gap - needed[-1]
    edges = [max(min(float(np.mean(cluster)), furthest), left) for cluster in clusters for _ in cluster]
    return [edge + before + width / 2 for edge, before, width in zip(edges, needed, widths, strict=False)]
