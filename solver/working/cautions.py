"""What an author should hear about a part, though it could be worked."""

from collections.abc import Iterator

from solver.algebra.numbers import Rational, power_of_ten
from solver.algebra.numerals import PLAIN
from solver.algebra.rounding import Rounding
from solver.working.calculation import Calculation
from solver.working.parts import Part

_LARGE_DRIFT = Rational(5, 100)


def cautions(part: Part, calculation: Calculation, rounding: Rounding) -> Iterator[str]:
    yield from _unheeded_options(part)
    if rounding.carries_any:
        yield from _drift(part, calculation)


def _unheeded_options(part: Part) -> Iterator[str]:
    """Options that an author could easily believe had changed a test."""
    test, ask, used = part.topic.test, part.ask, part.scope.options
    if test is None:
        return
    if "level" in ask.own_options and ask.options.level.value != 1 - used.alpha.value:
        yield f"level applies to intervals; this test uses alpha = {PLAIN.text(used.alpha)}."
    if "null" in ask.own_options and ask.options.null.value != used.null.value:
        yield f"{ask.find} always tests against 0, so null has no effect."
    if "alternative" in ask.own_options and ask.options.alternative != used.alternative:
        yield f"{ask.find} has no direction, so alternative has no effect."


def _drift(part: Part, calculation: Calculation) -> Iterator[str]:
    """A rounded slope times a year, say, can move an answer far beyond its last digit."""
    for name, known in part.answers.items():
        exact = calculation.exact_value(name, part.scope)
        if exact is None or (part.topic.test and name == part.topic.test.p_value):
            continue
        if abs(known.number - exact) > max(
            _LARGE_DRIFT * abs(exact), power_of_ten(-(known.figure.places or 0))
        ):
            yield (
                f"carrying rounded values makes {name} {PLAIN.text(known.figure)}, "
                f"where exact arithmetic gives {PLAIN.text(Rounding().figure(exact))}."
            )
