"""Spearman's rank correlation, and its test."""

from solver.formulas import significance
from solver.formulas.companions import Companion, original
from solver.formulas.correlation import NO_CORRELATION
from solver.formulas.declarations import (
    BACKWARD,
    ON_REQUEST,
    ROUNDABOUT,
    TALLY,
    WITH_INTERCEPT,
    Formula,
    Obstacle,
    Quantity,
    Range,
    Role,
    Test,
    Topic,
)

_RANKS = Companion("rank", leaves_out=("mean_x", "mean_y", "slope", "intercept", "r"))
_SIDES = {"two-sided": 0, "less": -1, "greater": 1}

QUANTITIES = (
    *_RANKS.quantities(),
    Quantity("ties", role=Role.HIDDEN),
    Quantity("sum_d2", Range.NOT_NEGATIVE, Role.SUMMARY, exact_within=2, family="rank"),
    Quantity("r_s", Range.CORRELATION, blocked_by=NO_CORRELATION),
    Quantity("extreme_orderings", Range.COUNT, Role.SUMMARY, options=("alternative",)),
    Quantity("t_s", blocked_by=(*NO_CORRELATION, "no_freedom")),
    Quantity("p_s", Range.PROBABILITY, options=("alternative",), blocked_by=NO_CORRELATION),
    Quantity("p_s_by_t", Range.PROBABILITY, options=("alternative",), blocked_by=NO_CORRELATION),
)

FORMULAS = (
    *(Formula(f"rank_{v}", "ranks", f"ranks({v})", TALLY) for v in "xy"),
    Formula("ties", "ranks", "has_ties(x, y)"),
    Formula("sum_d2", "table", "total((rank_x - rank_y)^2)", TALLY, table="rank_differences"),
    Formula("r_s", "differences", "1 - 6 * sum_d2 / (n * (n^2 - 1))", unless="tied_ranks"),
    *_RANKS.formulas(fails=""),
    _RANKS.copy(original("r", "sums_of_squares").renamed({"r": "r_s"}), route="ranks"),
    *(
        Formula("extreme_orderings", route, text, cost, when=alternative, looked_up=True, unless=unless)
        for alternative, side in _SIDES.items()
        for route, text, cost, unless in (
            ("ranks", f"extreme_orderings(rank_x, rank_y, {side})", TALLY, ""),
            ("untied", f"extreme_untied_orderings(r_s, n, {side})", ROUNDABOUT, "tied_ranks"),
        )
    ),
    Formula("p_s", "exact", "extreme_orderings / factorial(n)", TALLY),
    Formula(
        "t_s",
        "approximation",
        significance.t_from_correlation("r_s", "r_s^2"),
        ON_REQUEST,
        fails="the ranks agree perfectly",
    ),
    *significance.p_values("p_s", "t_s"),
    *significance.p_values("p_s_by_t", "t_s"),
    *(
        Formula("p_s", "perfect_order", text, cost, when=alternative, looked_up=True, unless=unless)
        for alternative, side in _SIDES.items()
        for text, cost, unless in (
            (f"chance_of_ranks(rank_x, rank_y, {side})", BACKWARD, ""),
            (f"chance_of_untied_ranks(r_s, n, {side})", 2 * BACKWARD, "tied_ranks"),
        )
    ),
)

OBSTACLES = (Obstacle("tied_ranks", "some ranks are tied", (("ties", 1),)),)

TOPICS = (
    Topic("spearman", ("r_s",), models=WITH_INTERCEPT),
    Topic(
        "spearman_test",
        ("r_s", "p_s"),
        models=WITH_INTERCEPT,
        test=Test("r_s", "", "p_s", method="p_value"),
        forms=(("r_s",), ("p_s", "p_s_by_t")),
    ),
)
