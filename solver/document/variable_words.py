"""How wording names a variable and its amounts: `p.x` and `p.y`."""

from solver.algebra.figures import Figure, exactly
from solver.algebra.numbers import Rational
from solver.document import units
from solver.document.markup import as_text
from solver.document.templating import Macro
from solver.document.typesetting import Typesetter
from solver.problem.variables import Variable


class VariableWords:
    def __init__(
        self, variable: Variable, symbol: str, typesetter: Typesetter, logarithm: Macro | None = None
    ) -> None:
        """With `logarithm`, which words that, they are the words for the variable's logarithm."""
        self._variable = variable = Variable(variable.name) if logarithm else variable
        self._typesetter = typesetter
        self.symbol = f"${symbol}$"
        self.is_named = bool(variable.name)
        # In italics a name reads as a label, so it needs no article and no agreement.
        self.name = f"*{as_text(variable.name)}*" if variable.name else self.symbol
        if logarithm and variable.name:
            self.name = logarithm(self.name).strip()
        self.unit = "" if units.name_holds_unit(variable) else as_text(variable.unit.removeprefix("in "))
        self.unit_in_words = "percent" if self.unit == "%" else self.unit
        self.stated_unit = as_text(variable.unit)
        self.plain_name = as_text(variable.name)
        self.is_described = bool(variable.name or variable.unit)

    @property
    def is_count(self) -> bool:
        return units.is_count(self._variable)

    def amount(self, figure: Figure) -> str:
        return _about(figure) + self.bare_amount(figure)

    def bare_amount(self, figure: Figure) -> str:
        return units.with_unit(self._typesetter.number(figure), self._variable)

    def change(self, figure: Figure) -> str:
        size = figure.negated() if figure.value < 0 else figure
        return _about(figure) + units.with_unit(self._typesetter.number(size), self._variable, is_change=True)

    @property
    def one_unit(self) -> str:
        return self.change(exactly(Rational(1))) if self._variable.unit or self.is_named else "1 unit"

    def equals(self, figure: Figure) -> str:
        """As in "*height* is 170 cm"."""
        if not self.is_named and not self._variable.unit:
            return self._typesetter.equation(self.symbol.strip("$"), figure)
        return f"{self.name} is {self.bare_amount(figure) if self.unit else self._typesetter.number(figure)}"

    def between(self, lower: Figure, upper: Figure, is_change: bool = False) -> str:
        low, high = (
            units.with_unit(self._typesetter.number(each), self._variable, is_change)
            for each in (lower, upper)
        )
        number = self._typesetter.number(lower)
        return f"{number if low.startswith(f'{number} ') else low} and {high}"


def _about(figure: Figure) -> str:
    return "" if figure.is_exact else "about "
