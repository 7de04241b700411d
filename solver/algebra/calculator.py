"""The calculator rule: every line, keyed in as printed, gives the figures printed after it."""

from collections.abc import Mapping

from solver.algebra.figures import SMALLEST, Figure, exactly, rounded
from solver.algebra.numbers import Rational, power_of_ten, round_half_away
from solver.algebra.rounding import to_significant
from solver.algebra.stages import RESULT, Claim, Stages

_LONGEST_FRACTION = 10**12
_FEWEST_DIGITS_IN_A_STAGE = power_of_ten(3)
_HOPELESS = power_of_ten(-100)
_NEARLY_HALF = (1 - power_of_ten(-18)) / 2


def with_enough_digits(stages: Stages, start: dict[str, Figure]) -> dict[str, Figure]:
    """Add digits one at a time, each to the operand that does most harm, until every claim holds."""
    page = _Page(start)
    if not page.inexact:
        return start
    pending = page.brought_within_reach(stages)
    shortest: dict[str, Figure] = {}
    while pending:
        claim = pending.pop(0)
        if not page.holds(claim):
            changes = _remedy(claim, page)
            touched = set()
            for name, figure in changes.items():
                shortest.setdefault(name, page.figures[name])
                page.show(name, figure)
                touched.update(stages.claims_on[name])
            pending[:0] = filter(touched.difference(pending).__contains__, stages.claims)
    if len(shortest) > 1:
        for name, figure in shortest.items():
            if name != RESULT:
                page.drop_spare_digits(name, figure, stages.claims_on[name])
    return page.figures


class _Page:
    """A step's figures, while their digits are being chosen."""

    def __init__(self, figures: dict[str, Figure]) -> None:
        self.figures = figures
        self.values: dict[str, Rational] = {}
        self.shown: dict[str, Rational] = {}
        self.inexact: set[str] = set()
        for name, figure in figures.items():
            self.values[name], self.shown[name] = figure.value, figure.shown
            if figure.value != figure.shown:
                self.inexact.add(name)

    def show(self, name: str, figure: Figure) -> None:
        self.figures[name], self.shown[name] = figure, figure.shown
        if figure.value == figure.shown:
            self.inexact.discard(name)
        else:
            self.inexact.add(name)

    def holds(self, claim: Claim) -> bool:
        if self.inexact.isdisjoint(claim.operands):
            return True
        outcome = self.figures[claim.outcome]
        # A short result, such as 0.5 among answers to 4 places, promises 0.5000.
        places = outcome.places if outcome.padded or claim.outcome == RESULT else outcome.printed_places
        try:
            return round_half_away(claim.evaluate(self.shown), places or 0) == outcome.shown
        except ArithmeticError:
            return False

    def brought_within_reach(self, stages: Stages) -> list[Claim]:
        """A value between two lines gives up the digits that its operands cannot deliver.

        Returns the claims that are not yet known to hold.
        """
        in_doubt = []
        for claim in reversed(stages.claims):
            if self.inexact.isdisjoint(claim.operands):
                continue
            if claim.outcome == RESULT or claim.outcome not in self.inexact or not self._shortened(claim):
                in_doubt.append(claim)
        return in_doubt[::-1]

    def _shortened(self, claim: Claim) -> bool:
        """Whether the claim holds once its outcome has given up what digits it can."""
        figure = self.figures[claim.outcome]
        try:
            keyed_in = claim.evaluate(self.shown)
        except ArithmeticError:
            return False
        places = figure.places or 0
        while round_half_away(keyed_in, places) != figure.shown:
            places -= 1
            if places < 0 or abs(figure.value) * power_of_ten(places) < _FEWEST_DIGITS_IN_A_STAGE:
                return False
            figure = rounded(figure.value, places)
            self.show(claim.outcome, figure)
        return True

    def drop_spare_digits(self, name: str, candidate: Figure, claims: list[Claim]) -> None:
        """A digit added early may not be needed once other operands have theirs."""
        longest = self.figures[name]
        while (candidate.places or 0) < (longest.places or 0):
            self.show(name, candidate)
            if all(map(self.holds, claims)):
                return
            candidate = candidate.with_another_digit()
        self.show(name, longest)


def _remedy(claim: Claim, page: _Page) -> Mapping[str, Figure]:
    figures, values = page.figures, page.values
    inexact = list(filter(page.inexact.__contains__, claim.operands))
    outcome = figures[claim.outcome]
    is_tie = _is_tie(outcome)
    if outcome.places is None or (claim.outcome == RESULT and is_tie):
        # No number of digits is sure to land on the right side of a tie, or on a fraction.
        if all(values[name].denominator < _LONGEST_FRACTION for name in inexact):
            return {name: exactly(values[name]) for name in inexact}
        return {claim.outcome: to_significant(outcome.value, 1), RESULT: figures[RESULT].with_another_digit()}
    if is_tie:
        return {claim.outcome: outcome.with_another_digit()}
    worst = inexact[0] if len(inexact) == 1 else _most_harmful(claim, inexact, page)
    if abs(page.shown[worst] - values[worst]) < _HOPELESS * abs(values[worst]):
        # As with the root of a difference that is exactly 0, which rounding can always make negative.
        return {name: exactly(values[name]) for name in inexact}
    return {worst: figures[worst].with_another_digit()}


def _is_tie(figure: Figure) -> bool:
    units_off = abs(figure.value - figure.shown) * power_of_ten(figure.places or 0)
    return units_off > _NEARLY_HALF and figure.value != SMALLEST


def _most_harmful(claim: Claim, inexact: list[str], page: _Page) -> str:
    values, outcome = page.values, page.values[claim.outcome]

    def own_error(name: str) -> Rational:
        return abs(page.shown[name] / values[name] - 1)

    harms, breaking = {}, []
    for name in inexact:
        try:
            harms[name] = abs(claim.evaluate(values | {name: page.shown[name]}) - outcome)
        except ArithmeticError:
            breaking.append(name)
    most = max(harms.values(), default=None)
    worst = breaking or [name for name in harms if harms[name] == most]
    return worst[0] if len(worst) == 1 else max(worst, key=own_error)
