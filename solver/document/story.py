"""What the narration of one solution shares between its parts: who said what, and where."""

from solver.algebra.expression import Total
from solver.document.markup import Composer, as_text
from solver.document.templating import Templates
from solver.document.typesetting import Typesetter
from solver.document.variable_words import VariableWords
from solver.formulas.transformations import logged_variables
from solver.working.known import Known
from solver.working.worksheet import Worksheet


class Story:
    def __init__(self, worksheet: Worksheet, templates: Templates, in_book: bool = False) -> None:
        self.worksheet = worksheet
        self.problem = problem = worksheet.problem
        self.templates = templates
        self.in_book = in_book
        self.x_name = problem.catalogue.data_names[0]
        self.composer = Composer()
        self.steps = [step for part in worksheet.parts for step in part.steps]
        self.typesetter = self._typesetter(Typesetter(problem.style, problem.style.notation.symbols))
        self.logged = logged_variables(problem.model)
        self.words = {name: self._words_for(name) for name in "xy"}
        self.labels = [f"({as_text(label)})" for label in worksheet.labels]
        self.told_in: dict[Known, int] = {}
        self.tabled_in: dict[Known, int] = {}
        self.introduced: set[object] = set()
        self.warnings: list[str] = []

    def _typesetter(self, plain: Typesetter) -> Typesetter:
        """A column total that the notation writes out goes by its sum, Σ(x − x̄)², and not by a symbol."""
        written_out = self.problem.style.notation.written_out
        asked = {ask.find for ask in self.problem.asks}
        sums = {
            step.known.name: plain.latex(step.expression)
            for step in self.steps
            if isinstance(step.expression, Total) and step.known.name in written_out.keys() - asked
        }
        return plain.with_symbols(sums) if sums else plain

    def _words_for(self, name: str) -> tuple[VariableWords, VariableWords]:
        """For a variable as it was measured, and as it stands in the line."""
        variable, symbols = getattr(self.problem.sample, name), self.typesetter.symbols
        raw = VariableWords(variable, symbols[f"raw_{name}"], self.typesetter)
        if name not in self.logged:
            return raw, raw
        logarithm = self.templates.macros("wording/families")["logarithm"]
        return raw, VariableWords(variable, symbols[name], self.typesetter, logarithm)

    def warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)

    @property
    def all_warnings(self) -> list[str]:
        return [*self.worksheet.warnings, *self.warnings]

    def retold(self) -> "Story":
        """A fresh start on the same worksheet, in which nothing has been said yet."""
        return Story(self.worksheet, self.templates, self.in_book)
