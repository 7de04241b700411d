"""Works the engine's formulas in floats. Marking re-runs a derivation hundreds of times, to a few digits."""

import math
import operator
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any

from solver.algebra import expression as nodes
from solver.algebra.expression import Expr, subtrees
from solver.algebra.numbers import Rational
from solver.algebra.parsing import parse
from solver.formulas.functions import FUNCTIONS

Rule = Callable[[Mapping[str, Any]], float]
NO_VALUE = (ArithmeticError, ValueError)
"""What a rule raises where its formula has no value."""

_SIGNS = {nodes.Sum: "+", nodes.Difference: "-", nodes.Product: "*", nodes.Quotient: "/", nodes.Power: "^"}
_FUNCTION_NAMES = {kind: name for name, (kind, _) in FUNCTIONS.items()}
_IN_FLOATS: Mapping[type, Callable[..., float]] = {
    nodes.Sum: lambda *terms: sum(terms),
    nodes.Difference: operator.sub,
    nodes.Product: lambda *factors: math.prod(factors),
    nodes.Quotient: operator.truediv,
    nodes.Negation: operator.neg,
    nodes.Power: math.pow,
    nodes.Root: math.sqrt,
    nodes.Absolute: abs,
    nodes.Logarithm: math.log,
    nodes.Exponential: math.exp,
}


@cache
def can_be_rerun(expression: Expr) -> bool:
    """False where it takes a whole column in any way but a total, as ranking does."""
    return all(node.row_by_row or isinstance(node, nodes.Total) for node in subtrees(expression) if node.args)


@cache
def written(expression: Expr) -> str:
    """Text that `rule_for` reads back, so that a derivation can be stored."""
    if not expression.args:
        return str(expression) if expression.is_Symbol else f"({expression})"
    kind, arguments = type(expression), [written(each) for each in expression.args]
    if kind in _SIGNS:
        return f"({_SIGNS[kind].join(arguments)})"
    return (
        f"(-{arguments[0]})" if kind is nodes.Negation else f"{_FUNCTION_NAMES[kind]}({','.join(arguments)})"
    )


@cache
def expression_of(text: str) -> Expr:
    return parse(text, FUNCTIONS)


@cache
def rule_for(text: str, keep: Callable[[float], float] | None = None) -> Rule:
    """`keep` rounds the result of each operation within the formula."""
    return _compiled(expression_of(text), keep)


def _compiled(expression: Expr, keep: Callable[[float], float] | None) -> Rule:
    if expression.is_Symbol:
        return operator.itemgetter(expression.name)
    if expression.is_Rational:
        constant = float(expression)
        return lambda _: constant
    kind, operands = type(expression), [_compiled(each, keep) for each in expression.args]
    if keep:
        operands = [
            _kept(rule, keep) if each.args else rule
            for each, rule in zip(expression.args, operands, strict=True)
        ]
    if kind is nodes.Total:
        return lambda values: sum(map(operands[0], rows_of(values)))
    compute = operation_in_floats(kind)
    if len(operands) == 1:
        only = operands[0]
        return lambda values: compute(only(values))
    if len(operands) == 2:
        left, right = operands
        return lambda values: compute(left(values), right(values))
    return lambda values: compute(*[operand(values) for operand in operands])


def _kept(rule: Rule, keep: Callable[[float], float]) -> Rule:
    return lambda values: keep(rule(values))


def operation_in_floats(kind: Any) -> Callable[..., float]:
    return _IN_FLOATS.get(kind) or (lambda *operands: float(kind.compute(*map(Rational, operands))))


def rows_of(values: Mapping[str, Any]) -> Iterator[Mapping[str, float]]:
    """The values in each row of their columns. One mapping is reused, so take from it at once."""
    row, columns = dict(values), {name: each for name, each in values.items() if isinstance(each, tuple)}
    for cells in zip(*columns.values(), strict=True):
        row.update(zip(columns, cells, strict=True))
        yield row


def first_place(value: float) -> int:
    """The power of ten of a value's first digit; 0 for zero."""
    return math.floor(math.log10(abs(value))) if value else 0


def places_for_digits(value: float, digits: int) -> int:
    return digits - 1 - first_place(value)


def half_unit(places: int) -> float:
    return 0.5 * 10.0 ** -max(places, -300)


def rounded_to(value: float, places: int) -> float:
    """Half away from zero, as by hand. The nudge makes a float that stands for a tie round as one."""
    return round(value * (1 + 1e-14), places)
