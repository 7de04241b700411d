"""Draws ticks and names along axes. A horizontal axis lies at height 0."""

from collections.abc import Sequence
from itertools import pairwise

from solver.plots.geometry import Box, Scale
from solver.plots.lettering import Lettering
from solver.plots.pens import GAP, LABEL_SIZE, RULE, SMALL_SIZE, TICK_LENGTH
from solver.plots.sheet import Sheet
from solver.plots.specs import Label, Mark, Plot
from solver.plots.ticks import tick_choices

TICK_LABEL_OFFSET = TICK_LENGTH + GAP
_BETWEEN_TICK_LABELS = 10.0
_BETWEEN_UPRIGHT_TICKS = 20.0
_MOST_UPRIGHT_LINES = 4


def draw_ticks_below(
    sheet: Sheet, scale: Scale, plot: Plot, whole_numbers: bool = False, taken: Sequence[Box] = ()
) -> None:
    """A tick whose label would touch a taken box, or leave the page, is left out."""
    for ticks in tick_choices(scale, plot, whole_numbers):
        labelled = [(scale.place(tick.value), sheet.letter(tick.label)) for tick in ticks]
        boxes = [_box_below(*each) for each in labelled]
        if all(first.right + _BETWEEN_TICK_LABELS <= second.left for first, second in pairwise(boxes)):
            break
    occupied = list(taken)
    for (place, lettering), box in zip(labelled, boxes, strict=True):
        is_on_page = sheet.left - GAP <= box.left and box.right <= sheet.right + GAP
        if is_on_page and not any(box.grown(2 * GAP).overlaps(other) for other in occupied):
            sheet.stroke([place, place], [0, -TICK_LENGTH], RULE)
            occupied.append(sheet.write(lettering, place, box.top))


def room_for_ticks_below(sheet: Sheet, scale: Scale, plot: Plot, whole_numbers: bool = False) -> float:
    """How far a label at the very end of the axis would stick out."""
    return sheet.letter(next(tick_choices(scale, plot, whole_numbers))[-1].label).width / 2


def draw_name_below(sheet: Sheet, name: Label, left: float, right: float) -> None:
    sheet.write(sheet.letter(name, right - left, LABEL_SIZE), (left + right) / 2, sheet.bottom - GAP)


def draw_upright_axis(sheet: Sheet, scale: Scale, plot: Plot, name: Label, whole_numbers: bool) -> float:
    """Starts from the left margin, and returns where that puts the axis."""
    ticks: list[Mark] = []
    for ticks in tick_choices(scale, plot, whole_numbers):
        if scale.place(ticks[1].value) - scale.place(ticks[0].value) >= _BETWEEN_UPRIGHT_TICKS:
            break
    title = sheet.letter(name, scale.end - scale.start, LABEL_SIZE)
    if len(title.lines) > _MOST_UPRIGHT_LINES:
        title = sheet.letter(name, size=SMALL_SIZE)
    sheet.write_upwards(title, sheet.left, (scale.start + scale.end) / 2)
    letterings = [sheet.letter(tick.label) for tick in ticks]
    labels_end = sheet.left + title.height + 2 * GAP + max(each.width for each in letterings)
    axis = labels_end + TICK_LABEL_OFFSET
    places = scale.places([tick.value for tick in ticks])
    for place, lettering in zip(places, letterings, strict=True):
        sheet.stroke([axis, axis - TICK_LENGTH], [place, place], RULE)
        sheet.write(lettering, labels_end, place + lettering.baselines[0] - lettering.size / 3, "right")
    sheet.stroke([axis, axis], [scale.start, scale.end], RULE)
    return axis


def _box_below(place: float, lettering: Lettering) -> Box:
    # Labels share a baseline, however tall an exponent makes one of them.
    top = -TICK_LABEL_OFFSET - 0.8 * lettering.size + lettering.baselines[0]
    return Box(place - lettering.width / 2, top - lettering.height, place + lettering.width / 2, top)
