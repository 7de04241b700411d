"""The key. It goes under the plot, where it can cover nothing."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.plots.pens import GAP, Marker, Shade, Stroke
from solver.plots.sheet import Sheet
from solver.plots.specs import Label

_SAMPLE_WIDTH = 20.0
_SAMPLE_HEIGHT = 7.0
_INDENT = _SAMPLE_WIDTH + 2 * GAP
_BETWEEN_COLUMNS = 14.0


class Entry(NamedTuple):
    pen: Stroke | Marker | Shade
    label: Label


def draw_legend(sheet: Sheet, entries: Sequence[Entry], centre: float) -> None:
    lettered = [(pen, sheet.letter(label, sheet.width - _INDENT)) for pen, label in entries]
    lettered = [(pen, lettering) for pen, lettering in lettered if lettering.lines]
    if not lettered:
        return
    for row_count in range(1, len(lettered) + 1):
        columns = [lettered[start : start + row_count] for start in range(0, len(lettered), row_count)]
        widths = [_INDENT + max(lettering.width for _, lettering in column) for column in columns]
        width = sum(widths) + _BETWEEN_COLUMNS * (len(columns) - 1)
        if width <= sheet.width:
            break
    left = max(min(centre - width / 2, sheet.right - width), sheet.left)
    top = sheet.bottom - 3 * GAP
    for row_number in range(row_count):
        row = lettered[row_number::row_count]
        baseline = top - max(lettering.baselines[0] for _, lettering in row)
        for column, (pen, lettering) in enumerate(row):
            x = left + sum(widths[:column]) + column * _BETWEEN_COLUMNS
            _draw_sample(sheet, pen, x, baseline + lettering.size / 4)
            sheet.write(lettering, x + _INDENT, baseline + lettering.baselines[0], "left")
        top = sheet.bottom - GAP


def _draw_sample(sheet: Sheet, pen: Stroke | Marker | Shade, left: float, middle: float) -> None:
    ends = [left, left + _SAMPLE_WIDTH]
    match pen:
        case Stroke():
            sheet.stroke(ends, [middle, middle], pen)
        case Marker():
            sheet.dots([left + _SAMPLE_WIDTH / 2], [middle], pen._replace(opacity=1.0))
        case Shade():
            sheet.shade(ends, middle - _SAMPLE_HEIGHT / 2, middle + _SAMPLE_HEIGHT / 2, pen)
