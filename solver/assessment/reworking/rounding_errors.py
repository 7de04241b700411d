"""How far rounding on the way can move each value of a derivation, by whichever route it is worked."""

import math
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from solver.algebra.expression import Expr, Total
from solver.assessment.reworking.derivation import Derivation, Route
from solver.assessment.reworking.floating import (
    NO_VALUE,
    expression_of,
    first_place,
    operation_in_floats,
    rows_of,
)

FEWEST_KEPT = 4
"""A value of no more digits than this is carried whole."""
_STEP = 1e-6

_Bounding = Callable[[Mapping[str, Any], Mapping[str, Any]], tuple[float, float]]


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
    values = {name: derivation[at].value for name, at in route.operands.items()}
    try:
        return _bounding(expression_of(route.formula))(
            values, {n: errors[at] for n, at in route.operands.items()}
        )[1]
    except NO_VALUE:
        return math.inf


@cache
def _bounding(expression: Expr) -> _Bounding:
    """A function from the operands' values and errors to the expression's own."""
    if expression.is_Symbol:
        name = expression.name
        return lambda values, errors: (values[name], errors[name])
    if not expression.args:
        constant = float(expression), 0.0
        return lambda _values, _errors: constant
    parts = list(map(_bounding, expression.args))

    def total(values: Mapping[str, Any], errors: Mapping[str, Any]) -> tuple[float, float]:
        value, error = map(math.fsum, zip(*map(parts[0], rows_of(values), rows_of(errors)), strict=True))
        return value, error + _own_rounding(value, error)

    if isinstance(expression, Total):
        return total
    compute = operation_in_floats(type(expression))

    def operation(values: Mapping[str, Any], errors: Mapping[str, Any]) -> tuple[float, float]:
        operands = [part(values, errors) for part in parts]
        exact = [value for value, _ in operands]
        value, error = compute(*exact), 0.0
        for index, (operand, its_error) in enumerate(operands):
            if its_error:
                # Towards zero, since a share may be at its upper bound.
                step = -_STEP * operand or _STEP * its_error
                exact[index] += step
                error += abs((compute(*exact) - value) / step) * its_error
                exact[index] = operand
        return value, error + _own_rounding(value, error)

    return operation


def _own_rounding(value: float, error_so_far: float) -> float:
    if not value or (not error_so_far and float(f"{value:.{FEWEST_KEPT - 1}e}") == float(f"{value:.12e}")):
        return 0.0
    return 5 * 10.0 ** first_place(value)
