"""The opening sections, as their wording sees them: the model, the givens and the note on rounding."""

from typing import NamedTuple

from solver.document.story import Story
from solver.document.vocabulary import Vocabulary
from solver.formulas.declarations import Role


class Given(NamedTuple):
    name: str
    equation: str
    options: tuple[str, ...]


class OpeningView(Vocabulary):
    def __init__(self, story: Story) -> None:
        super().__init__(story, story.typesetter.in_scope(story.worksheet.calculation.home))
        problem, quantities = story.problem, story.problem.catalogue.quantities
        self.in_book = story.in_book
        self.has_statement = bool(problem.statement)
        rounding = problem.style.rounding
        is_uniform = not (rounding.places_for or rounding.significant_for)
        self.places, self.significant = (
            (rounding.places, rounding.significant) if is_uniform else (None, None)
        )
        self.size = problem.sample.size
        self.left_out = problem.sample.left_out
        self.home = story.worksheet.calculation.home.options
        self.direction = problem.givens["direction"].value if "direction" in problem.givens else 0
        self.givens = [
            Given(
                name,
                self._typesetter.equation(self._every_symbol(name), problem.givens[name]),
                quantity.options,
            )
            for name, quantity in quantities.items()
            if name in problem.givens and quantity.role is not Role.HIDDEN
        ]
        steps = [
            *story.steps,
            *(step for part in story.worksheet.parts for step in part.second_steps.values()),
        ]
        self.has_inference = any(
            step.known.formula and step.known.formula.uses_distribution and step.known.name != "p_s"
            for step in steps
        )
        self.is_about_ranks = all(part.topic.answers[0] == "r_s" for part in story.worksheet.parts)
        self.has_coded_givens = any(quantities[name].family == "coded" for name in problem.givens)
        self.carries_all = problem.style.rounding.carry_all
        self.carried = list(
            dict.fromkeys(
                self.m(step.known.name)
                for step in steps
                if not step.known.is_column
                and step.known.value != step.known.figure.value
                and not quantities[step.known.name].is_count
            )
        )
        self.has_rounding = not all(step.result.is_exact for step in steps)
        self.has_extra_digits = any(
            figure.places != operand.stated_figure.places
            for step in steps
            for name, figure in (step.figures or {}).items()
            if (operand := step.known.operands.get(name))
        )

    def _every_symbol(self, name: str) -> str:
        """A given is introduced under each symbol that the notation has for it."""
        notation = self._story.problem.style.notation
        others = [
            notation.restated_symbols[key][name]
            for key in notation.restated
            if name in notation.restated[key]
        ]
        return " = ".join(dict.fromkeys([self.sym[name], *(each for each in others if r"\sum" not in each)]))
