"""The correlation coefficient and the coefficient of determination."""

from collections.abc import Iterator
from functools import partial

from solver.formulas.declarations import (
    BACKWARD,
    EVERY_MODEL,
    FORWARD,
    ON_REQUEST,
    ROUNDABOUT,
    TALLY,
    Formula,
    Quantity,
    Range,
    Role,
    Topic,
)
from solver.formulas.line import NO_LINE, from_sums
from solver.formulas.summaries import DIVISORS

NO_CORRELATION = (*NO_LINE, "constant_y")

QUANTITIES = (
    Quantity("direction", role=Role.HIDDEN),
    Quantity("r", Range.CORRELATION, blocked_by=NO_CORRELATION),
    Quantity("r_squared", Range.SHARE, blocked_by=NO_CORRELATION),
)

in_any_model = partial(Formula, models=EVERY_MODEL)


def _from_variances(kind: str) -> Iterator[Formula]:
    cov, var_x, var_y, sd_x, sd_y = (kind + name for name in ("cov_xy", "var_x", "var_y", "sd_x", "sd_y"))
    yield in_any_model("r", "covariance", f"{cov} / sqrt({var_x} * {var_y})")
    yield in_any_model("r", "covariance", f"{cov} / ({sd_x} * {sd_y})")
    yield Formula("r", "slope", f"slope * ({sd_x} / {sd_y})", ROUNDABOUT)
    yield in_any_model(cov, "correlation", f"r * {sd_x} * {sd_y}", ROUNDABOUT)
    yield in_any_model(sd_x, "correlation", f"{cov} / (r * {sd_y})", BACKWARD)
    yield in_any_model(sd_y, "correlation", f"{cov} / (r * {sd_x})", BACKWARD)


FORMULAS = (
    in_any_model("r", "sums_of_squares", "sxy / sqrt(sxx * syy)"),
    *(formula for kind in DIVISORS for formula in _from_variances(kind)),
    Formula("r", "slope", "slope * sqrt(sxx / syy)", ROUNDABOUT),
    Formula(
        "r",
        "sums",
        f"({from_sums('x', 'y')}) / sqrt(({from_sums('x', 'x')}) * ({from_sums('y', 'y')}))",
        ON_REQUEST,
    ),
    Formula("r", "determination", "signed(direction, sqrt(r_squared))", ROUNDABOUT),
    *(
        Formula("direction", name, name, TALLY)
        for name in ("slope", "r", "sxy", *(f"{kind}cov_xy" for kind in DIVISORS), "t_r")
    ),
    in_any_model("r_squared", "variation", "ssr / sst"),
    Formula("r_squared", "correlation", "r^2"),
    in_any_model("r_squared", "error", "1 - sse / sst", 2 * FORWARD),
    in_any_model("sxy", "correlation", "r * sqrt(sxx * syy)", BACKWARD),
    Formula("sxx", "determination", "sxy^2 / (r_squared * syy)", BACKWARD),
    Formula("syy", "determination", "sxy^2 / (r_squared * sxx)", BACKWARD),
)

TOPICS = (
    Topic("correlation", ("r",)),
    Topic("determination", ("r_squared",)),
)
