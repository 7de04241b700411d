"""Marks one student's answers against a scheme."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files

from solver.assessment.by_hand import Rerun, results_by_hand
from solver.assessment.floating import half_unit, places_for_digits
from solver.assessment.following import Follower, OwnValue
from solver.assessment.scheme import Item, Mistake, Scheme, Test
from solver.assessment.spread import Interval, Spread
from solver.assessment.typed_answers import Reading, read_bounds, read_decision, read_number
from solver.assessment.verdicts import VERDICTS, Mark, Verdict
from solver.datafiles.cells import is_missing
from solver.phrases import listed

_USUAL_ALPHA = 0.05
# Neighbouring columns of a table are at most this many times apart.
_WIDEST_BRACKET = 5


@cache
def _sentences() -> Mapping[str, str]:
    text = files("solver.templates").joinpath("assessment/feedback.toml").read_text(encoding="utf-8")
    return tomllib.loads(text)


class Marker:
    def __init__(self, scheme: Scheme) -> None:
        self.scheme = scheme
        # An answer is marked after all that it can follow from.
        self._in_order = sorted(scheme.items, key=lambda item: (item.test is not None, item.position))
        self._spreads: dict[int, Spread] = {}
        self._followers: dict[tuple[int, int], Follower] = {}
        self._by_hand: dict[tuple[int, str], Sequence[tuple[int, float]]] = {}

    def mark(self, cells: Mapping[str, str], has_decimal_commas: bool = False) -> dict[str, Mark]:
        """`cells` holds what was typed, by column. An item that has no cell is not marked."""
        marks: dict[str, Mark] = {}
        own: dict[int, OwnValue] = {}
        for item in self._in_order:
            if item.column in cells:
                cell = " ".join(cells[item.column].split())
                if is_missing(cell):
                    marks[item.column] = _mark(item, cell, "blank", "blank")
                elif item.test:
                    marks[item.column] = self._decision(item, item.test, cell, own)
                else:
                    marks[item.column] = self._number(item, cell, own, has_decimal_commas)
        return {item.column: marks[item.column] for item in self.scheme.items if item.column in marks}

    def _number(self, item: Item, cell: str, own: dict[int, OwnValue], has_decimal_commas: bool) -> Mark:
        """Also notes the student's value in `own`."""
        readings = read_number(cell, has_decimal_commas)
        if not readings:
            bounds = read_bounds(cell) if self._is_p_value(item) else None
            if bounds:
                return self._bracketed(item, cell, bounds, own)
            return _mark(item, cell, "unreadable", "unreadable_number")
        if cell.endswith("%") and abs(item.value) <= 1:
            readings = readings[:1] if item.quantity.startswith(("r", "p_", "adjusted")) else readings
        judged = [(self._judged(item, cell, reading, own), reading) for reading in readings]
        mark, reading = min(judged, key=lambda each: VERDICTS.index(each[0].verdict))
        slack = self._slack(item, reading)
        own[item.position] = OwnValue(item.column, reading.value, slack, mark.verdict == "correct")
        return mark

    def _judged(self, item: Item, cell: str, reading: Reading, own: Mapping[int, OwnValue]) -> Mark:
        value = reading.value
        slack = half_unit(max(reading.places, item.fewest_places))
        rights = (item.value, self.scheme.derivation[item.position].value)
        is_in_range = item.worked.holds(value, 0 if item.is_set_by_author else slack)
        if any(Interval(each, each).holds(value, slack) for each in rights) or (
            is_in_range and item.is_set_by_author
        ):
            return _mark(item, cell, "correct")
        own_slack = self._slack(item, reading)
        suspects = [
            each for each in (*item.mistakes, *item.near_mistakes) if each.worked.holds(value, own_slack)
        ]
        suspect = self._likeliest(item, [*[None] * is_in_range, *suspects], value, own_slack)
        if is_in_range and suspect is None:
            return _mark(item, cell, "correct")
        followed = self._followed(
            item, cell, Interval(value, value), own_slack, own, may_be_right=suspect is None
        )
        if followed:
            return followed
        if suspect:
            return _mistake(item, cell, suspect)
        is_too_short = value and item.worked.holds(value, half_unit(max(reading.places, 0)))
        return _mark(
            item, cell, "wrong", "too_few_digits" if is_too_short and not item.is_set_by_author else ""
        )

    def _slack(self, item: Item, reading: Reading) -> float:
        """For a value that may be of another size than the answer."""
        fewest = places_for_digits(reading.value, item.digits)
        if not reading.value:
            fewest = item.fewest_places
        elif item.fewest_places < places_for_digits(item.value, item.digits):
            fewest = min(fewest, item.fewest_places)
        return half_unit(max(reading.places, fewest))

    def _likeliest(
        self, item: Item, candidates: Sequence[Mistake | None], value: float, slack: float
    ) -> Mistake | None:
        """Where ranges overlap, the working that comes nearest when done by hand. None is the right one."""
        if len(candidates) < 2:
            return candidates[0] if candidates else None

        def distance(candidate: Mistake | None) -> tuple[float, int]:
            results = self._results_by_hand(item, candidate.name if candidate else "")
            return min(
                (
                    (max(abs(result - value) - slack * (1 + 1e-9), 0), coarseness)
                    for coarseness, result in results
                ),
                default=(float("inf"), 0),
            )

        return min(candidates, key=distance)

    def _results_by_hand(self, item: Item, mistake: str) -> Sequence[tuple[int, float]]:
        key = item.position, mistake
        if key not in self._by_hand:
            results = results_by_hand(
                Rerun(self.scheme.derivation, item.position), self.scheme.changes.get(mistake)
            )
            self._by_hand[key] = [(habit.coarseness, result) for habit, result in results]
        return self._by_hand[key]

    def _followed(
        self,
        item: Item,
        cell: str,
        typed: Interval,
        slack: float,
        own: Mapping[int, OwnValue],
        may_be_right: bool,
    ) -> Mark | None:
        if not any(at < item.position and (may_be_right or not each.is_right) for at, each in own.items()):
            return None
        follower, refused = self._follower(item, item.position), None
        for outcome in follower.outcomes(own):
            if not outcome.estimate.interval.meets(typed, slack):
                continue
            sources = listed([each.column for each in outcome.sources] or [""])
            if not outcome.sources:
                if may_be_right and not item.is_set_by_author:
                    return _mark(item, cell, "correct")
            elif follower.is_trivial(outcome, typed.high, slack):
                refused = _mark(item, cell, "wrong", "trivial", sources)
            else:
                return _followed_through(item, cell, sources)
        return refused

    def _follower(self, item: Item, position: int) -> Follower:
        digits, derivation = item.carried_digits, self.scheme.derivation
        if digits not in self._spreads:
            self._spreads[digits] = Spread(derivation, {each.position for each in self.scheme.items}, digits)
        if (digits, position) not in self._followers:
            self._followers[digits, position] = Follower(derivation, self._spreads[digits], position)
        return self._followers[digits, position]

    def _is_p_value(self, item: Item) -> bool:
        return self.scheme.derivation[item.position].kind == "probability"

    def _bracketed(self, item: Item, cell: str, bounds: Interval, own: dict[int, OwnValue]) -> Mark:
        tests = [each.test for each in self.scheme.items if each.test and each.test.p_value == item.position]
        alpha = tests[0].alpha if tests else _USUAL_ALPHA
        is_useful = not bounds.low < alpha < bounds.high or bounds.high <= _WIDEST_BRACKET * bounds.low
        is_true = item.worked.meets(bounds)
        if not is_useful:
            return _mark(item, cell, "wrong", "loose_bound" if is_true else "")
        followed = None if is_true else self._followed(item, cell, bounds, 0, own, may_be_right=False)
        own[item.position] = OwnValue(item.column, sum(bounds) / 2, 0, is_true)
        return followed or _mark(item, cell, "correct" if is_true else "wrong")

    def _decision(self, item: Item, test: Test, cell: str, own: Mapping[int, OwnValue]) -> Mark:
        reject = read_decision(cell)
        if reject is None:
            return _mark(item, cell, "unreadable", "unreadable_decision")
        if reject == test.reject:
            return _mark(item, cell, "correct")
        region = Interval(0, test.alpha) if reject else Interval(test.alpha, 1)
        p_value = own.get(test.p_value)
        if p_value and region.holds(p_value.value) and (not p_value.is_right or test.is_borderline):
            return _followed_through(item, cell, p_value.column)
        statistic = own.get(test.statistic)
        if statistic and not statistic.is_right:
            rerun = Rerun(self.scheme.derivation, test.p_value)
            implied = rerun.result(taken={test.statistic: statistic.value})
            if implied is not None and region.holds(implied):
                return _followed_through(item, cell, statistic.column)
        return _mark(item, cell, "wrong")


def _mark(item: Item, cell: str, verdict: Verdict, sentence: str = "", sources: str = "") -> Mark:
    share = {"correct": 1, "follow_through": item.follow_through}.get(verdict, 0)
    sentences = [
        each for each in (sentence, "decision" if item.test else "answer") if each and verdict != "correct"
    ]
    feedback = " ".join(_sentences()[each] for each in sentences).format(expected=item.shown, sources=sources)
    return Mark(verdict, item.points * share, item.points, cell, item.shown, feedback)


def _followed_through(item: Item, cell: str, sources: str) -> Mark:
    sentence = "follow_through" if item.follow_through else "follow_through_refused"
    return _mark(item, cell, "follow_through", sentence, sources)


def _mistake(item: Item, cell: str, mistake: Mistake) -> Mark:
    mark = _mark(item, cell, "mistake")
    return mark._replace(
        feedback=f"{mistake.feedback} {mark.feedback}", mistake=mistake.name, mistake_title=mistake.title
    )
