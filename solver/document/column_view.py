"""Columns that have a value in every row, as wording sees them: `p.columns`."""

from solver.algebra.expression import without_neutral
from solver.document.blocks import Display, Row
from solver.document.story import Story
from solver.document.typesetting import Typesetter
from solver.document.working_out import WorkingOut
from solver.working.known import Known
from solver.working.parts import Part


class ColumnView:
    def __init__(self, story: Story, part: Part, typesetter: Typesetter, working: WorkingOut) -> None:
        self._story = story
        self._part = part
        self._typesetter = typesetter
        self._working = working

    def definition(self, name: str) -> str:
        """A column's formula as an equation, whether or not it has been worked."""
        expression = self._story.problem.catalogue.formulas_for[name][0].expression
        for option, value in self._part.scope.neutral.items():
            expression = without_neutral(expression, option, value)
        return f"{self._typesetter.symbols[name]} = {self._beside(name).latex(expression)}"

    def formulas(self) -> str:
        """Those of the topic's own columns."""
        rows = []
        for known in self._of_the_topic():
            formula = self._beside(known.name).printer.formula(known.expression)
            rows.append(Row(self._typesetter.symbols[known.name], f"= {formula.latex}", formula.tall))
        return self._story.composer.place(Display(rows))

    def table(self) -> str:
        return self._working.table_of(self._of_the_topic())

    def _of_the_topic(self) -> list[Known]:
        return [self._part.results[name] for name in self._part.topic.columns]

    def _beside(self, name: str) -> Typesetter:
        """Beside a symbol with a row's subscript, x, y and ŷ take it too."""
        typesetter = self._typesetter
        if "_i" not in typesetter.symbols[name]:
            return typesetter
        return typesetter.with_symbols({each: typesetter.in_row(each) for each in ("x", "y", "fitted")})
