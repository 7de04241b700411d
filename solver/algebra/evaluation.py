"""Turns an expression into a function of named values."""

import operator
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, TypeAlias

from solver.algebra.columns import Column
from solver.algebra.expression import Expr, Power, Product, Sum, height
from solver.algebra.numbers import Rational, square

Evaluator: TypeAlias = Callable[[Mapping[str, Any]], Any]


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
    kind, arguments = type(expression), expression.args
    if kind in (Sum, Product) and len(arguments) > 2:
        arguments = kind(*arguments[:-1]), arguments[-1]
    compute = kind.compute
    if kind is Power and arguments[1] == 2 and height(expression) <= 2:
        compute, arguments = square, arguments[:1]
    operands = [evaluator(argument, columns) for argument in arguments]
    if kind.row_by_row and is_column(expression, columns):
        return lambda values: Column(compute, [operand(values) for operand in operands])
    match operands:
        case [only]:
            return lambda values: compute(only(values))
        case [_, _] if all(each.is_Symbol for each in arguments):
            first, second = (each.name for each in arguments)
            return lambda values: compute(values[first], values[second])
        case [left, right]:
            return lambda values: compute(left(values), right(values))
    return lambda values: compute(*[operand(values) for operand in operands])


@cache
def is_column(expression: Expr, columns: frozenset[str]) -> bool:
    if not expression.args:
        return bool(expression.is_Symbol and expression.name in columns)
    return bool(expression.row_by_row) and any(is_column(each, columns) for each in expression.args)
