"""The fitted line, as wording sees it: `p.line`."""

from collections.abc import Callable, Mapping

import sympy

from solver.algebra.expression import Expr, names_in, substituted, without_neutral
from solver.algebra.figures import Figure
from solver.algebra.numbers import Rational, power_of_ten
from solver.algebra.rounding import to_places_or_significant
from solver.document.story import Story
from solver.document.typesetting import Typesetter

_ROUGH_LINE_ERROR = Rational(1, 100)
_FAR_IN_RANGES = 10
_COEFFICIENTS = ("intercept", "slope")


class LineView:
    def __init__(self, story: Story, typesetter: Typesetter, figure: Callable[[str], Figure]) -> None:
        self._story = story
        self._printer = typesetter.printer
        self._figure = figure

    def equation(self, x: str = "x", **stand_ins: str) -> str:
        """Its right side. Other quantities may stand in for x, the slope and the intercept."""
        line = substituted(self._formula("fitted"), "x", sympy.Symbol(x))
        figures = {name: self._figure(stand_ins.get(name, name)) for name in names_in(line) if name != x}
        return self._with(line, figures if stand_ins else figures | {"slope": self._faithful_slope()})

    @property
    def has_longer_slope(self) -> bool:
        return self._faithful_slope() != self._figure("slope")

    def _faithful_slope(self) -> Figure:
        """Far from x = 0, as with years, the slope's rounding would lift the whole line off the data."""
        slope, x_range = self._figure("slope"), self._story.x_range
        if not x_range or self._story.x_name != "x":
            return slope
        low, high = (end.value for end in x_range)
        usual_drift = power_of_ten(-(slope.places or 0)) / 2 * _FAR_IN_RANGES * (high - low)
        while low < high and abs(slope.shown - slope.value) * max(-low, high) > usual_drift:
            slope = slope.with_another_digit()
        return slope

    def curve(self) -> str:
        curve = self._formula("curve")
        return self._with(
            curve, {name: self._figure(name) for name in names_in(curve) if name != self._story.x_name}
        )

    def rough_equation(self) -> str:
        """Empty unless it is shorter than the equation, and still faithful."""
        rough = self._rough()
        is_shorter = any(figure.shown != self._figure(name).shown for name, figure in rough.items())
        return self._with(self._formula("fitted"), rough) if is_shorter else ""

    def rough_slope(self) -> Figure:
        return self._rough().get("slope") or self._figure("slope")

    def _rough(self) -> dict[str, Figure]:
        """The coefficients to one place, if the notation likes that and the line barely moves."""
        problem, x_range = self._story.problem, self._story.x_range
        if not (problem.style.notation.rough_line and x_range and problem.model == "line"):
            return {}
        full = {name: self._figure(name) for name in _COEFFICIENTS}
        rough = {
            name: min(
                figure, to_places_or_significant(figure.value, 1, 3), key=lambda each: each.printed_places
            )
            for name, figure in full.items()
        }
        shift, tilt = (rough[name].shown - full[name].value for name in _COEFFICIENTS)
        drift = max(abs(shift + tilt * end.value) for end in x_range)
        rise = abs(full["slope"].value) * (x_range[1].value - x_range[0].value)
        return rough if drift <= _ROUGH_LINE_ERROR * rise else {}

    def _formula(self, name: str) -> Expr:
        return self._story.problem.catalogue.formulas_for[name][0].expression

    def _with(self, expression: Expr, figures: Mapping[str, Figure]) -> str:
        for name, figure in figures.items():
            if figure.is_exact and (figure.value == 0 or (figure.value == 1 and "slope" in name)):
                expression = without_neutral(expression, name, int(figure.value))
        numbers = {name: self._printer.number(figure) for name, figure in figures.items()}
        return self._printer.typeset(expression, numbers).latex
