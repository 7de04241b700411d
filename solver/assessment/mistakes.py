"""The classic mistakes, read from their data file and fitted to one derivation."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

from solver.algebra.expression import Expr, substituted
from solver.assessment.derivation import Node, Route, Tracer
from solver.assessment.floating import expression_of
from solver.formulas.functions import FUNCTIONS


@dataclass(frozen=True, eq=False)
class ClassicMistake:
    name: str
    title: str
    feedback: str
    formulas: Mapping[str, str] = field(default_factory=dict)
    functions: Mapping[str, str] = field(default_factory=dict)
    looked_up_with: str = ""
    when: str = ""
    needs: str = ""
    slight: bool = False
    on_givens: bool = False


@cache
def classic_mistakes() -> tuple[ClassicMistake, ...]:
    text = files("solver.templates").joinpath("assessment/mistakes.toml").read_text(encoding="utf-8")
    return tuple(ClassicMistake(name, **entry) for name, entry in tomllib.loads(text).items())


def changed_routes(mistake: ClassicMistake, tracer: Tracer, positions: Iterable[int]) -> dict[int, Route]:
    """The formulas that the mistake puts in place of the right ones, where the givens let it be made."""
    routes = {}
    for position in positions:
        node = tracer.nodes[position]
        expression = _changed_formula(mistake, node)
        if expression is None:
            continue
        scope = tracer.scopes[position]
        if mistake.needs and not tracer.is_at_hand(mistake.needs, scope):
            return {}
        if mistake.when in ("", "one-sided" if scope.is_one_sided else "two-sided"):
            if route := tracer.route(expression, scope):
                routes[position] = route
            elif mistake.on_givens and not node.routes:
                # Half a swap is not a mistake that anyone makes.
                return {}
    return routes


def _changed_formula(mistake: ClassicMistake, node: Node) -> Expr | None:
    if node.name in mistake.formulas:
        is_given = node.kind == "fixed" and not node.routes
        return expression_of(mistake.formulas[node.name]) if mistake.on_givens or not is_given else None
    if node.kind in ("table", "probability") and node.routes:
        return _changed_look_up(mistake, node.routes[0].formula)
    return None


@cache
def _changed_look_up(mistake: ClassicMistake, formula: str) -> Expr | None:
    right, function = expression_of(formula), formula.partition("(")[0]
    if function in mistake.functions:
        kind, count = FUNCTIONS[mistake.functions[function]]
        return kind(*right.args[:count])
    if mistake.looked_up_with:
        changed = substituted(right, "df", expression_of(mistake.looked_up_with))
        return None if changed == right else changed
    return None
