"""A test's curve, with its rejection region and the statistic."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from solver.plots import pens
from solver.plots.axis import TICK_LABEL_OFFSET, draw_name_below, draw_ticks_below
from solver.plots.densities import Window, heights, usual_window, widest_window
from solver.plots.geometry import Box, Scale, spread
from solver.plots.legend import Entry, draw_legend
from solver.plots.pens import GAP
from solver.plots.sheet import Sheet
from solver.plots.specs import Mark, TestCurve

_HEIGHT_TO_WIDTH = 0.3
_SAMPLES = 600
_INSET = 6.0
_SHARE_PAST_BREAK = 0.2
_STRIP_DEPTH = 3.0
_LOWEST_BOUNDARY = 12.0
_ARROW_LENGTH = 30.0


class _Axis(Struct, frozen=True):
    """True to scale under the curve. Past a break, far values keep only their order."""

    scale: Scale
    left: float
    right: float
    far_places: dict[float, float]

    def place(self, value: float) -> float | None:
        if self.scale.low <= value <= self.scale.high:
            return self.scale.place(value)
        return self.far_places.get(value)


def draw_rejection(sheet: Sheet, spec: TestCurve) -> None:
    axis = _lay_out_axis(sheet, spec)
    scale = axis.scale
    values = np.linspace(scale.low, scale.high, _SAMPLES)
    x, y = scale.places(values), heights(spec, values) * _HEIGHT_TO_WIDTH * sheet.width
    boundaries: list[tuple[float, Mark]] = []
    for critical, end in ((spec.left_critical, axis.left), (spec.right_critical, axis.right)):
        if critical and (boundary := axis.place(critical.value)) is not None:
            under = np.linspace(boundary, end, _SAMPLES // 4)
            # The strip under the axis shows the region where the tail is too thin to be seen.
            sheet.shade(under, -_STRIP_DEPTH, np.interp(under, x, y, left=0, right=0), pens.REGION)
            top = max(float(np.interp(boundary, x, y)), _LOWEST_BOUNDARY)
            sheet.stroke([boundary, boundary], [-TICK_LABEL_OFFSET + 1, top], pens.RULE)
            boundaries.append((boundary, critical))
    # Where the density has no bound, the curve enters from the top and does not run along it.
    first = max(int(np.argmax(y < y.max())) - 1, 0)
    sheet.stroke(x[first:], y[first:], pens.CURVE)
    _draw_axis_line(sheet, axis)
    draw_ticks_below(sheet, scale, spec, taken=_label_boundaries(sheet, boundaries))
    if spec.statistic:
        _draw_statistic(sheet, axis, spec.statistic, np.column_stack([x, y]).tolist())
    draw_name_below(sheet, spec.axis_label, axis.left, axis.right)
    entries = [
        Entry(pens.CURVE, spec.curve_label),
        Entry(pens.REGION, spec.region_label if boundaries else ()),
    ]
    draw_legend(sheet, entries, (axis.left + axis.right) / 2)


def _lay_out_axis(sheet: Sheet, spec: TestCurve) -> _Axis:
    criticals = [mark.value for mark in (spec.left_critical, spec.right_critical) if mark]
    values = sorted({*criticals, *([spec.statistic.value] if spec.statistic else [])})
    low, high = _window(spec, criticals, values)
    left, right = sheet.left + _INSET, sheet.right - _INSET
    room = _SHARE_PAST_BREAK * (right - left)
    below = [value for value in values if value < low] if any(each < low for each in criticals) else []
    above = [value for value in values if value > high] if any(each > high for each in criticals) else []
    scale = Scale(low, high, left + room * bool(below), right - room * bool(above))
    far_places: dict[float, float] = {}
    for far, start in ((below, left), (above, scale.end)):
        far_places |= {value: start + room * (rank + 1) / (len(far) + 1) for rank, value in enumerate(far)}
    return _Axis(scale, left, right, far_places)


def _window(spec: TestCurve, criticals: Sequence[float], values: Sequence[float]) -> Window:
    (low, high), widest = usual_window(spec), widest_window(spec)
    centre = 1.0 if spec.family == "f" else 0.0
    for value in values:
        # A critical value needs room past it for its region; a statistic is worth less squeezing.
        reach = centre + (value - centre) * (1.25 if value in criticals else 1.1)
        worth = 1.0 if value in criticals else 0.6
        if worth * (widest.low - centre) <= reach - centre <= worth * (widest.high - centre):
            low, high = min(low, reach), max(high, reach)
    return Window(low, high) if spec.family == "f" else Window(min(low, -high), max(high, -low))


def _draw_axis_line(sheet: Sheet, axis: _Axis) -> None:
    scale = axis.scale
    sheet.stroke([scale.start, scale.end], [0, 0], pens.RULE)
    for near, far, outwards in ((scale.start, axis.left, -1), (scale.end, axis.right, 1)):
        if near != far:
            resumes = near + outwards * GAP
            sheet.stroke([resumes, far], [0, 0], pens.RULE)
            for slash in (near, resumes):
                sheet.stroke([slash - 1.5, slash + 1.5], [-4, 4], pens.RULE)


def _label_boundaries(sheet: Sheet, boundaries: Sequence[tuple[float, Mark]]) -> list[Box]:
    labels = [sheet.letter(mark.label, sheet.width / len(boundaries) - 2 * GAP) for _, mark in boundaries]
    widths = [label.width for label in labels]
    centres = spread([place for place, _ in boundaries], widths, sheet.left, sheet.right, 4 * GAP)
    return [sheet.write(label, x, -TICK_LABEL_OFFSET) for label, x in zip(labels, centres, strict=True)]


def _draw_statistic(sheet: Sheet, axis: _Axis, statistic: Mark, curve: Sequence[Sequence[float]]) -> None:
    """Its label is above the curve and the critical values' are below the axis, so they cannot meet."""
    label = sheet.letter(statistic.label)
    place = axis.place(statistic.value)
    is_right = statistic.value > axis.scale.high
    tip = axis.right if is_right else axis.left
    [centre] = spread([tip if place is None else place], [label.width], sheet.left, sheet.right, 0)
    beneath = max((y for x, y in curve if abs(x - centre) <= label.width / 2 + GAP), default=0.0)
    height = max(beneath + 2 * GAP, 2 * _LOWEST_BOUNDARY)
    if place is None:
        tail = tip - _ARROW_LENGTH if is_right else tip + _ARROW_LENGTH
        sheet.stroke([tail, tip], [height, height], pens.CURVE)
        sheet.dots([tip], [height], pens.RIGHT_ARROWHEAD if is_right else pens.LEFT_ARROWHEAD)
        height += GAP
    else:
        sheet.stroke([place, place], [0, height], pens.CURVE)
        sheet.dots([place], [0], pens.DOT)
    sheet.write(label, centre, height + GAP / 2 + label.height)
