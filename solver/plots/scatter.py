"""Points and curves in a plane: the scatter plot, the residual plot and the normal probability plot."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from solver.plots import pens
from solver.plots.axis import draw_name_below, draw_ticks_below, draw_upright_axis, room_for_ticks_below
from solver.plots.callouts import Callouts
from solver.plots.geometry import Box, Scale, padded_range
from solver.plots.legend import Entry, draw_legend
from solver.plots.pens import Marker, Stroke
from solver.plots.sheet import MOST_VECTOR_MARKERS, Sheet
from solver.plots.specs import Band, Curve, Diagonal, Point, Scatter

_HEIGHT_TO_WIDTH = 0.54
_LOWEST_HEIGHT = 130.0
# The top is open, so the label of a point in the corner may stand above it.
_HEADROOM = 14.0
_MOST_FULL_SIZE_DOTS = 150
_MOST_POINT_LABELS = 30
_STROKES = {"fitted": pens.CURVE, "second_fit": pens.SECOND_FIT, "prediction": pens.PREDICTION_EDGE}
_MARKERS = {"left_out": pens.LEFT_OUT, "unusual": pens.UNUSUAL}


class _Plane:
    """Draws in the data's units, and tells the callouts where the ink went."""

    def __init__(self, sheet: Sheet, across: Scale, up: Scale) -> None:
        self.sheet, self.across, self.up = sheet, across, up
        self._callouts = Callouts(sheet, Box(across.start, up.start, sheet.right, up.end + _HEADROOM))

    def stroke(self, x: ArrayLike, y: ArrayLike, pen: Stroke) -> None:
        if np.size(x):
            places = self.across.places(x), self.up.places(y)
            self.sheet.stroke(*places, pen)
            self._callouts.avoid_line(*places)

    def dots(self, x: ArrayLike, y: ArrayLike, pen: Marker) -> None:
        places = self.across.places(x), self.up.places(y)
        self.sheet.dots(*places, pen)
        self._callouts.avoid_dots(*places, pen.size / 2)

    def points(self, points: Sequence[Point], pen: Marker) -> None:
        self.dots([point.x for point in points], [point.y for point in points], pen)

    def label(self, point: Point, is_essential: bool) -> None:
        self._callouts.place(point.label, self.across.place(point.x), self.up.place(point.y), is_essential)


def draw_scatter(sheet: Sheet, spec: Scatter) -> None:
    plane = _draw_axes(sheet, spec)
    _shade_bands(plane, spec.curves)
    dot = _dot_for(len(spec.x))
    plane.dots(spec.x, spec.y, dot)
    # Lines come after the points, which in their thousands would bury them.
    _draw_references(plane, spec)
    _draw_curves(plane, spec.curves)
    for group in spec.apart:
        plane.points(group.points, _MARKERS[group.kind])
    plane.points(spec.marked, pens.MARKED)
    for point in spec.marked:
        plane.label(point, is_essential=True)
    for point in [each for group in spec.apart for each in group.points if each.label][:_MOST_POINT_LABELS]:
        plane.label(point, is_essential=False)
    entries = [
        Entry(dot, spec.points_label),
        *(Entry(_MARKERS[group.kind], group.label) for group in spec.apart),
        *(Entry(_STROKES.get(curve.kind, pens.CONFIDENCE_BAND), curve.label) for curve in spec.curves),
        Entry(pens.MARKED, spec.marked_label),
    ]
    draw_legend(sheet, entries, (plane.across.start + plane.across.end) / 2)


def _draw_axes(sheet: Sheet, spec: Scatter) -> _Plane:
    singled_out = [*spec.marked, *(point for group in spec.apart for point in group.points)]
    all_x = np.concatenate([spec.x, [point.x for point in singled_out], *(curve.x for curve in spec.curves)])
    edges = [edge for curve in spec.curves for edge in _edges(curve)]
    all_y = np.concatenate([spec.y, [point.y for point in singled_out], *edges])
    if spec.zero_line:  # Equal room on both sides, so that a lopsided pattern looks lopsided.
        all_y = np.concatenate([all_y, -all_y])
    up = Scale(*padded_range(all_y, 0.08), 0, max(_HEIGHT_TO_WIDTH * sheet.width, _LOWEST_HEIGHT))
    left = draw_upright_axis(sheet, up, spec, spec.y_label, _are_whole(spec.y))
    across = Scale(*padded_range(all_x, 0.06), left, sheet.right)
    x_is_whole = _are_whole(spec.x)
    across = across._replace(end=sheet.right - room_for_ticks_below(sheet, across, spec, x_is_whole))
    sheet.stroke([across.start, across.end], [0, 0], pens.RULE)
    draw_ticks_below(sheet, across, spec, x_is_whole)
    draw_name_below(sheet, spec.x_label, across.start, across.end)
    return _Plane(sheet, across, up)


def _shade_bands(plane: _Plane, curves: Sequence[Curve | Band]) -> None:
    for band in curves:
        if isinstance(band, Band) and band.kind == "confidence":
            lower, upper = plane.up.places(band.lower), plane.up.places(band.upper)
            plane.sheet.shade(plane.across.places(band.x), lower, upper, pens.CONFIDENCE_BAND)


def _draw_references(plane: _Plane, spec: Scatter) -> None:
    if spec.zero_line:
        _draw_right_across(plane, Diagonal(0, 0))
    if spec.diagonal:
        _draw_right_across(plane, spec.diagonal)
    for point in spec.marked:
        plane.stroke([point.x, point.x], [plane.up.low, point.y], pens.GUIDE)
        plane.stroke([plane.across.low, point.x], [point.y, point.y], pens.GUIDE)


def _draw_curves(plane: _Plane, curves: Sequence[Curve | Band]) -> None:
    for curve in curves:
        if curve.kind in _STROKES:
            for edge in _edges(curve):
                plane.stroke(curve.x, edge, _STROKES[curve.kind])


def _draw_right_across(plane: _Plane, line: Diagonal) -> None:
    left, right = plane.across.low, plane.across.high
    if line.slope:
        crossings = [(y - line.intercept) / line.slope for y in (plane.up.low, plane.up.high)]
        left, right = max(left, min(crossings)), min(right, max(crossings))
    elif not plane.up.low <= line.intercept <= plane.up.high:
        return
    if left < right:
        plane.stroke([left, right], [line.intercept + line.slope * x for x in (left, right)], pens.REFERENCE)


def _edges(curve: Curve | Band) -> tuple[Sequence[float], ...]:
    return (curve.lower, curve.upper) if isinstance(curve, Band) else (curve.y,)


def _are_whole(values: Sequence[float]) -> bool:
    return len(values) > 0 and not np.any(np.mod(values, 1))


def _dot_for(count: int) -> Marker:
    if count <= _MOST_FULL_SIZE_DOTS:
        return pens.DOT
    return pens.SMALL_DOT if count <= MOST_VECTOR_MARKERS else pens.SPECK
