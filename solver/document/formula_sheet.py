"""A sheet of the formulas that a notation uses on raw data, in the order a solution meets them."""

from collections.abc import Iterator
from typing import NamedTuple

from solver.algebra.printer import symbol_piece
from solver.document.blocks import Display, Document, Row
from solver.document.markup import Composer
from solver.document.templating import Templates
from solver.document.typesetting import Typesetter
from solver.formulas.catalogue import STANDARD_ANALYSIS, Catalogue
from solver.problem.style import Style
from solver.working.planner import Situation, Task, plan

_SUPPLIED = frozenset({"n", "at", "null", "alpha", "tail"})


class Entry(NamedTuple):
    term: str
    display: str


def formula_sheet(catalogue: Catalogue, style: Style, templates: Templates) -> Document:
    symbols = style.notation.symbols
    typesetter = Typesetter(style, {**symbols, "null": symbols["null_slope"]})
    composer = Composer()
    entries = []
    for formula, expression, _ in _tasks(catalogue, style):
        left, right = symbol_piece(symbols[formula.target]), typesetter.printer.formula(expression)
        if left.latex != right.latex:
            display = composer.place(Display([Row(left.latex, f"= {right.latex}")]))
            entries.append(Entry(typesetter.term(formula.target), display))
    sheet = templates.macros("wording/formula_sheet")["sheet"](typesetter.symbols, entries)
    return Document("Formulas", list(composer.blocks(sheet)), templates, style.paper)


def _tasks(catalogue: Catalogue, style: Style) -> Iterator[Task]:
    situation = Situation(catalogue, style.notation.preferences, _SUPPLIED.union(catalogue.data_names))
    for topic in (catalogue.topics[name] for name in STANDARD_ANALYSIS if name in catalogue.topics):
        for name in (*topic.first, *topic.answers):
            for task in plan(situation, name) or ():
                situation = situation._replace(
                    known=situation.known | {task.formula.target},
                    habits=situation.habits.union(task.written_out),
                )
                if not task.formula.uses_distribution:
                    yield task
