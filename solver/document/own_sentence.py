"""Fills in the sentence that an author wrote for a quantity of their own."""

import re

from solver.document.markup import as_paragraph, as_text
from solver.document.story import Story
from solver.problem.own_quantities import OwnQuantity
from solver.problem.settings import FIELD
from solver.working.known import Known
from solver.working.parts import Part


def own_sentence(own: OwnQuantity, known: Known, story: Story, part: Part) -> str:
    number = story.typesetter.number
    words = {name: number(each.stated_figure) for name, each in known.operands.items()}
    words |= dict.fromkeys(("value", own.name), number(known.stated_figure))
    for name, (as_measured, _) in story.words.items():
        words |= {name: as_measured.name, f"{name}_unit": as_measured.stated_unit}

    def filled(field: re.Match[str]) -> str:
        if field[1] in words:
            return words[field[1]]
        # An operand that the notation wrote out has no figure of its own yet.
        value = part.calculation.exact_value(field[1], part.scope)
        return "" if value is None else number(story.problem.style.rounding.figure(value, field[1]))

    return as_paragraph(FIELD.sub(filled, as_text(own.sentence)))
