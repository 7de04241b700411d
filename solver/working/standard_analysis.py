"""Chooses the parts of a solution when the problem asks for nothing in particular."""

from collections.abc import Sequence

from solver.formulas.catalogue import STANDARD_ANALYSIS
from solver.formulas.declarations import ON_REQUEST, ROUNDABOUT
from solver.problem.asks import Ask, with_fisher_where_needed
from solver.problem.reading import Problem
from solver.working.calculation import Calculation
from solver.working.planner import plan
from solver.working.scope import scope_for


def standard_asks(problem: Problem, calculation: Calculation) -> Sequence[Ask]:
    """The topics that the givens allow. With none in reach, the line, whose refusal says what is missing."""
    catalogue, options = problem.catalogue, problem.options

    def in_reach(find: str) -> bool:
        topic = catalogue.topic(find)
        scope = scope_for(topic, options)
        return all(calculation.can_reach(name, scope) for name in (*topic.answers, *topic.needs_for_standard))

    def indirectness(find: str) -> tuple[bool, bool]:
        # A test of the correlation follows the correlation, wherever that stands.
        topic = catalogue.topic("correlation" if find == "correlation_test" else find)
        tasks = plan(calculation.situation(scope_for(topic, options)), topic.answers[0]) or ()
        costs = [task.formula.cost for task in tasks]
        return any(cost >= ON_REQUEST for cost in costs), ROUNDABOUT in costs

    topics = [name for name in STANDARD_ANALYSIS if name in catalogue.topics]
    if problem.model == "origin":
        # r measures the fit of a line with an intercept, and would be mistaken for the root of this r².
        topics.remove("correlation")
    finds = [name for name in topics if in_reach(name) or (name == "prediction" and options.at)]
    if options.line == "stated" and problem.sample.size:
        finds = ["prediction"] * bool(options.at) + ["sse"]
    elif "line" not in finds and "slope" not in problem.givens and in_reach("slope"):
        finds.insert(0, "slope")
    if problem.style.notation.correlation_first:
        finds.sort(key=lambda find: find != "correlation")
    if problem.givens:
        # What follows directly comes first, so that the rest can be worked from it.
        finds.sort(key=lambda find: (False, False) if find in ("line", "slope") else indirectness(find))
    finds += [name for name in problem.own_quantities if finds and in_reach(name)]
    tests = {name: topic.test for name, topic in catalogue.topics.items() if topic.test}
    # A printed p-value decides its test, and so does an interval once a null is stated.
    finds += [
        name
        for name, test in tests.items()
        if not any(each in tests for each in finds)
        and not test.method
        and (
            test.p_value in problem.givens
            or ("null" in problem.stated_options and test.limits and problem.givens.keys() >= {*test.limits})
        )
    ]
    if not finds and "spearman" in catalogue.topics:
        finds = [name for name in ("spearman", "spearman_test") if in_reach(name)]
    asks = [Ask(find, catalogue.topic(find), options) for find in finds or ["line"]]
    return with_fisher_where_needed(asks, catalogue)
