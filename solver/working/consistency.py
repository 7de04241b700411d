"""Refuses givens that are impossible, or that contradict each other by more than their rounding."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property

from solver.algebra.evaluation import evaluator
from solver.algebra.figures import Figure, told_apart
from solver.algebra.numbers import Rational, exact_places, magnitude, power_of_ten, round_half_away, settled
from solver.algebra.numerals import PLAIN
from solver.algebra.rounding import Rounding
from solver.errors import ProblemError
from solver.formulas.declarations import Formula, Role
from solver.limits import MAX_SAMPLE_SIZE
from solver.phrases import listed
from solver.working.planner import Situation, cheapest_routes, is_usable

Values = dict[str, Rational]
_NOISE = power_of_ten(-24)
_LEAST_SIGNIFICANT = 3
_LAST_TABLE_ROW = 30


def check_givens(situation: Situation, givens: Mapping[str, Figure], exact: Values) -> frozenset[Formula]:
    """Returns the formulas that these givens are too coarse for. `exact` has the options and data sums."""
    web = _Web(situation, givens, exact)
    if coarse := web.coarse_formulas():
        return coarse | check_givens(situation._replace(barred=situation.barred | coarse), givens, exact)
    # A negative Sxx would flip the slope's sign, and a clash of signs would make a standard error negative.
    web.check_ranges(only=Role.SUMMARY, backward=False)
    web.check_signs()
    web.check_ranges()
    web.check_two_points()
    web.check_agreement()
    return frozenset()


def _slack(figure: Figure) -> Rational:
    """Half a unit in the last digit typed. 63200 may have been rounded to the hundred; 100 was not."""
    if not figure.padded:
        return Rational(0)
    places = figure.places or 0
    if places == 0 and figure.value:
        coarsest = _LEAST_SIGNIFICANT - 1 - magnitude(figure.value)
        while places > coarsest and exact_places(figure.value * power_of_ten(places - 1)) == 0:
            places -= 1
    return power_of_ten(-places) / 2


class _Web:
    """Everything that follows from the givens, and every formula that ties two of those together."""

    def __init__(self, situation: Situation, givens: Mapping[str, Figure], exact: Values) -> None:
        self._catalogue = situation.catalogue
        self._givens = givens
        self._exact = exact
        self._typed = {name: figure.value for name, figure in givens.items()}
        # A tail area matters here only when one was given, and it is slow to work.
        idle = {
            formula
            for formula in self._catalogue.formulas
            if formula.uses_distribution and not formula.looked_up and formula.target not in givens
        }
        situation = situation._replace(known=frozenset((*givens, *exact)), barred=situation.barred | idle)
        self._routes = cheapest_routes(situation)
        self._values = self._worked(self._typed)
        self._links = [
            formula
            for formula in self._catalogue.formulas
            if is_usable(formula, situation)
            and formula is not self._routes.get(formula.target)
            and formula.target != "direction"
            and all(name in self._values for name in (formula.target, *formula.inputs))
        ]

    def _worked(self, typed: Values) -> Values:
        values = self._exact | typed
        for name, formula in self._routes.items():
            with suppress(ArithmeticError, KeyError):
                value = settled(evaluator(formula.expression)(values))
                values[name] = (
                    round_half_away(value, 0) if self._catalogue.quantities[name].is_count else value
                )
        return values

    @cached_property
    def _nudged(self) -> dict[str, list[Values]]:
        """The values again, with one given at a time moved to each end of its rounding."""
        return {
            name: [self._worked(self._typed | {name: figure.value + side * slack}) for side in (-1, 1)]
            for name, figure in self._givens.items()
            if (slack := _slack(figure))
        }

    def coarse_formulas(self) -> frozenset[Formula]:
        """A count worked backwards from rounded figures holds only if rounding cannot move it."""
        return frozenset(
            formula
            for name, formula in self._routes.items()
            if self._catalogue.quantities[name].is_count
            and formula.is_backward
            and _gap(formula, self._values)
            and any(each.get(name) != self._values[name] for pair in self._nudged.values() for each in pair)
        )

    def check_signs(self) -> None:
        names = ["direction", *(each.inputs[0] for each in self._catalogue.formulas_for.get("direction", ()))]
        signed = [
            name for name in names if self._values.get(name) and (name != "direction" or name in self._givens)
        ]
        for name in signed[1:]:
            if (self._values[name] > 0) != (self._values[signed[0]] > 0):
                raise ProblemError(
                    f"the givens contradict each other: {self._account(signed[0])}, "
                    f"and {self._account(name)}, but the two must have the same sign."
                )

    def check_ranges(self, only: Role | None = None, backward: bool = True) -> None:
        for name, formula in self._routes.items():
            quantity = self._catalogue.quantities[name]
            is_checked = only in (None, quantity.role) and (backward or not formula.is_backward)
            if (
                is_checked
                and name in self._values
                and not (quantity.is_count or quantity.range.holds(self._values[name]))
            ):
                raise ProblemError(
                    f"the givens are impossible: {self._account(name)}, but {name} must be "
                    f"{quantity.range.value}. Check them, and if they were rounded, give more digits."
                )

    def check_two_points(self) -> None:
        if self._values.get("df") == 0 and self._values.get("r_squared", 1) != 1:
            raise ProblemError(
                f"the givens are impossible: {self._account('df')}, so the line fits exactly, "
                f"but {self._account('r_squared')}."
            )

    def check_agreement(self) -> None:
        for name in self._givens.keys() & self._exact:
            if abs(self._typed[name] - self._exact[name]) > _slack(self._givens[name]):
                raise ProblemError(
                    f"the givens contradict the data: {self._account(name)}, "
                    f"but the data give {name} = {self._shown(self._exact[name], self._typed[name])}."
                )

        # A clash is easiest to see where a given can be worked from a few others.
        def plainness(formula: Formula) -> tuple[bool, bool, int, float]:
            sources = self._sources(formula.inputs)
            return formula.target not in self._givens, formula.target in sources, len(sources), formula.cost

        for formula in sorted((each for each in self._links if _gap(each, self._values)), key=plainness):
            if not (self._is_from_a_table(formula) or self._is_rounding(formula)):
                name, value = formula.target, evaluator(formula.expression)(self._values)
                raise ProblemError(
                    f"the givens contradict each other: {self._account(name, value)}, but "
                    f"{self._follows(formula.inputs, name, self._shown(value, self._values[name]))}. "
                    "Rounding cannot explain the difference."
                )

    def _is_from_a_table(self, formula: Formula) -> bool:
        """Past 30 degrees of freedom a table has gaps, and a book takes a nearby row."""
        if (
            not formula.looked_up
            or self._values.get("df", 0) <= _LAST_TABLE_ROW
            or formula.target not in self._givens
        ):
            return False
        rows = (_LAST_TABLE_ROW, MAX_SAMPLE_SIZE)
        high, low = (evaluator(formula.expression)(self._values | {"df": Rational(df)}) for df in rows)
        slack = _slack(self._givens[formula.target])
        return bool(low - slack <= self._typed[formula.target] <= high + slack)

    def _is_rounding(self, formula: Formula) -> bool:
        """Whether some values that round to the givens satisfy the formula."""
        gap = _gap(formula, self._values)
        assert gap
        corner, closable = dict(self._typed), Rational(0)
        for name, pair in self._nudged.items():
            gaps = [_gap(formula, values) for values in pair]
            gains = [
                (1 - each / gap, values) for each, values in zip(gaps, pair, strict=True) if each is not None
            ]
            gain, values = max(gains, key=lambda each: each[0], default=(Rational(0), self._values))
            if gain > 0:
                corner[name], closable = values[name], closable + gain
            elif len(gains) < len(pair):
                return True
        if closable >= 1:
            return True
        at_corner = _gap(formula, self._worked(corner))
        return at_corner is None or at_corner / gap <= 0

    def _sources(self, names: tuple[str, ...]) -> list[str]:
        found: list[str] = []
        for name in names:
            found += self._sources(self._routes[name].inputs) if name in self._routes else [name]
        return list(dict.fromkeys(found))

    def _account(self, name: str, against: Rational | None = None) -> str:
        if name == "direction":
            return f"the direction is given as {'positive' if self._values[name] > 0 else 'negative'}"
        if name in self._givens:
            return f"{name} = {PLAIN.text(self._givens[name])} is given"
        value = self._values[name]
        limit = Rational(1 if value > 0 else -1)
        return self._follows((name,), name, self._shown(value, limit if against is None else against))

    def _follows(self, inputs: tuple[str, ...], name: str, shown: str) -> str:
        sources = self._sources(inputs)
        stated = [
            f"{each} = {PLAIN.text(self._givens[each])}"
            for each in sources
            if each in self._givens and each != "direction"
        ]
        stated += ["the data"] * any(
            each in self._catalogue.quantities for each in set(sources) - set(self._givens)
        )
        verb = "gives" if len(stated) == 1 and "=" in stated[0] else "give"
        return f"{listed(stated or ['the options'])} {verb} {name} = {shown}"

    @staticmethod
    def _shown(value: Rational, against: Rational) -> str:
        return PLAIN.text(told_apart(Rounding().figure(value), Rounding().figure(against))[0])


def _gap(formula: Formula, values: Values) -> Rational | None:
    """How far the formula is from holding; None where it cannot be worked."""
    try:
        stated, worked = values[formula.target], evaluator(formula.expression)(values)
    except (ArithmeticError, KeyError):
        return None
    return Rational(0) if abs(worked - stated) <= _NOISE * (abs(stated) or _NOISE) else worked - stated
