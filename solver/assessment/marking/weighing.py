"""Settles the cases that ranges cannot, by working the answer again as the student may have."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from solver.assessment.marking.verdicts import Mark
from solver.assessment.reworking.by_hand import EXACT, Habit, Rerun
from solver.assessment.reworking.derivation import Route
from solver.assessment.reworking.intervals import Interval
from solver.assessment.schemes.scheme import Item, Mistake, Scheme

_WITH_A_TABLE = Habit(uses_table=True)
# Most answers are honest, so a slip that rounding could mimic needs better evidence than they do.
_ODDS_AGAINST_A_SLIGHT_MISTAKE = 4
ODDS_AGAINST_A_REPEAT = 1 / 4
_ODDS_AGAINST_A_LONE_SLIP = 16
_NEARBY_RANGES = 12
_NEARBY_SHARE = 0.15


class Written(NamedTuple):
    item: Item
    value: float
    slack: float


class Evidence(NamedTuple):
    """The rest of a student's paper."""

    right_values: Mapping[int, float]
    drifted: Mapping[int, float]
    """Those right values that rounding has visibly moved, which later answers must have inherited."""
    odds: Mapping[str, float]
    """Against each mistake on which it has a bearing."""
    other_limit: Written | None


class Weigher:
    def __init__(self, scheme: Scheme, item: Item) -> None:
        self._item = item
        self._scheme = scheme
        self._rerun = Rerun(scheme.derivation, item.position)

    def likeliest(
        self, candidates: Sequence[Mistake | None], value: float, slack: float, evidence: Evidence
    ) -> Mistake | None:
        """None stands for right working."""
        other = evidence.other_limit
        other_rerun = self._rerun_of(other.item) if other else None

        def gap(mistake: Mistake | None, habit: Habit, taken: Mapping[int, float]) -> float:
            changes = self._scheme.changes[mistake.name] if mistake else None
            result = self._rerun.result(habit, None, changes, taken)
            if result is None:
                return math.inf
            if (
                other
                and other_rerun
                and (limit := other_rerun.result(habit, None, changes, taken)) is not None
            ):
                # An interval's width is free of the rounding in its centre.
                return max(abs((result - limit) - (value - other.value)), (slack + other.slack) / 2)
            return max(abs(result - value), slack)

        def distance(mistake: Mistake | None) -> float:
            workings = [
                (EXACT, evidence.drifted),
                *((_WITH_A_TABLE, each) for each in (evidence.drifted, evidence.right_values)),
            ]
            return min(gap(mistake, *each) for each in workings) * _odds_against(mistake, evidence)

        return min(candidates, key=distance)

    def comes_from_short_rounding(self, value: float, slack: float, witnesses: Sequence[Written]) -> bool:
        """Whether one way of keeping few digits gives just this value, and the student's other values too."""
        item = self._item
        reach = max(_NEARBY_RANGES * (item.worked.high - item.worked.low), _NEARBY_SHARE * abs(item.value))
        if item.is_set_by_author or not item.worked.holds(value, reach + slack):
            return False
        return any(
            _is_near(result, value, slack)
            and all(
                _is_near(self._rerun_of(each.item).result(habit, routes), each.value, each.slack)
                for each in witnesses
                if each.item.position in self._rerun.positions or each.item.part_index == item.part_index
            )
            for habit, routes, result in self._short_results
        )

    def _rerun_of(self, item: Item) -> Rerun:
        return Rerun(self._scheme.derivation, item.position)

    @cached_property
    def _short_results(self) -> list[tuple[Habit, Mapping[int, Route], float | None]]:
        least = self._item.carried_digits - 1
        habits = [*(Habit(places, None, True, least) for places in (2, 3, 4)), Habit(None, least + 1, True)]
        choices = list(self._rerun.route_choices())
        return [(habit, routes, self._rerun.result(habit, routes)) for habit in habits for routes in choices]


def odds_from_the_whole_paper(items: Sequence[Item], marks: Mapping[str, Mark]) -> dict[str, float]:
    """A slight mistake shows wherever it can, so the parts vote on one that only some seem to hold."""
    odds = {}
    for name in {mark.mistake for mark in marks.values() if mark.mistake}:
        open_to_it = [
            (item.part_index, marks[item.column])
            for item in items
            if any(each.name == name and each.is_slight for each in (*item.mistakes, *item.near_mistakes))
        ]
        with_it = {part for part, mark in open_to_it if mark.mistake == name}
        without = {part for part, mark in open_to_it if mark.verdict == "correct"} - with_it
        if without and len(with_it) != len(without):
            odds[name] = ODDS_AGAINST_A_REPEAT if len(with_it) > len(without) else _ODDS_AGAINST_A_LONE_SLIP
    return odds


def _is_near(result: float | None, value: float, slack: float) -> bool:
    return result is not None and Interval(result, result).holds(value, slack)


def _odds_against(mistake: Mistake | None, evidence: Evidence) -> float:
    if mistake and mistake.name in evidence.odds:
        return evidence.odds[mistake.name]
    return _ODDS_AGAINST_A_SLIGHT_MISTAKE if mistake and mistake.is_slight else 1
