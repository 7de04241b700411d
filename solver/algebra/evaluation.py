"""Turns an expression into a function of named values."""

import operator
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, TypeAlias

from solver.algebra.columns import Column, Value
from solver.algebra.expression import Expr, Power, Product, Sum, height
from solver.algebra.numbers import Rational, add

Evaluator: TypeAlias = Callable[[Mapping[str, Any]], Any]

_FOR_TWO_OPERANDS = {Sum: add, Product: operator.mul}


@cache
def evaluator(expression: Expr, columns: frozenset[str] = frozenset()) -> Evaluator:
    """Compile once, because a step evaluates each of its lines many times while it chooses digits.

    The names in `columns` stand for columns, and what is built on them is a column too.
    """
    if expression.is_Symbol:
        return operator.itemgetter(expression.name)
    if expression.is_Rational:
        constant = Rational(expression.p, expression.q)
        return lambda _: constant
    kind = type(expression)
    operands = [evaluator(argument, columns) for argument in expression.args]
    compute = _FOR_TWO_OPERANDS.get(kind, kind.compute) if len(operands) == 2 else kind.compute
    if kind is Power and expression.args[1] == 2 and height(expression) <= 2:
        compute = _square
    if kind.row_by_row and is_column(expression, columns):
        return lambda values: Column(compute, [operand(values) for operand in operands])
    if len(operands) == 2:
        left, right = operands
        return lambda values: compute(left(values), right(values))
    return lambda values: compute(*[operand(values) for operand in operands])


def _square(base: Rational, _: Rational) -> Rational:
    """Only a tower of powers can run away, so a lone square needs no check on its size."""
    return base * base


@cache
def is_column(expression: Expr, columns: frozenset[str]) -> bool:
    if not expression.args:
        return bool(expression.is_Symbol and expression.name in columns)
    return bool(expression.row_by_row) and any(is_column(each, columns) for each in expression.args)


def evaluate(expression: Expr, values: Mapping[str, Value]) -> Value:
    columns = frozenset(name for name, value in values.items() if not isinstance(value, Rational))
    result: Value = evaluator(expression, columns)(values)
    return result
