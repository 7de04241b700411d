"""Answers that magnify the rounding of earlier ones, as an estimate does the line's when x is a year.

Their range is wide, but rounding reaches only a few spots in it: one for each way of keeping those answers.
"""

from collections.abc import Iterator, Mapping
from itertools import combinations, product

from solver.assessment.marking.following import Follower, Outcome, OwnValue
from solver.assessment.reworking.by_hand import Rerun
from solver.assessment.reworking.floating import places_for_digits, rounded_to
from solver.assessment.reworking.spread import Spread
from solver.assessment.schemes.scheme import Item, Scheme

# A range is searched for spots once it is this many times as wide as with no answer rounded short.
_MAGNIFIED = 4
_MOST_ROUNDED_TOGETHER = 2


class Spots:
    def __init__(self, scheme: Scheme, item: Item, follower: Follower, narrow: Spread) -> None:
        """In `narrow`, earlier answers are carried like any other result."""
        self._item = item
        self._follower = follower
        self._narrow = narrow
        self._rerun = Rerun(scheme.derivation, item.position)
        answers = {each.position for each in scheme.items if not each.test}
        self._earlier = {
            at: Rerun(scheme.derivation, at) for at in self._rerun.positions[:-1] if at in answers
        }

    def allow(
        self, value: float, slack: float, own: Mapping[int, OwnValue], outcome: Outcome | None = None
    ) -> bool:
        """Whether rounding can give a value that lies in the item's range, or in an outcome's."""
        wide = outcome.estimate.interval if outcome else self._item.worked
        narrow, wrong = self._narrow.right[self._item.position], {}
        if outcome and outcome.sources:
            narrow = self._follower.narrowed(outcome, self._narrow) or outcome.estimate
            wrong = {at: each.value for at, each in outcome.taken.items()}
        width = narrow.interval.high - narrow.interval.low
        if wide.high - wide.low <= _MAGNIFIED * width or narrow.interval.holds(value, slack):
            return True
        written = {at: own[at].value for at in self._earlier if at in own and own[at].is_right}
        spots = (
            self._rerun.result(routes=routes, taken=taken)
            for routes in ([outcome.routes] if outcome else self._rerun.route_choices())
            for taken in (written | wrong, *self._carried(written, wrong))
        )
        return any(spot is not None and abs(spot - value) <= width / 2 + slack for spot in spots)

    def _carried(
        self, written: Mapping[int, float], start: Mapping[int, float]
    ) -> Iterator[dict[int, float]]:
        """A few earlier answers, each as the student wrote it or rounded short."""
        digits = self._item.carried_digits
        for count in range(1, _MOST_ROUNDED_TOGETHER + 1):
            for chosen in combinations(self._earlier, count):
                for kept in product((None, digits - 1, digits), repeat=count):
                    taken = dict(start)
                    for at, its_digits in zip(chosen, kept, strict=True):
                        value = self._earlier[at].result(taken=taken) if its_digits else written.get(at)
                        if value is None:
                            break
                        taken[at] = (
                            rounded_to(value, places_for_digits(value, its_digits)) if its_digits else value
                        )
                    else:
                        yield taken
