"""Sums, means, sums of squares, variances and the covariance."""

from collections.abc import Iterator
from functools import partial

from solver.formulas.declarations import (
    BACKWARD,
    EVERY_MODEL,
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

formula = partial(Formula, models=EVERY_MODEL)
summary = partial(Quantity, role=Role.SUMMARY, exact_within=5)
column_total = partial(summary, exact_within=30)
spread = partial(summary, range=Range.NOT_NEGATIVE)

DIVISOR_N = "pop_"
"""The prefix of a variance, standard deviation or covariance with divisor n."""
DIVISORS = {"": "(n - 1)", DIVISOR_N: "n"}

QUANTITIES = (
    Quantity("x", role=Role.COLUMN),
    Quantity("y", role=Role.COLUMN),
    summary("n", Range.COUNT),
    column_total("sum_x", group="sums", unit_of="x"),
    column_total("sum_y", group="sums", unit_of="y"),
    column_total("sum_xy", group="sums"),
    column_total("sum_x2", Range.NOT_NEGATIVE, group="sums"),
    column_total("sum_y2", Range.NOT_NEGATIVE, group="sums"),
    summary("mean_x", group="means", unit_of="x"),
    summary("mean_y", group="means", unit_of="y"),
    summary("sxy", group="squares"),
    spread("sxx", group="squares"),
    spread("syy", group="squares"),
    *(
        quantity
        for kind in DIVISORS
        for quantity in (
            summary(f"{kind}cov_xy", blocked_by=("one_point",), group="variances"),
            spread(f"{kind}var_x", blocked_by=("one_point",), group="variances"),
            spread(f"{kind}var_y", blocked_by=("one_point",), group="variances"),
            spread(f"{kind}sd_x", blocked_by=("one_point",), group="deviations", unit_of="x"),
            spread(f"{kind}sd_y", blocked_by=("one_point",), group="deviations", unit_of="y"),
        )
    ),
)


def _of_one_variable(v: str) -> Iterator[Formula]:
    yield formula(f"sum_{v}", "table", f"total({v})", TALLY, table="sums")
    yield formula(f"sum_{v}", "mean", f"n * mean_{v}", ROUNDABOUT)
    yield formula(f"sum_{v}2", "table", f"total({v}^2)", TALLY, table="sums")
    yield formula(f"sum_{v}2", "sums_of_squares", f"s{v}{v} + n * mean_{v}^2", BACKWARD)
    yield formula(f"mean_{v}", "sums", f"sum_{v} / n")
    yield formula("n", f"mean_{v}", f"sum_{v} / mean_{v}", BACKWARD)
    yield formula(f"s{v}{v}", "means", f"sum_{v}2 - n * mean_{v}^2")
    yield formula(f"s{v}{v}", "shortcut", f"sum_{v}2 - sum_{v}^2 / n")
    yield formula(f"s{v}{v}", "deviations", f"total(({v} - mean_{v})^2)", table="deviations", after=_MEANS)
    for kind, divisor in DIVISORS.items():
        yield formula(f"s{v}{v}", "variance", f"{divisor} * {kind}var_{v}")
        yield formula(f"{kind}var_{v}", "sums_of_squares", f"s{v}{v} / {divisor}")
        yield formula(f"{kind}var_{v}", "deviation", f"{kind}sd_{v}^2")
        yield formula(f"{kind}sd_{v}", "variance", f"sqrt({kind}var_{v})")


def _of_both_variables() -> Iterator[Formula]:
    yield formula("sum_xy", "table", "total(x * y)", TALLY, table="sums")
    yield formula("sum_xy", "sums_of_squares", "sxy + n * mean_x * mean_y", BACKWARD)
    yield formula("sxy", "means", "sum_xy - n * mean_x * mean_y")
    yield formula("sxy", "shortcut", "sum_xy - sum_x * sum_y / n")
    yield formula("sxy", "deviations", "total((x - mean_x) * (y - mean_y))", table="deviations")
    for kind, divisor in DIVISORS.items():
        yield formula("sxy", "covariance", f"{divisor} * {kind}cov_xy")
        yield formula(f"{kind}cov_xy", "sums_of_squares", f"sxy / {divisor}")


_MEANS = ("mean_x", "mean_y")
FORMULAS = (*_of_one_variable("x"), *_of_one_variable("y"), *_of_both_variables())

OBSTACLES = (
    Obstacle(
        "one_point", "there is only 1 point, and at least 2 are needed", (("n", 1),), models=WITH_INTERCEPT
    ),
    *(
        Obstacle(
            f"constant_{v}",
            f"<{v}> is constant: every one of its values is the same",
            ((f"s{v}{v}", 0), (f"var_{v}", 0), (f"{DIVISOR_N}var_{v}", 0)),
            models=WITH_INTERCEPT,
        )
        for v in "xy"
    ),
)

TOPICS = (Topic("covariance", ("cov_xy",)),)
