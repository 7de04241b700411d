"""Lays a step out as a chain of equations."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.algebra.evaluation import evaluator
from solver.algebra.expression import Expr, names_in
from solver.algebra.printer import Piece, Printer, symbol_piece
from solver.document.blocks import Display, Row
from solver.document.typesetting import Typesetter, relation
from solver.working.steps import WIDEST_LINE, Step

_LINK_WIDTH = 3
_WIDEST_LEFT = 12
_WIDEST_JOINED_ROW = 0.85 * WIDEST_LINE


class Link(NamedTuple):
    relation: str
    piece: Piece


class Chain(NamedTuple):
    left: Piece
    links: Sequence[Link]


def chain(step: Step, typesetter: Typesetter) -> Chain:
    if step.expression is not step.known.expression:
        return _chain([typesetter.printer.formula(step.expression)], step, typesetter.printer)
    forms = [symbol_piece(typesetter.symbols[step.known.name]), *_symbolic_forms(step, typesetter)]
    return _chain(forms, step, typesetter.printer)


def _symbolic_forms(step: Step, typesetter: Typesetter) -> list[Piece]:
    formula, printer = step.known.formula, typesetter.printer
    assert formula
    if formula.looked_up:
        return []
    forms = [printer.formula(step.expression)]
    notation = typesetter.style.notation
    key = next(
        (key for key in (f"{formula.target}.{formula.route}", formula.target) if key in notation.restated), ""
    )
    if key and _can_restate(step, key, typesetter):
        symbols = {name: notation.restated_symbols[key][name] for name in notation.restated[key]}
        forms.append(typesetter.with_symbols(symbols).printer.formula(step.expression))
        forms.sort(key=lambda form: -form.width)
    opening = formula.opening_expression
    return forms if opening is None else [printer.formula(opening), *forms]


def _can_restate(step: Step, key: str, typesetter: Typesetter) -> bool:
    """A sum over the rows may stand for a quantity only where the solution took that sum."""
    for name, symbol in typesetter.style.notation.restated[key].items():
        operand = step.known.operands.get(name)
        if operand is None or (
            symbol.startswith(r"\sum") and not (operand.formula and operand.formula.table)
        ):
            return False
    return True


def _chain(forms: list[Piece], step: Step, printer: Printer) -> Chain:
    left, *rest = forms
    links = [Link("=", form) for form in rest]
    figures = step.figures or {}
    numbers = {name: printer.number(figure) for name, figure in figures.items()}
    is_exact, is_zero = True, False
    for line in step.lines:
        has_exact_figures = all(figures[name].is_exact for name in names_in(line))
        if is_zero and not has_exact_figures:
            break  # 0/√59 needs no root worked out.
        is_zero = _is_zero(line, step)
        is_exact = is_exact and (has_exact_figures or is_zero)
        links.append(Link("=" if is_exact else r"\approx", printer.typeset(line, numbers)))
    links.append(Link(relation(step.result, is_exact), printer.number(step.result)))
    previous = [left, *(link.piece for link in links)]
    return Chain(
        left,
        [link for link, before in zip(links, previous, strict=False) if link.piece.latex != before.latex],
    )


def _is_zero(line: Expr, step: Step) -> bool:
    """0 times a rounded number is still exactly 0."""
    figures = step.figures or {}
    return step.result.value == 0 and evaluator(line)({name: figures[name].shown for name in figures}) == 0


def displays(all_chains: Sequence[Chain]) -> list[Display]:
    """Chains share a display, aligned on their first relation, unless a left side is a whole formula."""
    if all(each.left.width <= _WIDEST_LEFT for each in all_chains):
        return [Display([row for each in all_chains for row in _rows(each)])]
    return [Display(_rows(each)) for each in all_chains]


def _rows(chain: Chain) -> list[Row]:
    """A short chain takes one row. A long one takes a row for each stage, with the result on the last."""
    links = list(chain.links)
    if chain.left.width + _width(links) <= _WIDEST_JOINED_ROW:
        groups = [links]
    else:
        groups = [[link] for link in links]
        if len(groups) > 2 and _width(links[-2:]) <= _WIDEST_JOINED_ROW:
            groups[-2:] = [links[-2:]]
    if chain.left.latex and chain.left.width + max(map(_width, groups)) > WIDEST_LINE + _WIDEST_LEFT:
        return [Row("", chain.left.latex, chain.left.tall), *_rows(Chain(Piece("", 0), links))]
    return [
        Row(
            "" if index else chain.left.latex,
            " ".join(f"{link.relation} {link.piece.latex}" for link in group),
            any(link.piece.tall for link in group),
        )
        for index, group in enumerate(groups)
    ]


def _width(links: Sequence[Link]) -> float:
    return sum(link.piece.width + _LINK_WIDTH for link in links)
