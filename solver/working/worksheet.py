"""Works a whole problem: checks its givens, then works each ask in turn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from string import ascii_lowercase

from solver.algebra.figures import exactly
from solver.algebra.numbers import Rational, from_decimal
from solver.algebra.numerals import PLAIN
from solver.algebra.rounding import Rounding
from solver.errors import ProblemError
from solver.formulas.declarations import Formula, Topic
from solver.formulas.line import NO_LINE
from solver.problem.notation import Preferences
from solver.problem.reading import Problem
from solver.problem.settings import Settings
from solver.working.calculation import Calculation
from solver.working.consistency import check_givens
from solver.working.known import Known
from solver.working.parts import Part, PartWorker
from solver.working.scope import Scope, home_scope
from solver.working.standard_analysis import standard_asks
from solver.working.steps import StepWriter

_SUMS_OF_THE_DATA = ("n", "sum_x", "sum_y", "sum_xy", "sum_x2", "sum_y2")


@dataclass(frozen=True)
class Worksheet:
    problem: Problem
    calculation: Calculation
    parts: Sequence[Part]

    @cached_property
    def labels(self) -> list[str]:
        """Each part's own label, or else the next letter that no part has taken."""
        own = [
            label if "(" in label[1:] else label.strip("()")
            for label in (part.ask.label for part in self.parts)
        ]
        letters = (letter * repeats for repeats in count(1) for letter in ascii_lowercase)
        free = (letter for letter in letters if letter not in own)
        return [label or next(free) for label in own]

    @property
    def warnings(self) -> list[str]:
        return [f"{part.ask.place}: {remark}" for part in self.parts for remark in _unheeded_options(part)]


def _unheeded_options(part: Part) -> Iterator[str]:
    """Options that an author could easily believe had changed a test."""
    test, ask, used = part.topic.test, part.ask, part.scope.options
    if test is None:
        return
    if "level" in ask.own_options and ask.options.level.value != 1 - used.alpha.value:
        yield f"level applies to intervals; this test uses alpha = {PLAIN.text(used.alpha)}."
    if "null" in ask.own_options and ask.options.null.value != used.null.value:
        yield f"{ask.find} always tests against 0, so null has no effect."
    if "alternative" in ask.own_options and ask.options.alternative != used.alternative:
        yield f"{ask.find} has no direction, so alternative has no effect."


def work(problem: Problem) -> Worksheet:
    home, data, style = home_scope(problem), _data(problem), problem.style
    with Settings({}, problem.source).blaming("[given]"):
        barred = _checked_givens(problem, data, home)
    calculation = Calculation(
        problem.catalogue,
        style.notation.preferences,
        style.rounding,
        [*data, *(Known.stated(name, figure) for name, figure in problem.givens.items())],
        home,
        barred,
        answers={ask.find for ask in problem.asks},
    )
    worker = PartWorker(calculation, StepWriter(style), style.notation.second_routes)
    parts: list[Part] = []
    for ask in problem.asks or standard_asks(problem, calculation):
        if problem.asks or not _is_explained(ask.topic, parts, problem):
            with Settings({}, ask.place or problem.source).blaming(""):
                parts.append(worker.work(ask, len(parts)))
                _refuse_undefined(parts[-1], asked=bool(problem.asks))
    return Worksheet(problem, calculation, parts)


def _data(problem: Problem) -> list[Known]:
    sample = problem.sample
    if not sample.size:
        return []
    return [
        *(Known(name, list(map(from_decimal, values))) for name, values in problem.data.items()),
        Known.stated("n", exactly(Rational(sample.size))),
    ]


def _checked_givens(problem: Problem, data: list[Known], home: Scope) -> frozenset[Formula]:
    if not problem.givens:
        return frozenset()
    from_data = Calculation(problem.catalogue, Preferences(), Rounding(), data, home)
    exact = {name: known.number for name, known in home.known.items() if not known.is_column}
    if data:
        exact |= {name: from_data.find(name, home).number for name in _SUMS_OF_THE_DATA}
    situation = from_data.situation(home)._replace(given=frozenset(problem.givens))
    return check_givens(situation, problem.givens, exact)


def _is_explained(topic: Topic, earlier: Sequence[Part], problem: Problem) -> bool:
    """Whether an earlier part has already said why this topic has no answer."""
    blocked_by = problem.catalogue.quantities[topic.answers[0]].blocked_by
    obstacles = [part.undefined.obstacle for part in earlier if part.undefined]
    return any(obstacle and obstacle.name in blocked_by for obstacle in obstacles)


def _refuse_undefined(part: Part, asked: bool) -> None:
    """The standard analysis explains an undefined answer and goes on, as long as there is a line."""
    undefined = part.undefined
    if undefined is None or (undefined.obstacle and undefined.obstacle.explains):
        return
    if asked or undefined.obstacle is None or undefined.obstacle.name in NO_LINE:
        name = next((each for each in part.topic.answers if each not in part.results), undefined.name)
        name = undefined.name if part.topic.columns else name
        raise ProblemError(f"{name} cannot be found, because {undefined.plain_reason}.")
