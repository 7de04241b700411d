"""What must be said beside a result, wherever that result is printed."""

from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec import Struct

from solver.algebra.figures import Figure, slack
from solver.algebra.numbers import Rational, power_of_ten
from solver.algebra.numerals import PLAIN
from solver.algebra.rounding import Rounding
from solver.formulas.declarations import Quantity
from solver.working.calculation import Calculation
from solver.working.extent import Extent
from solver.working.known import Known
from solver.working.parts import Part

_LARGE_DRIFT = Rational(5, 100)
_LARGE_DRIFT_OF_A_STATED_LINE = Rational(1, 100)


class Caution(Struct, frozen=True):
    kind: Literal["extrapolation", "carrying", "rounded_line", "close_call"]
    subject: str
    """The variable of an extrapolation, or else the quantity."""
    figure: Figure
    """The value extrapolated to, the result with nothing rounded, or the coarse value in a close call."""
    message: str
    """For a place that has no maths."""
    at: Figure | None = None
    """The x that it is about, where a part has several."""

    def applies_at(self, at: Figure | None) -> bool:
        return self.at is None or at is None or self.at.value == at.value

    def is_about(self, quantity: Quantity) -> bool:
        if self.kind == "extrapolation":
            return not {"at", "at_y"}.isdisjoint(quantity.options)
        return quantity.name == self.subject


def cautions_for(
    part: Part, main: Calculation, extents: Mapping[str, Extent], givens: Mapping[str, Figure]
) -> Iterator[Caution]:
    if part.undefined:
        return
    yield from _extrapolations(part, extents)
    if part.calculation.carries_any:
        yield from _drift(part, part.calculation, extents)
    elif part.uses_stated_line and not part.ask.options.line:
        yield from _drift(part, main, extents)
    yield from _close_call(part, main, givens)


def _extrapolations(part: Part, extents: Mapping[str, Extent]) -> Iterator[Caution]:
    options, quantities = part.scope.options, part.calculation.catalogue.quantities
    places: list[tuple[str, Figure, Figure | None]] = []
    if options.at and any("at" in quantities[name].options for name in part.answers):
        places += [("x", at, at) for at, _ in part.at_each_x] or [("x", options.at, None)]
    if "x_for_y" in part.results:
        places.append(("x", part.results["x_for_y"].stated_figure, None))
    if "x_hat" in part.results and "at_y" in options.numbers:
        places.append(("y", options.numbers["at_y"], None))
    for variable, figure, at in places:
        if (extent := extents[variable]).excludes(figure.value):
            where = "outside the data" if extent.ends else f"far from the mean of {variable}"
            place = f"{variable} = {PLAIN.text(figure)}"
            message = f"{place} lies {where}, so results there are an extrapolation."
            yield Caution("extrapolation", variable, figure, message, at)


def _drift(part: Part, unrounded: Calculation, extents: Mapping[str, Extent]) -> Iterator[Caution]:
    """A rounded slope times a year, say, can move an answer far beyond its last digit."""
    is_carried = unrounded is part.calculation
    for at, scope, results in part.places:
        for name in part.answers:
            known, exact = results[name], unrounded.exact_value(name, scope)
            if exact is None or (part.topic.test and name == part.topic.test.p_value):
                continue
            allowed = (_LARGE_DRIFT if is_carried else _LARGE_DRIFT_OF_A_STATED_LINE) * abs(exact)
            variable = unrounded.catalogue.quantities[name].unit_of
            if variable and not is_carried and (ends := extents[variable].ends):
                allowed = min(allowed, _LARGE_DRIFT * (ends[1].value - ends[0].value))
            if abs(known.number - exact) > max(allowed, power_of_ten(-(known.figure.places or 0))):
                figure = Rounding().figure(exact)
                message = (
                    f"{'carrying rounded values' if is_carried else 'the stated line'} "
                    f"makes {name} {PLAIN.text(known.figure)}, "
                    f"where {'exact arithmetic' if is_carried else 'the exact least-squares line'} "
                    f"gives {PLAIN.text(figure)}."
                )
                yield Caution("carrying" if is_carried else "rounded_line", name, figure, message, at)


def _close_call(part: Part, main: Calculation, givens: Mapping[str, Figure]) -> Iterator[Caution]:
    """A table's value, or a given p-value, that is too coarse for the test or is against its decision."""
    test, alpha = part.topic.test, part.scope.alpha.value
    decision = part.decision
    if test and decision and decision.limit and not decision.by_critical_value:
        message = (
            f"the p-value and the critical value {PLAIN.text(decision.limit)} point to different decisions."
        )
        yield Caution("close_call", test.p_value, decision.limit, message)
    if not (test and decision and (given := givens.get(test.p_value))):
        return
    options = main.catalogue.quantities[test.p_value].options
    p_value: Known | None = part.results.get(test.p_value)
    if p_value is None or part.scope.key(options) != main.home.key(options):
        return
    could_be_either = given.value - slack(given) < alpha < given.value + slack(given)
    is_opposed = not could_be_either and (given.value <= alpha) != decision.reject
    if is_opposed or (could_be_either and p_value.formula is None):
        message = f"the givens have too few digits to settle the test: {test.p_value} is {PLAIN.text(given)}."
        yield Caution("close_call", test.p_value, given, message)
