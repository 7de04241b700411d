"""Picks the drawing that a spec calls for."""

from solver.plots.number_line import draw_number_line
from solver.plots.rejection import draw_rejection
from solver.plots.scatter import draw_scatter
from solver.plots.sheet import Sheet
from solver.plots.specs import NumberLine, Scatter, Spec, TestCurve


def composed(spec: Spec) -> Sheet:
    sheet = Sheet(spec)
    match spec:
        case Scatter():
            draw_scatter(sheet, spec)
        case NumberLine():
            draw_number_line(sheet, spec)
        case TestCurve():
            draw_rejection(sheet, spec)
    return sheet
