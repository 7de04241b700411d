"""The working that all the papers on one scheme share."""

from solver.assessment.marking.following import Follower
from solver.assessment.marking.magnifying import Spots
from solver.assessment.marking.weighing import (
    Weigher,
)
from solver.assessment.reworking.intervals import Interval
from solver.assessment.reworking.spread import Spread
from solver.assessment.schemes.scheme import Item, Mistake, Scheme

_NEARBY_RANGES = 3


class Bench:
    """Each piece is worked when a paper first needs it, and then kept."""

    def __init__(self, scheme: Scheme) -> None:
        self.scheme = scheme
        self._spreads: dict[int, Spread] = {}
        self._followers: dict[str, Follower] = {}
        self._weighers: dict[str, Weigher] = {}
        self._narrow_spreads: dict[int, Spread] = {}
        self._spots: dict[str, Spots] = {}
        self._ranges: dict[tuple[str, str], Interval] = {}

    def suspects(self, item: Item, value: float, slack: float) -> list[Mistake]:
        """The mistakes that could give this value when worked by hand."""
        nearby = _NEARBY_RANGES * (item.worked.high - item.worked.low) + abs(value) / 2 + slack
        found = []
        for mistake in (*item.mistakes, *item.near_mistakes):
            if abs(mistake.value - value) <= nearby:
                key = item.column, mistake.name
                if key not in self._ranges:
                    estimate = self.follower(item).with_mistake(self.scheme.changes[mistake.name])
                    self._ranges[key] = (
                        estimate.interval if estimate else Interval(mistake.value, mistake.value)
                    )
                if self._ranges[key].holds(value, slack):
                    found.append(mistake)
        return found

    def follower(self, item: Item) -> Follower:
        digits, derivation = item.carried_digits, self.scheme.derivation
        if digits not in self._spreads:
            self._spreads[digits] = Spread(derivation, {each.position for each in self.scheme.items}, digits)
        if item.column not in self._followers:
            self._followers[item.column] = Follower(derivation, self._spreads[digits], item.position)
        return self._followers[item.column]

    def spots(self, item: Item) -> Spots:
        digits = item.carried_digits
        if digits not in self._narrow_spreads:
            self._narrow_spreads[digits] = Spread(self.scheme.derivation, (), digits)
        if item.column not in self._spots:
            self._spots[item.column] = Spots(
                self.scheme, item, self.follower(item), self._narrow_spreads[digits]
            )
        return self._spots[item.column]

    def weigher(self, item: Item) -> Weigher:
        if item.column not in self._weighers:
            self._weighers[item.column] = Weigher(self.scheme, item)
        return self._weighers[item.column]
