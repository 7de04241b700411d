"""Where the data lie, as wording sees it: `p.data`."""

from solver.algebra.figures import Figure
from solver.algebra.numbers import Rational
from solver.document.story import Story
from solver.document.typesetting import Typesetter


class RangeView:
    def __init__(self, story: Story, typesetter: Typesetter) -> None:
        self._story = story
        self._extents = story.worksheet.extents
        self._numerals = typesetter.numerals
        self.x_range = self.ends("x")

    def ends(self, variable: str) -> tuple[Figure, Figure] | None:
        """Its lowest and highest value; None without raw data."""
        return self._extents[variable].ends

    def is_beyond(self, x: Rational) -> bool:
        return self._extents["x"].excludes(x)

    def point(self, number: int) -> str:
        """One point of the data, as (x, y)."""
        x, y = (
            self._numerals.latex(values.figure(number - 1)) for values in self._story.problem.data.values()
        )
        return rf"$({x}{self._numerals.list_separator}\; {y})$"
