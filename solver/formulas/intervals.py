"""Standard errors, and intervals for the mean, an individual, the slope and the intercept."""

from collections.abc import Iterator
from functools import partial

from solver.formulas.declarations import (
    BACKWARD,
    EVERY_MODEL,
    WITH_INTERCEPT,
    Formula,
    Quantity,
    Range,
    Topic,
)
from solver.formulas.variation import NO_ERROR_ESTIMATE

_CENTRES = {"mean": "y_hat", "individual": "y_hat", "slope": "slope", "intercept": "intercept"}

about_y = partial(Quantity, blocked_by=NO_ERROR_ESTIMATE, unit_of="y")


def interval_quantities(name: str, options: tuple[str, ...]) -> Iterator[Quantity]:
    yield about_y(f"{name}_margin", Range.NOT_NEGATIVE, options=options)
    for limit in ("lower", "upper"):
        yield about_y(f"{name}_{limit}", options=options, group="limits")


def limits(name: str, centre: str) -> Iterator[Formula]:
    lower, upper, margin = f"{name}_lower", f"{name}_upper", f"{name}_margin"
    yield Formula(lower, "margin", f"{centre} - {margin}", models=EVERY_MODEL)
    yield Formula(upper, "margin", f"{centre} + {margin}", models=EVERY_MODEL)
    yield Formula(margin, "limits", f"({upper} - {lower}) / 2", BACKWARD, EVERY_MODEL)
    yield Formula(margin, "one_limit", f"{upper} - {centre}", 2 * BACKWARD, EVERY_MODEL)
    yield Formula(margin, "one_limit", f"{centre} - {lower}", 2 * BACKWARD, EVERY_MODEL)
    yield Formula(centre, f"{name}_limits", f"({lower} + {upper}) / 2", BACKWARD, EVERY_MODEL)


def margins_about_the_line(leverage: str, models: tuple[str, ...]) -> Iterator[Formula]:
    yield Formula("mean_margin", "standard_error", f"t_crit * s_yx * sqrt({leverage})", models=models)
    yield Formula(
        "individual_margin", "standard_error", f"t_crit * s_yx * sqrt(1 + {leverage})", models=models
    )


def leverage_at(x: str) -> str:
    return f"1 / n + ({x} - mean_x)^2 / sxx"


QUANTITIES = (
    Quantity("t_crit", options=("tail",), blocked_by=("one_point", "no_freedom"), is_tabled=True),
    about_y("se_slope", Range.NOT_NEGATIVE),
    about_y("se_intercept", Range.NOT_NEGATIVE),
    *(
        quantity
        for name, centre in _CENTRES.items()
        for quantity in interval_quantities(name, ("at", "tail") if centre == "y_hat" else ("tail",))
    ),
)

FORMULAS = (
    Formula("t_crit", "distribution", "t_critical(tail, df)", models=EVERY_MODEL, looked_up=True),
    Formula("se_slope", "standard_error", "s_yx / sqrt(sxx)"),
    Formula("se_intercept", "standard_error", "s_yx * sqrt(1 / n + mean_x^2 / sxx)"),
    *margins_about_the_line(leverage_at("at"), WITH_INTERCEPT),
    Formula("slope_margin", "standard_error", "t_crit * se_slope", models=EVERY_MODEL),
    Formula("intercept_margin", "standard_error", "t_crit * se_intercept"),
    *(formula for name, centre in _CENTRES.items() for formula in limits(name, centre)),
    Formula("se_slope", "margin", "slope_margin / t_crit", BACKWARD, EVERY_MODEL),
    Formula("se_intercept", "margin", "intercept_margin / t_crit", BACKWARD),
    Formula("s_yx", "slope_error", "se_slope * sqrt(sxx)", BACKWARD),
    Formula("sxx", "slope_error", "(s_yx / se_slope)^2", BACKWARD),
)


def interval_topic(topic: str, name: str, centre: str, models: tuple[str, ...] = EVERY_MODEL) -> Topic:
    first = (centre, f"{name}_margin", f"log_{name}_lower", f"log_{name}_upper")
    return Topic(topic, (f"{name}_lower", f"{name}_upper"), first, models=models)


TOPICS = (
    interval_topic("mean_interval", "mean", "y_hat"),
    interval_topic("prediction_interval", "individual", "y_hat"),
    interval_topic("slope_interval", "slope", "slope"),
    interval_topic("intercept_interval", "intercept", "intercept", WITH_INTERCEPT),
)
