"""Where the data lie, as wording sees it: `p.data`."""

from solver.algebra.figures import Figure
from solver.algebra.numbers import Rational
from solver.algebra.numerals import PLAIN
from solver.document.story import Story
from solver.document.typesetting import Typesetter

_FAR_IN_VARIANCES = Rational(9)


class RangeView:
    def __init__(self, story: Story, typesetter: Typesetter) -> None:
        self._story = story
        self._numerals = typesetter.numerals
        self.x_range = story.x_range
        """The lowest and highest x; None without raw data."""

    def is_beyond(self, x: Rational) -> bool:
        if self.x_range:
            return not self.x_range[0].value <= x <= self.x_range[1].value
        return self._story.x_name == "x" and self._is_far_from_mean(x)

    def _is_far_from_mean(self, x: Rational) -> bool:
        """Summaries give no range, but they can show that an x is most unlikely to lie within it."""
        calculation = self._story.worksheet.calculation
        mean, n, *variances = (
            calculation.exact_value(name, calculation.home) for name in ("mean_x", "n", "var_x", "pop_var_x")
        )
        variance = next((each for each in variances if each is not None), None)
        if mean is None or variance is None:
            return False
        # No point of a sample lies more than (n − 1)/√n standard deviations from its mean.
        reach = _FAR_IN_VARIANCES if n is None else min(_FAR_IN_VARIANCES, (n - 1) ** 2 / n)
        return (x - mean) ** 2 > reach * variance

    def warn_of_extrapolation(self, at: Figure) -> str:
        where = "outside the data" if self.x_range else "far from the mean of x"
        self._story.warn(f"x = {PLAIN.text(at)} lies {where}, so results there are an extrapolation.")
        return ""

    def point(self, number: int) -> str:
        """One point of the data, as (x, y)."""
        x, y = (
            self._numerals.latex(values.figure(number - 1)) for values in self._story.problem.data.values()
        )
        return rf"$({x}{self._numerals.list_separator}\; {y})$"
