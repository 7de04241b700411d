"""The t tests of the correlation, the slope and the intercept, and the global F test."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from solver.formulas.correlation import NO_CORRELATION
from solver.formulas.declarations import (
    BACKWARD,
    EVERY_MODEL,
    ON_REQUEST,
    ROUNDABOUT,
    WITH_INTERCEPT,
    Formula,
    Option,
    Quantity,
    Range,
    Test,
    Topic,
)
from solver.formulas.variation import NO_ERROR_ESTIMATE

NO_TEST = (*NO_ERROR_ESTIMATE, "perfect_fit")
NO_CORRELATION_TEST = (*NO_CORRELATION, "no_freedom", "perfect_fit")
NULL_IS_ZERO = "null is 0"


def against_zero(alternative: str) -> str:
    return f"{alternative}, and {NULL_IS_ZERO}"


in_any_model = partial(Formula, models=EVERY_MODEL)


def p_values(p: str, statistic: str, family: str = "t", rest: str = ", df") -> Iterator[Formula]:
    yield in_any_model(p, "distribution", f"{family}_beyond(abs({statistic}){rest})", when="two-sided")
    yield in_any_model(p, "distribution", f"{family}_below({statistic}{rest})", when="less")
    yield in_any_model(p, "distribution", f"{family}_above({statistic}{rest})", when="greater")


def _coefficient_test(name: str) -> Iterator[Formula]:
    yield in_any_model(f"t_{name}", "standard_error", f"({name} - null) / se_{name}")
    yield from p_values(f"p_{name}", f"t_{name}")
    yield in_any_model(f"se_{name}", "t", f"({name} - null) / t_{name}", BACKWARD)
    yield in_any_model(name, "t", f"t_{name} * se_{name}", BACKWARD, when=NULL_IS_ZERO)


def _from_a_printed_p_value() -> Iterator[Formula]:
    """Software prints a two-sided p-value, which a one-sided test halves."""
    yield in_any_model("p_two_sided", "printed", "p_slope", BACKWARD, when=against_zero("two-sided"))
    yield in_any_model("p_two_sided", "f_test", "p_f", 2 * BACKWARD)
    yield Formula("p_r", "printed", "p_slope", 3 * BACKWARD, when=NULL_IS_ZERO)
    yield in_any_model("p_f", "printed", "p_two_sided", 3 * BACKWARD)
    for (alternative, sign), signed in product((("greater", 1), ("less", -1)), ("t_slope", "slope")):
        halved = partial(in_any_model, "p_slope", "halving", when=against_zero(alternative), after=(signed,))
        yield halved("p_two_sided / 2", BACKWARD, with_sign=(signed, sign))
        yield halved("1 - p_two_sided / 2", BACKWARD, with_sign=(signed, -sign))


def t_from_correlation(r: str, its_square: str) -> str:
    return f"{r} / sqrt((1 - {its_square}) / df)"


def _share_from(f: str) -> str:
    return f"{f} / ({f} + df)"


QUANTITIES = (
    Quantity("t_r", blocked_by=NO_CORRELATION_TEST),
    Quantity("p_r", Range.PROBABILITY, options=("alternative",), blocked_by=NO_CORRELATION_TEST),
    *(
        quantity
        for name in ("slope", "intercept")
        for quantity in (
            Quantity(f"t_{name}", options=("null",), blocked_by=NO_TEST),
            Quantity(f"p_{name}", Range.PROBABILITY, options=("null", "alternative"), blocked_by=NO_TEST),
        )
    ),
    Quantity("p_two_sided", Range.PROBABILITY, blocked_by=NO_TEST),
    Quantity("f", Range.NOT_NEGATIVE, blocked_by=NO_TEST),
    Quantity(
        "f_crit",
        Range.NOT_NEGATIVE,
        options=("alpha",),
        blocked_by=("one_point", "no_freedom"),
        is_tabled=True,
    ),
    Quantity("p_f", Range.PROBABILITY, blocked_by=NO_TEST),
)

FORMULAS = (
    Formula("t_r", "correlation", t_from_correlation("r", "r_squared")),
    *p_values("p_r", "t_r"),
    *_coefficient_test("slope"),
    *_coefficient_test("intercept"),
    *_from_a_printed_p_value(),
    in_any_model("f", "mean_squares", "msr / mse"),
    in_any_model("f_crit", "distribution", "f_critical(alpha, 1, df)", looked_up=True),
    in_any_model("p_f", "distribution", "f_above(f, 1, df)"),
    # The tests of ρ = 0 and of a zero slope share one statistic, and F is its square.
    Formula("t_r", "slope", "slope / se_slope", ON_REQUEST),
    Formula("t_r", "slope_test", "t_slope", ON_REQUEST, when=NULL_IS_ZERO),
    Formula("t_slope", "correlation_test", "t_r", ON_REQUEST, when=NULL_IS_ZERO),
    in_any_model("f", "t", "t_slope^2", ON_REQUEST, when=NULL_IS_ZERO),
    Formula("f", "t", "t_r^2", ON_REQUEST),
    in_any_model("f", "determination", "r_squared / ((1 - r_squared) / df)", ON_REQUEST),
    in_any_model("r_squared", "t", _share_from("t_slope^2"), BACKWARD, when=NULL_IS_ZERO),
    Formula("r_squared", "t", _share_from("t_r^2"), BACKWARD),
    in_any_model("r_squared", "f", _share_from("f"), BACKWARD),
    Formula("t_r", "f", "signed(direction, sqrt(f))", BACKWARD),
    Formula("se_slope", "t", "slope / t_r", BACKWARD),
    Formula("slope", "t", "t_r * se_slope", BACKWARD),
    in_any_model("msr", "f", "f * mse", ROUNDABOUT),
    in_any_model("mse", "f", "msr / f", ROUNDABOUT),
)


OPTIONS = (Option("null", neutral=0, unit_of="y"),)


def _t_test(topic: str, name: str, models: tuple[str, ...], needs: tuple[str, ...] = ()) -> Topic:
    limits = () if name == "r" else (f"{name}_lower", f"{name}_upper")
    test = Test(f"t_{name}", "t_crit", f"p_{name}", has_null=name != "r", limits=limits)
    return Topic(topic, (test.statistic, test.p_value), models=models, test=test, needs_for_standard=needs)


TOPICS = (
    _t_test("correlation_test", "r", WITH_INTERCEPT),
    _t_test("slope_test", "slope", EVERY_MODEL, needs=("slope",)),
    _t_test("intercept_test", "intercept", WITH_INTERCEPT),
    Topic(
        "f_test",
        ("f", "p_f"),
        first=("sst", "sse", "ssr", "msr", "mse"),
        test=Test("f", "f_crit", "p_f", has_direction=False),
        check=("f", "t"),
        needs_for_standard=("mse",),
    ),
)
