"""Works one ask into one part of the solution."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from solver.errors import ProblemError, suggestion
from solver.formulas.declarations import Formula, Role, Topic
from solver.phrases import listed
from solver.problem.asks import Ask, Options
from solver.working import shortfall
from solver.working.calculation import Calculation
from solver.working.decisions import Decision, decide
from solver.working.known import Known
from solver.working.obstacles import NoValueError, OutOfReachError, UndefinedQuantityError
from solver.working.planner import cheapest_routes, plan
from solver.working.scope import Scope
from solver.working.steps import Step, StepWriter


@dataclass(eq=False)
class Part:
    index: int
    ask: Ask
    topic: Topic
    scope: Scope
    results: dict[str, Known] = field(default_factory=dict)
    """What the topic names, whether worked here, worked earlier or given."""
    steps: list[Step] = field(default_factory=list)
    second_steps: dict[str, Step] = field(default_factory=dict)
    """A result again, by another route."""
    decision: Decision | None = None
    undefined: UndefinedQuantityError | None = None

    @property
    def answers(self) -> dict[str, Known]:
        return {name: self.results[name] for name in self.topic.answers if name in self.results}


def scope_for(topic: Topic, options: Options) -> Scope:
    if topic.test and not topic.test.has_direction:
        options = replace(options, alternative="two-sided")
    if topic.test and not topic.test.has_null:
        options = replace(options, null=Options().null)
    return Scope(options, for_test=topic.test is not None)


class PartWorker:
    def __init__(
        self, calculation: Calculation, writer: StepWriter, second_routes: Mapping[str, tuple[str, ...]]
    ) -> None:
        self._calculation = calculation
        self._catalogue = calculation.catalogue
        self._writer = writer
        self._second_routes = second_routes

    def work(self, ask: Ask, index: int) -> Part:
        """A part whose answer is undefined says so in `undefined`; too few givens raise."""
        topic = self._catalogue.topic(ask.find)
        part = Part(index, ask, topic, scope_for(topic, ask.options))
        self._check_reach(part)
        barred = self._barred_by_route(part)
        try:
            self._find_results(part, barred)
        except UndefinedQuantityError as error:
            part.undefined = error
        else:
            self._find_second_routes(part)
        return part

    def _check_reach(self, part: Part) -> None:
        calculation, answers = self._calculation, part.topic.answers
        missing = [name for name in answers if not calculation.can_reach(name, part.scope)]
        if not missing:
            return
        if part.ask.options.at is None and any(
            "at" in self._catalogue.quantities[name].options for name in missing
        ):
            raise ProblemError("say at which x, as in at = 10.")
        advice = shortfall.advice(calculation.situation(part.scope), missing)
        raise ProblemError(f"the givens are not enough to find {listed(missing)}. {advice}")

    def _find_results(self, part: Part, barred: frozenset[Formula]) -> None:
        topic, test = part.topic, part.topic.test
        for name in topic.first:
            with suppress(NoValueError):
                self._find(part, name, barred)
        if test is None:
            for name in topic.answers:
                self._find(part, name, barred)
            return
        statistic = self._find(part, test.statistic, barred)
        critical = None
        if part.ask.options.method != "p_value":
            with suppress(OutOfReachError):
                critical = self._find(part, test.critical, barred)
        p_value = self._find(part, test.p_value, barred)
        tail = part.scope.options.alternative if test.has_direction else "greater"
        part.decision = decide(statistic, critical, p_value, part.scope.alpha, tail)

    def _find(self, part: Part, name: str, barred: frozenset[Formula] = frozenset()) -> Known:
        worked = self._calculation.worked
        before = len(worked)
        try:
            part.results[name] = self._calculation.find(name, part.scope, barred)
        finally:
            for known in worked[before:]:
                if self._catalogue.quantities[known.name].role is not Role.HIDDEN:
                    part.steps.append(self._writer.write(known, part.index))
        return part.results[name]

    def _barred_by_route(self, part: Part) -> frozenset[Formula]:
        """The formulas that the ask's first `route` rules out, for its answer or a step on the way."""
        routes = part.ask.options.route
        if not routes:
            return frozenset()
        catalogue, main = self._catalogue, part.topic.answers[0]
        situation = self._calculation.situation(part.scope)
        fresh = situation._replace(known=situation.given.union(part.scope.known))
        on_the_way = _ingredients(main, cheapest_routes(fresh), catalogue.formulas_for)
        choices = {name: catalogue.routes(name) for name in on_the_way if name not in fresh.known}
        for route in routes:
            if not any(route in each for each in choices.values()):
                if "route" not in part.ask.own_options:
                    return frozenset()
                known_routes = dict.fromkeys(each for options in choices.values() for each in options)
                advice = suggestion(route, known_routes) if known_routes else f"{main} is given."
                raise ProblemError(f'there is no route "{route}" to {main}. {advice}')
        owner = next(name for name in choices if routes[0] in choices[name])
        group = catalogue.quantities[owner].group
        owners = [
            name for name in choices if name == owner or (group and catalogue.quantities[name].group == group)
        ]
        barred = frozenset(
            formula
            for name in owners
            if routes[0] in choices[name]
            for formula in catalogue.formulas_for[name]
            if formula.route != routes[0]
        )
        if plan(fresh._replace(barred=fresh.barred | barred), owner) is None:
            if "route" not in part.ask.own_options:
                return frozenset()
            advice = shortfall.advice(fresh._replace(barred=fresh.barred | barred), [owner])
            raise ProblemError(f'the givens are not enough for the route "{routes[0]}" to {owner}. {advice}')
        return barred

    def _find_second_routes(self, part: Part) -> None:
        asked = part.ask.options.route
        for name, first in list(part.results.items()):
            if first.formula is None:
                continue
            is_new = any(step.known is first for step in part.steps)
            routes = asked if name == part.topic.answers[0] else ()
            if not asked and is_new:
                routes = self._second_routes.get(name, ())
            if part.topic.check and part.topic.check[0] == name:
                routes = (*routes, part.topic.check[1])
            for route in routes:
                if route == first.formula.route or route not in self._catalogue.routes(name):
                    continue
                if route in asked:
                    self._find_inputs(part, name, route)
                if second := self._calculation.by_another_route(first, route, part.scope):
                    part.second_steps[name] = self._writer.write(second, part.index)
                    break

    def _find_inputs(self, part: Part, name: str, route: str) -> None:
        """Work what a route needs, since the author asked for it by name."""
        situation = self._calculation.situation(part.scope)
        others = frozenset(each for each in self._catalogue.formulas_for[name] if each.route != route)
        tasks = plan(
            situation._replace(known=situation.known - {name}, barred=situation.barred | others), name
        )
        for task in (tasks or ())[:-1]:
            with suppress(NoValueError):
                self._find(part, task.formula.target)


def _ingredients(
    name: str, routes: Mapping[str, Formula], formulas_for: Mapping[str, tuple[Formula, ...]]
) -> list[str]:
    """The quantity and those on its usual route, the nearest first."""
    found = [name]
    for each in found:
        inputs = routes[each].inputs if each in routes else ()
        found += [need for need in inputs if need in formulas_for and need not in found]
    return found
