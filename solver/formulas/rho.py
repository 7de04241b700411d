"""Further inference on ρ: the critical value of r, and Fisher's z."""

from functools import partial

from solver.formulas.correlation import NO_CORRELATION
from solver.formulas.declarations import WITH_INTERCEPT, Formula, Quantity, Range, Test, Topic
from solver.formulas.intervals import limits
from solver.formulas.significance import p_values

_NO_FISHER_Z = (*NO_CORRELATION, "no_freedom", "perfect_fit")
_LIMITS = ("lower", "upper")

fisher = partial(Quantity, blocked_by=_NO_FISHER_Z)


def _fisher_z(r: str) -> str:
    return f"1 / 2 * ln((1 + {r}) / (1 - {r}))"


QUANTITIES = (
    Quantity(
        "r_crit", Range.CORRELATION, options=("tail",), blocked_by=("one_point", "no_freedom"), is_tabled=True
    ),
    fisher("fisher_z"),
    Quantity("fisher_null", options=("null",)),
    Quantity("se_fisher", Range.NOT_NEGATIVE),
    Quantity("z_crit", options=("tail",), is_tabled=True),
    fisher("fisher_margin", Range.NOT_NEGATIVE, options=("tail",)),
    *(fisher(f"fisher_{limit}", options=("tail",), group="limits") for limit in _LIMITS),
    *(fisher(f"r_{limit}", Range.CORRELATION, options=("tail",), group="restored") for limit in _LIMITS),
    fisher("z_r", options=("null",)),
    fisher("p_z", Range.PROBABILITY, options=("null", "alternative")),
)

FORMULAS = (
    Formula("r_crit", "t", "t_crit / sqrt(t_crit^2 + df)"),
    Formula("fisher_z", "transformation", _fisher_z("r")),
    Formula(
        "fisher_null", "transformation", _fisher_z("null"), fails="null must lie strictly between -1 and 1"
    ),
    Formula("se_fisher", "sample_size", "1 / sqrt(n - 3)", fails="Fisher's method needs at least 4 points"),
    Formula("z_crit", "distribution", "z_critical(tail)", looked_up=True),
    Formula("fisher_margin", "standard_error", "z_crit * se_fisher"),
    *(formula for formula in limits("fisher", "fisher_z") if formula.route == "margin"),
    *(Formula(f"r_{limit}", "transformation", f"tanh(fisher_{limit})") for limit in _LIMITS),
    Formula("z_r", "standard_error", "(fisher_z - fisher_null) / se_fisher"),
    *p_values("p_z", "z_r", family="z", rest=""),
)

TOPICS = (
    Topic(
        "critical_r_test",
        ("r", "r_crit"),
        models=WITH_INTERCEPT,
        test=Test("r", "r_crit", "p_r", method="critical_value"),
    ),
    Topic(
        "correlation_interval",
        ("r_lower", "r_upper"),
        ("fisher_lower", "fisher_upper"),
        models=WITH_INTERCEPT,
    ),
    Topic(
        "fisher_test", ("z_r", "p_z"), models=WITH_INTERCEPT, test=Test("z_r", "z_crit", "p_z", has_null=True)
    ),
)
