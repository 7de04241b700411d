"""What can be worked from any line, and not only from that of least squares."""

from collections.abc import Iterable

from solver.formulas.declarations import Formula

ESTIMATES = frozenset(("y_hat", "residual", "x_for_y", "y_change", "log_y_hat", "log_x_for_y"))
RESULTS = ESTIMATES | {"sse"}
_ON_THE_WAY = ("x", "y", "fitted", "residuals", "log_at", "log_at_y", "log_observed")


def needing_least_squares(formulas: Iterable[Formula]) -> frozenset[Formula]:
    return frozenset(
        formula
        for formula in formulas
        if formula.target not in (*ESTIMATES, *_ON_THE_WAY)
        and (formula.target, formula.route) != ("sse", "residuals")
    )
