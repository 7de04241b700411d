"""The calculator rule: every line, keyed in as printed, gives the figures printed after it."""

from collections.abc import Mapping, Sequence

from solver.algebra.figures import SMALLEST, Figure, exactly, rounded
from solver.algebra.numbers import Rational, power_of_ten, round_half_away
from solver.algebra.rounding import to_significant
from solver.algebra.stages import RESULT, Claim

_LONGEST_FRACTION = 10**12
_FEWEST_DIGITS_IN_A_STAGE = power_of_ten(3)
_HOPELESS = power_of_ten(-100)
_TIE_TOLERANCE = power_of_ten(-18)


def with_enough_digits(claims: Sequence[Claim], start: Mapping[str, Figure]) -> dict[str, Figure]:
    """Add digits one at a time, each to the operand that does most harm, until every claim holds."""
    start = _within_reach(claims, start)
    figures = dict(start)
    pending = list(claims)
    lengthened: dict[str, None] = {}
    while pending:
        claim = pending.pop(0)
        if not _holds(claim, figures):
            changes = _remedy(claim, figures)
            figures |= changes
            lengthened |= dict.fromkeys(changes)
            pending[:0] = [each for each in claims if each not in pending and each.involves(changes)]
    if len(lengthened) > 1:
        for name in lengthened:
            _drop_spare_digits(name, start[name], claims, figures)
    return figures


def _within_reach(claims: Sequence[Claim], start: Mapping[str, Figure]) -> Mapping[str, Figure]:
    """A value between two lines gives up the digits that its operands cannot deliver."""
    figures = dict(start)
    for claim in reversed(claims):
        figure = figures[claim.outcome]
        if claim.outcome == RESULT or figure.is_exact or (keyed_in := _keyed_in(claim, figures)) is None:
            continue
        places = figure.places or 0
        while round_half_away(keyed_in, places) != figure.shown:
            places -= 1
            if places < 0 or abs(figure.value) * power_of_ten(places) < _FEWEST_DIGITS_IN_A_STAGE:
                break
            figures[claim.outcome] = figure = rounded(figure.value, places)
    return figures


def _drop_spare_digits(
    name: str, shortest: Figure, claims: Sequence[Claim], figures: dict[str, Figure]
) -> None:
    """A digit added early may not be needed once other operands have theirs."""
    involved = [claim for claim in claims if claim.involves([name])]
    longest = figures[name]
    candidate = shortest
    while name != RESULT and (candidate.places or 0) < (longest.places or 0):
        figures[name] = candidate
        if all(_holds(claim, figures) for claim in involved):
            return
        candidate = candidate.with_another_digit()
    figures[name] = longest


def _keyed_in(claim: Claim, figures: Mapping[str, Figure]) -> Rational | None:
    """What a calculator gives for the printed operands; None where it shows an error."""
    try:
        value: Rational = claim.evaluate({name: figures[name].shown for name in claim.operands})
    except ArithmeticError:
        return None
    return value


def _holds(claim: Claim, figures: Mapping[str, Figure]) -> bool:
    for name in claim.operands:
        if figures[name].shown != figures[name].value:
            outcome, keyed_in = figures[claim.outcome], _keyed_in(claim, figures)
            return (
                keyed_in is not None
                and round_half_away(keyed_in, _deciding_place(claim, outcome)) == outcome.shown
            )
    return True


def _deciding_place(claim: Claim, outcome: Figure) -> int:
    # A short result, such as 0.5 among answers to 4 places, promises 0.5000.
    if claim.outcome == RESULT and outcome.places is not None:
        return outcome.places
    return outcome.printed_places


def _remedy(claim: Claim, figures: Mapping[str, Figure]) -> dict[str, Figure]:
    inexact = [name for name in claim.operands if not figures[name].is_exact]
    outcome = figures[claim.outcome]
    if outcome.places is None or (claim.outcome == RESULT and _is_tie(outcome)):
        # No number of digits is sure to land on the right side of a tie, or on a fraction.
        if all(figures[name].value.denominator < _LONGEST_FRACTION for name in inexact):
            return {name: exactly(figures[name].value) for name in inexact}
        return {claim.outcome: to_significant(outcome.value, 1), RESULT: figures[RESULT].with_another_digit()}
    if _is_tie(outcome):
        return {claim.outcome: outcome.with_another_digit()}
    worst = inexact[0] if len(inexact) == 1 else _most_harmful(claim, inexact, figures)
    if abs(figures[worst].shown / figures[worst].value - 1) < _HOPELESS:
        # As with the root of a difference that is exactly 0, which rounding can always make negative.
        return {name: exactly(figures[name].value) for name in inexact}
    return {worst: figures[worst].with_another_digit()}


def _is_tie(figure: Figure) -> bool:
    if figure.is_exact or figure.value == SMALLEST:
        return False
    half_units = 2 * abs(figure.value - figure.shown) * power_of_ten(figure.places or 0)
    return bool(abs(half_units - 1) < _TIE_TOLERANCE)


def _most_harmful(claim: Claim, inexact: list[str], figures: Mapping[str, Figure]) -> str:
    true = {name: figures[name].value for name in claim.operands}
    outcome = figures[claim.outcome].value

    def harm(name: str) -> tuple[bool, Rational, Rational]:
        own_error = abs(figures[name].shown / true[name] - 1)
        try:
            return False, abs(claim.evaluate(true | {name: figures[name].shown}) - outcome), own_error
        except ArithmeticError:
            return True, own_error, own_error

    return max(inexact, key=harm)
