"""Coded data, u = (x − shift)/scale, and changes of unit, x′ = factor·x + offset."""

from collections.abc import Iterator
from functools import partial

from solver.formulas.companions import Companion
from solver.formulas.declarations import (
    ON_REQUEST,
    STRAIGHT_LINE,
    TALLY,
    Formula,
    Option,
    Quantity,
    Range,
    Role,
    Topic,
)
from solver.formulas.line import NO_LINE

CODED = "the coding is stated"
CODING = ("x_shift", "x_scale", "y_shift", "y_scale")
_CONVERSION = ("x_offset", "x_factor", "y_offset", "y_factor")
NEW_UNITS = ("new_x_unit", "new_y_unit")
_CODED = Companion("coded", options=CODING, models=STRAIGHT_LINE)

formula = partial(Formula, models=STRAIGHT_LINE)
by_coding = partial(formula, when=CODED)
converted = partial(Quantity, options=_CONVERSION, blocked_by=NO_LINE, family="converted")

OPTIONS = tuple(
    Option(name, neutral=int(name.endswith(("scale", "factor"))), unit_of=name[0] * (name in CODING))
    for name in (*CODING, *_CONVERSION)
)

QUANTITIES = (
    *_CODED.quantities(),
    *(converted(f"converted_{v}", role=Role.COLUMN) for v in "xy"),
    converted("converted_slope"),
    converted("converted_intercept"),
    converted("converted_r", Range.CORRELATION),
)


def _of_one_variable(v: str) -> Iterator[Formula]:
    yield by_coding(f"coded_{v}", "coding", f"({v} - {v}_shift) / {v}_scale", TALLY)
    yield formula(f"converted_{v}", "conversion", f"{v}_factor * {v} + {v}_offset", TALLY)
    yield by_coding(f"mean_{v}", "coding", f"{v}_shift + {v}_scale * coded_mean_{v}", ON_REQUEST)
    yield by_coding(f"s{v}{v}", "coding", f"{v}_scale^2 * coded_s{v}{v}", ON_REQUEST)


FORMULAS = (
    *_CODED.formulas(fails="a variable is constant"),
    *_of_one_variable("x"),
    *_of_one_variable("y"),
    by_coding("sxy", "coding", "x_scale * y_scale * coded_sxy", ON_REQUEST),
    by_coding("slope", "coding", "coded_slope * y_scale / x_scale", ON_REQUEST),
    by_coding("intercept", "coding", "y_shift + y_scale * coded_intercept - slope * x_shift", ON_REQUEST),
    by_coding("r", "coding", "signed(x_scale * y_scale, coded_r)", ON_REQUEST),
    by_coding("coded_slope", "line", "slope * x_scale / y_scale", ON_REQUEST),
    by_coding("coded_intercept", "line", "(intercept + slope * x_shift - y_shift) / y_scale", ON_REQUEST),
    formula("converted_slope", "conversion", "slope * y_factor / x_factor"),
    formula(
        "converted_intercept", "conversion", "y_factor * intercept + y_offset - converted_slope * x_offset"
    ),
    formula("converted_r", "conversion", "signed(x_factor * y_factor, r)"),
)

TOPICS = (
    Topic(
        "coded_line",
        ("coded_slope", "coded_intercept"),
        then=("slope", "intercept"),
        route="coding",
        models=STRAIGHT_LINE,
    ),
    Topic("converted_line", ("converted_slope", "converted_intercept"), models=STRAIGHT_LINE),
)
