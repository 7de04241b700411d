"""The house look. Things differ by dash, shape and shade, never by colour, so they survive any printer."""

from typing import NamedTuple

LABEL_SIZE = 10.0
SMALL_SIZE = 9.0
GAP = 3.0
TICK_LENGTH = 3.0


class Stroke(NamedTuple):
    width: float
    grey: str = "0"
    dashes: tuple[float, ...] = ()
    """In multiples of the width."""


class Marker(NamedTuple):
    shape: str
    size: float
    fill: str = "0"
    edge_width: float = 0.0
    opacity: float = 1.0


class Shade(NamedTuple):
    grey: str


RULE = Stroke(0.5)
LEADER = Stroke(0.4, "0.35")
REFERENCE = Stroke(0.7, "0.35", (5, 3))
GUIDE = Stroke(0.7, "0.1", (1.2, 2.4))
CURVE = Stroke(1.1)
HEAVY = Stroke(1.8)
SECOND_FIT = Stroke(1.1, "0.25", (6, 2, 1, 2))
PREDICTION_EDGE = Stroke(0.8, "0.2", (4.5, 2.5))

CONFIDENCE_BAND = Shade("0.85")
REGION = Shade("0.7")

DOT = Marker("o", 4.0)
SMALL_DOT = Marker("o", 2.4, "0.45")
SPECK = Marker("o", 1.3, "0.55", opacity=0.4)
MARKED = Marker("D", 5.0, "1", 1.0)
LEFT_OUT = Marker("x", 5.5, edge_width=1.1)
UNUSUAL = Marker("^", 6.0, "1", 0.9)
LEFT_ARROWHEAD = Marker("<", 5.0)
RIGHT_ARROWHEAD = Marker(">", 5.0)
