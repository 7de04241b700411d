"""Draws a marking scheme up from a worked problem."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from solver.algebra.figures import Figure
from solver.algebra.numerals import PLAIN, in_full
from solver.assessment.reworking.derivation import upstream
from solver.assessment.reworking.floating import half_unit, places_for_digits, rounded_to
from solver.assessment.reworking.intervals import Interval
from solver.assessment.reworking.spread import Spread
from solver.assessment.schemes.mistakes import changed_routes, classic_mistakes, mistaken_values
from solver.assessment.schemes.rules import rules_of_parts
from solver.assessment.schemes.scheme import (
    DECISION,
    DECISION_WORDS,
    PLACES_OF_A_P_VALUE,
    Intermediate,
    Item,
    Mistake,
    Scheme,
    Test,
)
from solver.assessment.schemes.tracing import Tracer
from solver.errors import ProblemError
from solver.formulas.declarations import Range
from solver.working.known import Known
from solver.working.parts import Part
from solver.working.worksheet import Worksheet

_BORDERLINE_RATIO = 1.2
_SAME = 1e-9
_WIDEST_MISTAKE = 0.02
_AT_MOST_ONE = {Range.PROBABILITY: 0, Range.SHARE: 0, Range.CORRELATION: -1}
"""With the least that each can be."""


class _Asked(NamedTuple):
    part: Part
    known: Known
    position: int
    at: Figure | None


def draft(worksheet: Worksheet) -> Scheme:
    return _Drafter(worksheet).scheme()


class _Drafter:
    def __init__(self, worksheet: Worksheet) -> None:
        self._worksheet = worksheet
        self._quantities = worksheet.problem.catalogue.quantities
        self._rules = rules_of_parts(worksheet.problem, [part.topic.answers for part in worksheet.parts])
        self._tracer = tracer = Tracer(worksheet)
        self._asked = [asked for part in worksheet.parts for asked in self._trace(part)]
        self._tests = {
            part: [
                tracer.record(part.results[name], part) if name in part.results else -1
                for name in (test.statistic, test.p_value)
            ]
            for part in worksheet.parts
            if (test := part.topic.test) and part.decision
        }
        answers = {asked.position for asked in self._asked}
        self._wanted = sorted(upstream(tracer.nodes, answers))
        self._changes = {
            mistake: routes
            for mistake in classic_mistakes()
            if (routes := changed_routes(mistake, tracer, self._wanted))
        }
        self._spreads = {
            digits: Spread(tracer.nodes, answers, digits)
            for digits in {r.carried_digits for r in self._rules}
        }
        # A p-value from a wrong statistic is follow-through, and is slow to work for every mistake.
        before_p_values = [
            at for at in self._wanted if tracer.nodes[at].routes and tracer.nodes[at].kind != "probability"
        ]
        self._mistaken = {
            mistake: mistaken_values(tracer.nodes, routes, before_p_values)
            for mistake, routes in self._changes.items()
        }

    def scheme(self) -> Scheme:
        items = [item for part in self._worksheet.parts for item in self._items(part)]
        counts = Counter(item.column for item in items)
        return Scheme(
            self._worksheet.problem.title,
            [
                replace(each, column=f"{each.label}.{each.column}") if counts[each.column] > 1 else each
                for each in items
            ],
            self._tracer.nodes,
            {mistake.name: routes for mistake, routes in self._changes.items()},
        )

    def _trace(self, part: Part) -> Iterator[_Asked]:
        self._tracer.follow([part])
        for at, scope, results in {each[0]: each for each in part.places}.values():
            for known in map(results.__getitem__, part.answers):
                yield _Asked(part, known, self._tracer.record(known, part, scope), at)

    def _items(self, part: Part) -> list[Item]:
        asked = [each for each in self._asked if each.part is part]
        stated, count = part.ask.options.points, len(asked) + (part in self._tests)
        points = float(stated.value / count) if stated and count else 1.0
        items = [self._number(each, points, is_first=each is asked[0]) for each in asked]
        return [*items, self._decision(part, points)] if part in self._tests else items

    def _number(self, asked: _Asked, points: float, is_first: bool) -> Item:
        part, known, position, place = asked
        at = PLAIN.text(place) if place else ""
        rules, node = self._rules[part.index], self._tracer.nodes[position]
        value = float(known.figure.value)
        places = places_for_digits(value, rules.digits)
        if node.kind == "probability" and rules.digits <= PLACES_OF_A_P_VALUE:
            places = min(places, PLACES_OF_A_P_VALUE)
        if not known.figure.is_exact:
            places = min(places, known.figure.printed_places)
        own = rules.own_interval(known.name, value)
        if own and not own.holds(value):
            raise ProblemError(
                f"{part.ask.place or self._worksheet.problem.source}: the range under accept "
                f"leaves out the answer: {known.name} is {PLAIN.text(known.figure)}."
            )
        worked = own or self._spreads[rules.carried_digits].right[position].interval.including(value)
        accepted = own or _with_roundings(worked, places)
        if not own and (lowest := _AT_MOST_ONE.get(self._quantities[known.name].range)) is not None:
            worked, accepted = (
                Interval(max(each.low, lowest), min(each.high, 1)) for each in (worked, accepted)
            )
        mistakes = list(self._mistakes(position, worked, rules.digits))
        near = [each for each in mistakes if accepted.holds(each.value)]
        if not own:
            roundings = (rounded_to(value, each) for each in (places, places + 1, places + 2))
            accepted = _short_of(accepted, value, near).including(*roundings, node.value)
        return Item(
            f"{known.name}_at_{at}" if at else known.name,
            self._worksheet.labels[part.index],
            part.index,
            known.name,
            self._worksheet.problem.style.notation.plain_term(known.name),
            points,
            value,
            in_full(known.figure.value),
            PLAIN.text(known.figure),
            *accepted,
            worked,
            places,
            position,
            at,
            _intermediates(part) if is_first else (),
            [_outside(each, accepted) for each in mistakes if each not in near],
            near,
            None,
            own is not None,
            rules.digits,
            rules.carried_digits,
            rules.follow_through,
            " ".join(
                each.message
                for each in self._worksheet.cautions[part]
                if each.applies_at(place) and each.is_about(self._quantities[known.name])
            ),
        )

    def _mistakes(self, position: int, worked: Interval, digits: int) -> Iterator[Mistake]:
        node = self._tracer.nodes[position]
        seen = [node.value]
        share = min((worked.high - worked.low) / 2 / abs(node.value), _WIDEST_MISTAKE) if node.value else 0
        for mistake, values in self._mistaken.items():
            value = values.get(position)
            if value is None or any(map(partial(math.isclose, value, rel_tol=_SAME), seen)):
                continue
            seen.append(value)
            reach = max(share * abs(value), half_unit(places_for_digits(value, digits)))
            yield Mistake(
                mistake.name,
                mistake.title,
                mistake.feedback,
                value,
                value - reach,
                value + reach,
                mistake.slight or node.name in mistake.slight_in or node.kind == "probability",
            )

    def _decision(self, part: Part, points: float) -> Item:
        rules, (statistic, p_value) = self._rules[part.index], self._tests[part]
        reject, alpha = bool(part.decision and part.decision.reject), float(part.scope.alpha.value)
        p = self._spreads[rules.carried_digits].right[p_value]
        could_be = p.interval.including(p.value / _BORDERLINE_RATIO, p.value * _BORDERLINE_RATIO)
        value, words = float(reject), DECISION_WORDS[reject]
        return Item(
            DECISION,
            self._worksheet.labels[part.index],
            part.index,
            DECISION,
            DECISION,
            points,
            value,
            words,
            words,
            value,
            value,
            Interval(value, value),
            0,
            test=Test(reject, p_value >= 0 and could_be.holds(alpha), alpha, statistic, p_value),
            carried_digits=rules.carried_digits,
            follow_through=rules.follow_through,
        )


def _intermediates(part: Part) -> list[Intermediate]:
    worked = (step.known for step in part.steps)
    return [
        Intermediate(known.name, PLAIN.text(known.figure))
        for known in worked
        if not known.is_column and known.name not in part.answers
    ]


def _with_roundings(interval: Interval, places: int) -> Interval:
    """Wide enough for any of its values when rounded to this place or a later one."""
    ends = [rounded_to(end, each) for end in interval for each in (places, places + 1, places + 2)]
    finer = half_unit(places + 3) if set(ends) != set(interval) else 0
    return Interval(interval.low - finer, interval.high + finer).including(*ends)


def _short_of(accepted: Interval, value: float, mistakes: Sequence[Mistake]) -> Interval:
    halfway = [(value + each.value) / 2 for each in mistakes]
    return Interval(
        max([accepted.low, *(each for each in halfway if each < value)]),
        min([accepted.high, *(each for each in halfway if each > value)]),
    )


def _outside(mistake: Mistake, accepted: Interval) -> Mistake:
    if mistake.value > accepted.high >= mistake.low:
        return replace(mistake, low=(mistake.value + accepted.high) / 2)
    if mistake.value < accepted.low <= mistake.high:
        return replace(mistake, high=(mistake.value + accepted.low) / 2)
    return mistake
