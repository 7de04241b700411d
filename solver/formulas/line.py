"""The least-squares line, and the estimate that it gives."""

from collections.abc import Iterator

from solver.formulas.declarations import (
    BACKWARD,
    ON_REQUEST,
    ROUNDABOUT,
    TALLY,
    WITH_INTERCEPT,
    Formula,
    Option,
    Quantity,
    Role,
    Topic,
)
from solver.formulas.summaries import DIVISORS

NO_LINE = ("one_point", "constant_x")

QUANTITIES = (
    Quantity("slope", blocked_by=NO_LINE, unit_of="y"),
    Quantity("intercept", blocked_by=NO_LINE, unit_of="y"),
    Quantity("fitted", role=Role.COLUMN, blocked_by=NO_LINE),
    Quantity("y_hat", options=("at",), blocked_by=NO_LINE, unit_of="y"),
)


def _line_at(x: str) -> str:
    return f"intercept + slope * {x}"


def from_sums(u: str, v: str) -> str:
    """n times a sum of squares or products about the means."""
    return f"n * sum_{u}2 - sum_{u}^2" if u == v else "n * sum_xy - sum_x * sum_y"


def _from_variances(kind: str) -> Iterator[Formula]:
    cov, var_x, var_y, sd_x, sd_y = (kind + name for name in ("cov_xy", "var_x", "var_y", "sd_x", "sd_y"))
    by_correlation = f"r * ({sd_y} / {sd_x})"
    yield Formula("slope", "covariance", f"{cov} / {var_x}")
    yield Formula("slope", "correlation", by_correlation)
    yield Formula("slope", "correlation", f"r * sqrt({var_y} / {var_x})", opening=by_correlation)
    yield Formula(cov, "slope", f"slope * {var_x}", BACKWARD)
    yield Formula(var_x, "slope", f"{cov} / slope", BACKWARD)
    yield Formula(sd_x, "slope", f"r * {sd_y} / slope", BACKWARD)
    yield Formula(sd_y, "slope", f"slope * {sd_x} / r", BACKWARD)


FORMULAS = (
    Formula("slope", "sums_of_squares", "sxy / sxx"),
    *(formula for kind in DIVISORS for formula in _from_variances(kind)),
    Formula("slope", "correlation", "r * sqrt(syy / sxx)", ROUNDABOUT),
    Formula("slope", "sums", f"({from_sums('x', 'y')}) / ({from_sums('x', 'x')})", ON_REQUEST),
    Formula("intercept", "means", "mean_y - slope * mean_x"),
    Formula("fitted", "line", _line_at("x"), TALLY),
    Formula("y_hat", "line", _line_at("at")),
    Formula("mean_y", "line", _line_at("mean_x"), BACKWARD),
    Formula("mean_x", "line", "(mean_y - intercept) / slope", BACKWARD),
    Formula("slope", "intercept", "(mean_y - intercept) / mean_x", BACKWARD),
    Formula("slope", "estimate", "(y_hat - intercept) / at", BACKWARD),
    Formula("intercept", "estimate", "y_hat - slope * at", BACKWARD),
    Formula("sxy", "slope", "slope * sxx", BACKWARD),
    Formula("sxx", "slope", "sxy / slope", BACKWARD),
)

OPTIONS = (Option("at", "say at which x, as in at = 10", unit_of="x"),)

TOPICS = (
    Topic(
        "line",
        ("slope", "intercept"),
        then=("multiplier", "growth_factor"),
        models=WITH_INTERCEPT,
        forms=(("slope", "growth_factor"), ("multiplier", "intercept")),
        apart=("intercept",),
    ),
    Topic("prediction", ("y_hat",)),
)
