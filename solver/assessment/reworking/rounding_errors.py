"""How far rounding on the way can move each value of a derivation, by whichever route it is worked."""

import math
from collections.abc import Mapping
from typing import Any

from solver.algebra.expression import Expr, Total
from solver.assessment.reworking.derivation import Derivation, Node, Route
from solver.assessment.reworking.floating import (
    NO_VALUE,
    expression_of,
    first_place,
    operation_in_floats,
    places_for_digits,
    rows_of,
)

FEWEST_KEPT = 4
"""A value of no more digits than this is carried whole."""
_STEP = 1e-6


def worst_errors(derivation: Derivation, positions: set[int]) -> dict[int, float]:
    """The most error in each value, times 10^k, when every result on the way keeps k significant digits.

    Each rounding is taken at its worst, and none is trusted to cancel another.
    """
    errors: dict[int, Any] = {}
    for position in sorted(positions):
        node = derivation[position]
        if node.kind == "logarithms":
            errors[position] = tuple(_own_rounding(each, 0) for each in node.value)
        elif node.kind in ("fixed", "table"):
            errors[position] = (0.0,) * len(node.value) if isinstance(node.value, tuple) else 0.0
        else:
            by_routes = [_by_route(route, derivation, errors) for route in node.routes]
            errors[position] = max(by_routes, default=_own_rounding(node.value, 0))
    return errors


def _by_route(route: Route, derivation: Derivation, errors: Mapping[int, Any]) -> float:
    nodes: Mapping[str, Node] = {name: derivation[at] for name, at in route.operands.items()}
    values = {name: node.value for name, node in nodes.items()}
    try:
        return _bounded(
            expression_of(route.formula), values, {n: errors[at] for n, at in route.operands.items()}
        )[1]
    except NO_VALUE:
        return math.inf


def _bounded(expression: Expr, values: Mapping[str, Any], errors: Mapping[str, Any]) -> tuple[float, float]:
    if not expression.args:
        return (
            (values[expression.name], errors[expression.name])
            if expression.is_Symbol
            else (float(expression), 0)
        )
    if isinstance(expression, Total):
        terms = [
            _bounded(expression.args[0], *row) for row in zip(rows_of(values), rows_of(errors), strict=True)
        ]
        value, error = sum(term for term, _ in terms), sum(error for _, error in terms)
        return value, error + _own_rounding(value, error)
    compute = operation_in_floats(type(expression))
    operands = [_bounded(each, values, errors) for each in expression.args]
    exact = [value for value, _ in operands]
    value, error = compute(*exact), 0.0
    for index, (operand, its_error) in enumerate(operands):
        if its_error:
            # Towards zero, since a share may be at its upper bound.
            step = -_STEP * operand or _STEP * its_error
            moved = compute(*exact[:index], operand + step, *exact[index + 1 :])
            error += abs((moved - value) / step) * its_error
    return value, error + _own_rounding(value, error)


def _own_rounding(value: float, error_so_far: float) -> float:
    is_short = not error_so_far and math.isclose(
        value, round(value, places_for_digits(value, FEWEST_KEPT)), rel_tol=1e-13
    )
    return 0.0 if is_short or not value else 5 * 10.0 ** first_place(value)
