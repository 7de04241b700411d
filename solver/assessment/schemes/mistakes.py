"""The classic mistakes, read from their data file and fitted to one derivation."""

import math
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from msgspec import Struct, field

from solver.algebra.expression import Expr, substituted
from solver.assessment.reworking.derivation import Derivation, Node, Route
from solver.assessment.reworking.floating import NO_VALUE, expression_of, rule_for
from solver.assessment.schemes.tracing import Tracer
from solver.formulas.declarations import EVERY_MODEL
from solver.formulas.functions import FUNCTIONS

_LOOKED_UP = ("table", "probability")


class ClassicMistake(Struct, frozen=True, eq=False):
    name: str
    title: str
    feedback: str
    formulas: Mapping[str, str] = field(default_factory=dict)
    functions: Mapping[str, str] = field(default_factory=dict)
    looked_up_with: str = ""
    when: str = ""
    needs: str = ""
    on_givens: bool = False
    models: Sequence[str] = EVERY_MODEL


@cache
def classic_mistakes() -> tuple[ClassicMistake, ...]:
    text = files("solver.templates").joinpath("assessment/mistakes.toml").read_text(encoding="utf-8")
    return tuple(ClassicMistake(name, **entry) for name, entry in tomllib.loads(text).items())


def changed_routes(mistake: ClassicMistake, tracer: Tracer, positions: Iterable[int]) -> dict[int, Route]:
    """The formulas that the mistake puts in place of the right ones, where the givens let it be made."""
    routes = {}
    for position in positions if tracer.model in mistake.models else ():
        node = tracer.nodes[position]
        could_change = node.name in mistake.formulas or node.kind in _LOOKED_UP
        if not could_change or (expression := _changed_formula(mistake, node)) is None:
            continue
        scope = tracer.scopes[position]
        if mistake.needs and not tracer.is_at_hand(mistake.needs, scope):
            return {}
        if mistake.when in ("", "one-sided" if scope.is_one_sided else "two-sided"):
            if route := tracer.route(expression, scope):
                # Its own name is its own right value, though the solution may hold another under that name.
                own = {node.name: position} if node.name in route.operands else {}
                routes[position] = route._replace(operands={**route.operands, **own})
            elif mistake.on_givens and not node.routes:
                # Half a swap is not a mistake that anyone makes.
                return {}
    return routes


def _changed_formula(mistake: ClassicMistake, node: Node) -> Expr | None:
    if node.name in mistake.formulas:
        is_given = node.kind == "fixed" and not node.routes
        return expression_of(mistake.formulas[node.name]) if mistake.on_givens or not is_given else None
    return _changed_look_up(mistake, node.routes[0].formula) if node.routes else None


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


def mistaken_values(
    derivation: Derivation, routes: Mapping[int, Route], wanted: Iterable[int]
) -> dict[int, Any]:
    """The values that a mistake changes, with nothing rounded. None is for one that then has no value."""

    found = {position: _value_by(route, derivation, {}) for position, route in routes.items()}
    changed = found.keys()
    for position in wanted:
        usual = derivation[position].routes
        if usual and not changed.isdisjoint(usual[0].operands.values()) and position not in found:
            found[position] = _value_by(usual[0], derivation, found)
    return found


def _value_by(route: Route, derivation: Derivation, changed: Mapping[int, Any]) -> Any:
    values = {}
    for name, at in route.operands.items():
        values[name] = value = changed[at] if at in changed else derivation[at].value
        if value is None:
            return None
    try:
        value = rule_for(route.formula)(values)
    except NO_VALUE:
        return None
    return value if isinstance(value, tuple) or math.isfinite(value) else None
