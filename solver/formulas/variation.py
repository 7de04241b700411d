"""Sums of squares, mean squares and the standard error of estimate: the entries of an ANOVA table."""

from functools import partial

from solver.formulas.declarations import (
    BACKWARD,
    EVERY_MODEL,
    FORWARD,
    ON_REQUEST,
    ROUNDABOUT,
    TALLY,
    WITH_INTERCEPT,
    Formula,
    Obstacle,
    Quantity,
    Range,
    Role,
    Topic,
)
from solver.formulas.line import NO_LINE

NO_ERROR_ESTIMATE = (*NO_LINE, "no_freedom")

_SQUARED_RESIDUALS = "total((y - fitted)^2)"

variation = partial(Quantity, range=Range.NOT_NEGATIVE, blocked_by=NO_LINE, exact_within=4)
in_any_model = partial(Formula, models=EVERY_MODEL)

QUANTITIES = (
    variation("sst", blocked_by=()),
    variation("sse"),
    variation("ssr"),
    variation("msr", group="mean_squares"),
    variation("mse", blocked_by=NO_ERROR_ESTIMATE, group="mean_squares"),
    Quantity("s_yx", Range.NOT_NEGATIVE, blocked_by=NO_ERROR_ESTIMATE, unit_of="y"),
    Quantity("adjusted_r_squared", blocked_by=(*NO_ERROR_ESTIMATE, "constant_y")),
    Quantity("df", Range.COUNT, Role.SUMMARY, blocked_by=("one_point",)),
    Quantity("df_total", Range.COUNT, Role.SUMMARY),
)

FORMULAS = (
    Formula("df", "sample_size", "n - 2", TALLY),
    Formula("df_total", "sample_size", "n - 1", TALLY),
    Formula("sst", "sums_of_squares", "syy", TALLY),
    in_any_model("sst", "variation", "ssr + sse", 2 * FORWARD),
    in_any_model("sse", "residuals", _SQUARED_RESIDUALS, table="residuals"),
    in_any_model("sse", "partition", _SQUARED_RESIDUALS, ON_REQUEST, table="partition"),
    Formula("sst", "partition", "total((y - mean_y)^2)", ON_REQUEST, table="partition", after=("fitted",)),
    Formula("ssr", "partition", "total((fitted - mean_y)^2)", ON_REQUEST, table="partition"),
    in_any_model("adjusted_r_squared", "determination", "1 - (1 - r_squared) * df_total / df"),
    Formula("sse", "shortcut", "syy - slope * sxy"),
    Formula("sse", "sums_of_squares", "syy - sxy^2 / sxx", ON_REQUEST),
    Formula("sse", "sums", "sum_y2 - intercept * sum_y - slope * sum_xy", ON_REQUEST),
    in_any_model("sse", "variation", "sst - ssr"),
    in_any_model("sse", "determination", "(1 - r_squared) * sst", 2 * FORWARD),
    in_any_model("ssr", "variation", "sst - sse"),
    Formula("ssr", "shortcut", "slope * sxy"),
    Formula("ssr", "slope", "slope^2 * sxx", 2 * FORWARD),
    in_any_model("ssr", "determination", "r_squared * sst", 2 * FORWARD),
    in_any_model("msr", "variation", "ssr / 1"),
    in_any_model("mse", "variation", "sse / df"),
    in_any_model("s_yx", "mean_square", "sqrt(mse)"),
    in_any_model("mse", "standard_error", "s_yx^2", ROUNDABOUT),
    in_any_model("sse", "mean_square", "df * mse", ROUNDABOUT),
    in_any_model("ssr", "mean_square", "1 * msr", ROUNDABOUT),
    in_any_model("sst", "determination", "ssr / r_squared", BACKWARD),
    in_any_model("sst", "error", "sse / (1 - r_squared)", BACKWARD),
    in_any_model("df", "mean_square", "sse / mse", BACKWARD),
    Formula("n", "df", "df + 2", ROUNDABOUT),
    Formula("n", "df_total", "df_total + 1", ROUNDABOUT),
    Formula("syy", "variation", "sst", ROUNDABOUT),
    Formula("sxx", "variation", "ssr / slope^2", BACKWARD),
    Formula("slope", "variation", "signed(direction, sqrt(ssr / sxx))", BACKWARD),
    Formula("slope", "explained", "ssr / sxy", BACKWARD),
)

OBSTACLES = (
    Obstacle(
        "no_freedom",
        "there are too few points: 2 leave no degrees of freedom for error, and at least 3 are needed",
        (("df", 0),),
        models=WITH_INTERCEPT,
    ),
    Obstacle(
        "perfect_fit",
        "the fit is perfect: every point lies on the line, which leaves no error to divide by",
        (("sse", 0), ("mse", 0), ("se_slope", 0), ("r_squared", 1)),
        explains=True,
    ),
)

TOPICS = (
    Topic("standard_error", ("s_yx",)),
    Topic("variation", ("sst", "ssr", "sse"), route="partition"),
    Topic("adjusted_determination", ("adjusted_r_squared",), first=("r_squared",)),
)
