"""Intervals stacked over one axis."""

from solver.plots import pens
from solver.plots.axis import draw_name_below, draw_ticks_below, room_for_ticks_below
from solver.plots.geometry import Scale, padded_range, spread
from solver.plots.pens import GAP
from solver.plots.sheet import Sheet
from solver.plots.specs import Interval, NumberLine

_NAME_SHARE = 0.27
_CAP = 3.5
_BETWEEN_ROWS = 10.0
_BETWEEN_LIMITS = 10.0


def draw_number_line(sheet: Sheet, spec: NumberLine) -> None:
    estimate = spec.estimate.value
    limits = [limit.value for each in spec.intervals for limit in (each.lower, each.upper)]
    low, high = padded_range([estimate, *limits, *(2 * estimate - limit for limit in limits)], 0.1)
    # Names have a column of their own, so that the line through the estimate crosses no text.
    names = [sheet.letter(each.name, _NAME_SHARE * sheet.width) for each in spec.intervals]
    scale = Scale(low, high, sheet.left, sheet.right)
    overhang = room_for_ticks_below(sheet, scale, spec)
    names_width = max((name.width for name in names), default=0.0)
    scale = Scale(low, high, sheet.left + max(names_width + 3 * GAP, overhang), sheet.right - overhang)
    sheet.stroke([scale.start, scale.end], [0, 0], pens.RULE)
    draw_ticks_below(sheet, scale, spec)
    draw_name_below(sheet, spec.axis_label, scale.start, scale.end)

    centre = scale.place(estimate)
    for interval, name in reversed(list(zip(spec.intervals, names, strict=True))):
        height = sheet.top + _BETWEEN_ROWS + max(name.height / 2, _CAP)
        sheet.write(name, sheet.left, height + name.height / 2, "left")
        _draw_interval(sheet, scale, interval, centre, height)
    top = sheet.top + 2 * GAP
    sheet.stroke([centre, centre], [0, top], pens.GUIDE)
    label = sheet.letter(spec.estimate.label)
    sheet.write(label, centre, top + GAP + label.height)


def _draw_interval(sheet: Sheet, scale: Scale, interval: Interval, centre: float, height: float) -> None:
    ends = [scale.place(interval.lower.value), scale.place(interval.upper.value)]
    sheet.stroke(ends, [height, height], pens.HEAVY)
    sheet.dots([centre], [height], pens.DOT._replace(size=5.5))
    halves = (scale.start, centre - _BETWEEN_LIMITS / 2), (centre + _BETWEEN_LIMITS / 2, sheet.right)
    for limit, end, (left, right) in zip((interval.lower, interval.upper), ends, halves, strict=True):
        sheet.stroke([end, end], [height - _CAP, height + _CAP], pens.CURVE)
        label = sheet.letter(limit.label, right - left)
        [x] = spread([end], [label.width], left, right, 0)
        sheet.write(label, x, height + _CAP + GAP / 2 + label.height)
