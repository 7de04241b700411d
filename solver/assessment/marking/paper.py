"""Judges each answer on one student's paper."""

import re
from collections.abc import Mapping, Sequence

from solver.assessment.marking.bench import Bench
from solver.assessment.marking.feedback import followed_through, mark_for, mistaken
from solver.assessment.marking.following import OwnValue
from solver.assessment.marking.verdicts import VERDICTS, Mark
from solver.assessment.marking.weighing import (
    ODDS_AGAINST_A_REPEAT,
    Evidence,
    Written,
)
from solver.assessment.reworking.by_hand import Rerun
from solver.assessment.reworking.floating import half_unit, places_for_digits
from solver.assessment.reworking.intervals import Interval
from solver.assessment.schemes.scheme import PLACES_OF_A_P_VALUE, Item, Mistake, Test
from solver.assessment.typed_answers import Reading, read_bounds, read_decision, read_number
from solver.datafiles.cells import is_missing
from solver.phrases import listed

_USUAL_ALPHA = 0.05
_SHARE = re.compile(r"r|p_\w+|\w*r_squared")
_OTHER_END = {"lower": "upper", "upper": "lower"}
# Neighbouring columns of a table are at most this many times apart.
_WIDEST_BRACKET = 5


class Paper:
    """One student's answers, and what marking has learnt from the earlier ones."""

    def __init__(
        self, bench: Bench, cells: Mapping[str, str], has_decimal_commas: bool, odds: Mapping[str, float]
    ) -> None:
        self._bench = bench
        self._scheme = bench.scheme
        self._cells = {column: " ".join(cell.split()) for column, cell in cells.items()}
        self._has_decimal_commas = has_decimal_commas
        self._own: dict[int, OwnValue] = {}
        self._odds = dict(odds)

    def marks(self, items: Sequence[Item]) -> dict[str, Mark]:
        return {item.column: self._mark(item) for item in items}

    def _mark(self, item: Item) -> Mark:
        cell = self._cells[item.column]
        if is_missing(cell):
            return mark_for(item, cell, "blank", "blank")
        if item.test:
            return self._decision(item, item.test, cell)
        if readings := self._readings(item):
            judged = [(self._number(item, cell, reading), reading) for reading in readings]
            mark, reading = min(judged, key=lambda each: VERDICTS.index(each[0].verdict))
            is_right = mark.verdict == "correct"
            self._own[item.position] = OwnValue(
                item.column, reading.value, _own_slack(item, reading), is_right
            )
            self._odds.setdefault(mark.mistake, ODDS_AGAINST_A_REPEAT)
            return mark
        if self._scheme.derivation[item.position].kind == "probability" and (bounds := read_bounds(cell)):
            return self._bracketed(item, cell, bounds)
        return mark_for(item, cell, "unreadable", "unreadable_number")

    def _readings(self, item: Item) -> Sequence[Reading]:
        cell = self._cells.get(item.column, "")
        readings = read_number(cell, self._has_decimal_commas)
        # A share has no unit, so its percent sign can only mean hundredths.
        return readings[:1] if cell.endswith("%") and _SHARE.fullmatch(item.quantity) else readings

    def _is_exact(self, item: Item, reading: Reading) -> bool:
        rights = (item.value, self._scheme.derivation[item.position].value)
        return any(Interval(each, each).holds(reading.value, _slack(item, reading)) for each in rights)

    def _number(self, item: Item, cell: str, reading: Reading) -> Mark:
        value, slack, own_slack = reading.value, _slack(item, reading), _own_slack(item, reading)
        is_in_range = item.worked.holds(value, 0 if item.is_set_by_author else slack)
        if self._is_exact(item, reading) or (is_in_range and item.is_set_by_author):
            return mark_for(item, cell, "correct")
        is_in_range = is_in_range and self._bench.spots(item).allow(value, slack, self._own)
        # Any small value rounds to zero, so a zero shows no mistake in particular.
        suspects = self._bench.suspects(item, value, own_slack) if value else []
        suspect = self._likeliest(item, [*[None] * is_in_range, *suspects], value, own_slack)
        if is_in_range and suspect is None:
            return mark_for(item, cell, "correct")
        if self._is_short_rounding(item, value, slack, suspect):
            return mark_for(item, cell, "correct")
        if followed := self._followed(
            item, cell, Interval(value, value), own_slack, may_be_right=suspect is None
        ):
            return followed
        if suspect:
            return mistaken(item, cell, suspect)
        return mark_for(item, cell, "wrong", _hint(item, reading))

    def _is_short_rounding(self, item: Item, value: float, slack: float, suspect: Mistake | None) -> bool:
        """To overrule a mistake, the rounding must also give the rest of the paper."""
        weigher = self._bench.weigher(item)
        if suspect is None:
            return weigher.comes_from_short_rounding(value, slack, ())
        is_its_value = abs(suspect.value - value) <= slack
        if is_its_value and not suspect.is_slight and suspect in item.mistakes:
            return False
        earlier = [
            Written(each, own.value, own.slack)
            for each in self._scheme.items
            if each.position != item.position and (own := self._own.get(each.position))
        ]
        other = self._other_limit(item)
        witnesses = [*earlier, other] if other else earlier
        return bool(earlier or not is_its_value) and weigher.comes_from_short_rounding(
            value, slack, witnesses
        )

    def _likeliest(
        self, item: Item, candidates: Sequence[Mistake | None], value: float, slack: float
    ) -> Mistake | None:
        if len(candidates) < 2:
            return candidates[0] if candidates else None
        right = {at: each for at, each in self._own.items() if each.is_right and at != item.position}
        nodes = self._scheme.derivation
        drifted = {
            at: each.value for at, each in right.items() if abs(each.value - nodes[at].value) > each.slack
        }
        evidence = Evidence(
            {at: each.value for at, each in right.items()}, drifted, self._odds, self._other_limit(item)
        )
        return self._bench.weigher(item).likeliest(candidates, value, slack, evidence)

    def _other_limit(self, item: Item) -> Written | None:
        """The other end of the student's interval, if it may share this one's rounding or mistake."""
        stem, _, end = item.quantity.rpartition("_")
        wanted = (item.part_index, item.at, f"{stem}_{_OTHER_END.get(end)}")
        for other in self._scheme.items:
            if (other.part_index, other.at, other.quantity) == wanted:
                for reading in self._readings(other)[:1]:
                    slack = _own_slack(other, reading)
                    if not self._is_exact(other, reading) and (
                        other.worked.holds(reading.value, slack)
                        or self._bench.suspects(other, reading.value, slack)
                    ):
                        return Written(other, reading.value, slack)
        return None

    def _followed(
        self, item: Item, cell: str, typed: Interval, slack: float, may_be_right: bool
    ) -> Mark | None:
        if not any(
            at < item.position and (may_be_right or not each.is_right) for at, each in self._own.items()
        ):
            return None
        follower, refused = self._bench.follower(item), None
        for outcome in follower.outcomes(self._own):
            if not outcome.estimate.interval.meets(typed, slack):
                continue
            is_one_number = typed.low == typed.high
            if is_one_number and not self._bench.spots(item).allow(typed.low, slack, self._own, outcome):
                continue
            if outcome.sources:
                sources = listed([each.column for each in outcome.sources])
                if not follower.is_trivial(outcome, typed.high, slack):
                    return followed_through(item, cell, sources)
                refused = mark_for(item, cell, "wrong", "trivial", sources)
            elif may_be_right and not item.is_set_by_author:
                return mark_for(item, cell, "correct")
        return refused

    def _bracketed(self, item: Item, cell: str, bounds: Interval) -> Mark:
        tests = [each.test for each in self._scheme.items if each.test and each.test.p_value == item.position]
        alpha = tests[0].alpha if tests else _USUAL_ALPHA
        is_useful = not bounds.low < alpha < bounds.high or bounds.high <= _WIDEST_BRACKET * bounds.low
        is_true = item.worked.meets(bounds)
        if not is_useful:
            return mark_for(item, cell, "wrong", "loose_bound" if is_true else "")
        followed = None if is_true else self._followed(item, cell, bounds, 0, may_be_right=False)
        self._own[item.position] = OwnValue(item.column, sum(bounds) / 2, 0, is_true)
        return followed or mark_for(item, cell, "correct" if is_true else "wrong")

    def _decision(self, item: Item, test: Test, cell: str) -> Mark:
        reject = read_decision(cell)
        if reject is None:
            return mark_for(item, cell, "unreadable", "unreadable_decision")
        if reject == test.reject:
            return mark_for(item, cell, "correct")
        region = Interval(0, test.alpha) if reject else Interval(test.alpha, 1)
        p_value = self._own.get(test.p_value)
        if p_value and region.holds(p_value.value) and (not p_value.is_right or test.is_borderline):
            return followed_through(item, cell, p_value.column)
        statistic = self._own.get(test.statistic)
        if statistic and statistic.value and not statistic.is_right:
            implied = Rerun(self._scheme.derivation, test.p_value).result(
                taken={test.statistic: statistic.value}
            )
            if implied is not None and region.holds(implied):
                return followed_through(item, cell, statistic.column)
        return mark_for(item, cell, "wrong")


def _hint(item: Item, reading: Reading) -> str:
    """The name of a sentence that says what is amiss with a wrong answer, if that is plain."""
    slack, last_digit = _slack(item, reading), half_unit(max(reading.places, 0))
    if not reading.value or item.is_set_by_author:
        return ""
    if last_digit > slack and item.worked.holds(reading.value, last_digit):
        return "too_few_digits"
    return "wrong_sign" if reading.value * item.value < 0 and item.worked.holds(-reading.value, slack) else ""


def _slack(item: Item, reading: Reading) -> float:
    return half_unit(max(reading.places, item.fewest_places))


def _own_slack(item: Item, reading: Reading) -> float:
    """For a value that may be of another size than the answer, and so be rounded at another place."""
    fewest = places_for_digits(reading.value, item.digits) if reading.value else PLACES_OF_A_P_VALUE
    if item.fewest_places < places_for_digits(item.value, item.digits):
        fewest = min(fewest, item.fewest_places)
    return half_unit(max(reading.places, fewest))
