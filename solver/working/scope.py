"""The option values under which a quantity is worked: at which x, at what level, against which null."""

from dataclasses import replace
from typing import Any

from solver.algebra.figures import exactly
from solver.formulas.significance import NULL_IS_ZERO
from solver.problem.asks import Options
from solver.problem.reading import Problem
from solver.working.known import Known


class Scope:
    def __init__(self, options: Options, for_test: bool = False) -> None:
        self.options = options
        self.is_one_sided = for_test and options.alternative != "two-sided"
        self.alpha = options.alpha if for_test else exactly(1 - options.level.value)
        tail = self.alpha if self.is_one_sided else exactly(self.alpha.value / 2)
        figures = {"null": options.null, "alpha": options.alpha, "tail": tail, "at": options.at}
        self.known = {name: Known.stated(name, figure) for name, figure in figures.items() if figure}
        self.circumstances = frozenset([options.alternative] + [NULL_IS_ZERO] * (options.null.value == 0))
        self._settings: dict[str, Any] = {name: known.value for name, known in self.known.items()}
        self._settings["alternative"] = options.alternative

    def key(self, option_names: tuple[str, ...]) -> tuple[Any, ...]:
        return tuple(map(self._settings.get, option_names))


def home_scope(problem: Problem) -> Scope:
    """The scope of the givens: the problem's own options, or those on which all its asks agree."""
    shared = {}
    for key in {"at", "level", "alpha", "null", "alternative"} - problem.stated_options:
        values = {getattr(ask.options, key) for ask in problem.asks if key in ask.own_options}
        # Beside a coefficient, a given t is computer output, which always tests against zero.
        is_output = key in ("null", "alternative") and not problem.givens.keys().isdisjoint(
            ("slope", "intercept")
        )
        if len(values) == 1 and not is_output:
            shared[key] = values.pop()
    topics = [problem.catalogue.topic(ask.find) for ask in problem.asks]
    only_tests = any(topic.test for topic in topics) and not any(
        "tail" in problem.catalogue.quantities[name].options for topic in topics for name in topic.answers
    )
    return Scope(replace(problem.options, **shared), for_test=only_tests)
