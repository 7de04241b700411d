"""The line fitted again without some of the points."""

from solver.formulas.companions import Companion
from solver.formulas.declarations import TALLY, WITH_INTERCEPT, Formula, Option, Topic

_REFIT = Companion("refit", options=("without",), has_own_size=True)

OPTIONS = (Option("without", "say which points to leave out, as in without = [3]"),)

QUANTITIES = tuple(_REFIT.quantities())

FORMULAS = (
    *(Formula(f"refit_{v}", "rows", f"leaving_out({v}, without)", TALLY) for v in "xy"),
    Formula("refit_n", "rows", "size(refit_x)", TALLY, looked_up=True),
    *_REFIT.formulas(fails="a variable is constant over the points that are left"),
)

TOPICS = (
    Topic(
        "refit",
        ("refit_slope", "refit_intercept"),
        first=("slope", "intercept", "r", "refit_n"),
        then=("refit_r",),
        models=WITH_INTERCEPT,
    ),
)
