"""What wording can say anywhere in a solution: symbols, terms, names and amounts."""

from decimal import Decimal

from solver.algebra.figures import Figure, as_typed, exactly, rounded
from solver.algebra.numbers import Rational
from solver.document import tables
from solver.document.blocks import Display, Row
from solver.document.markup import as_text
from solver.document.story import Story
from solver.document.typesetting import Typesetter


class Vocabulary:
    def __init__(self, story: Story, typesetter: Typesetter) -> None:
        self._story = story
        self._typesetter = typesetter
        self.sym = typesetter.symbols
        self.in_row = typesetter.in_row
        self.term = typesetter.term
        self.number = typesetter.number
        self.latex = typesetter.numerals.latex
        self.separator = typesetter.numerals.list_separator
        self.model = story.problem.model
        self.logged = story.logged
        self.raw_x, self.x = story.words["x"]
        self.raw_y, self.y = story.words["y"]
        self.text = as_text

    def m(self, name: str) -> str:
        """A symbol, as inline maths."""
        return f"${self.sym[name]}$"

    def percent(self, figure: Figure) -> str:
        places = None if figure.places is None else figure.places - 2
        return self.number(Figure(figure.value * 100, figure.shown * 100, places, figure.padded)) + "%"

    def exactly(self, count: int) -> Figure:
        return exactly(Rational(count))

    def decimal(self, typed: str) -> Figure:
        return as_typed(Decimal(typed))

    def whole(self, figure: Figure) -> Figure:
        return rounded(figure.value, 0).taken_as_exact()

    def display(self, left: str, right: str = "") -> str:
        return self._story.composer.place(Display([Row(left, right)]))

    def table(
        self, header: list[str], body: list[list[str]], footer: list[str], has_row_names: bool = True
    ) -> str:
        return self._story.composer.place(*tables.table(header, body, footer, has_row_names))
