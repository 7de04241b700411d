"""What the narration of one solution shares between its parts: who said what, and where."""

from collections.abc import Sequence
from functools import cached_property
from string import ascii_lowercase

from solver.algebra.expression import Total
from solver.algebra.figures import Figure, as_typed
from solver.document.markup import Composer, as_text
from solver.document.templating import built_in_templates
from solver.document.typesetting import Typesetter
from solver.working.known import Known
from solver.working.parts import Part
from solver.working.worksheet import Worksheet


class Story:
    def __init__(self, worksheet: Worksheet) -> None:
        self.worksheet = worksheet
        self.problem = problem = worksheet.problem
        self.templates = built_in_templates()
        self.x_name = problem.catalogue.data_names[0]
        self.composer = Composer()
        self.steps = [step for part in worksheet.parts for step in part.steps]
        self.typesetter = self._typesetter(Typesetter(problem.style, problem.style.notation.symbols))
        self.labels = _labels(worksheet.parts)
        self.told_in: dict[Known, int] = {}
        self.tabled_in: dict[Known, int] = {}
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

    @cached_property
    def x_range(self) -> tuple[Figure, Figure] | None:
        values = self.problem.sample.x.values
        return (as_typed(min(values)), as_typed(max(values))) if values else None

    def warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)


def _labels(parts: Sequence[Part]) -> list[str]:
    """Each part's own label, or else the next letter that no part has taken."""
    taken = {part.ask.label.strip("()") for part in parts}
    letters = (letter * repeats for repeats in range(1, 20) for letter in ascii_lowercase)
    free = (letter for letter in letters if letter not in taken)
    return [f"({as_text(_bare(part.ask.label)) or next(free)})" for part in parts]


def _bare(label: str) -> str:
    return label if "(" in label[1:] else label.strip("()")
