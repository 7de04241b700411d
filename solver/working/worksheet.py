"""Works a whole problem: checks its givens, then works each ask in turn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from solver.algebra.figures import exactly
from solver.algebra.numbers import Rational, from_decimal
from solver.algebra.numerals import PLAIN
from solver.algebra.rounding import Rounding
from solver.errors import ProblemError
from solver.formulas.declarations import Formula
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
        with Settings({}, ask.place or problem.source).blaming(""):
            part = worker.work(ask, len(parts))
            if _is_worth_showing(part, parts, asked=bool(problem.asks)):
                parts.append(part)
    return Worksheet(problem, calculation, parts)


def _data(problem: Problem) -> list[Known]:
    sample = problem.sample
    if not sample.size:
        return []
    return [
        Known("x", list(map(from_decimal, sample.x.values))),
        Known("y", list(map(from_decimal, sample.y.values))),
        Known.stated("n", exactly(Rational(sample.size))),
    ]


def _checked_givens(problem: Problem, data: list[Known], home: Scope) -> frozenset[Formula]:
    if not problem.givens:
        return frozenset()
    from_data = Calculation(problem.catalogue, Preferences(), Rounding(), data, home)
    exact = {name: known.number for name, known in home.known.items()}
    if data:
        exact |= {name: from_data.find(name, home).number for name in _SUMS_OF_THE_DATA}
    situation = from_data.situation(home)._replace(given=frozenset(problem.givens))
    return check_givens(situation, problem.givens, exact)


def _is_worth_showing(part: Part, earlier: Sequence[Part], asked: bool) -> bool:
    """An undefined answer is refused if it was asked for, and otherwise explained, once for each cause."""
    undefined = part.undefined
    if undefined is None:
        return True
    obstacle = undefined.obstacle
    if obstacle and obstacle.explains:
        return True
    if asked or obstacle is None or obstacle.name in ("one_point", "constant_x"):
        raise ProblemError(f"{undefined.name} cannot be found, because {undefined.plain_reason}.")
    return bool(part.steps) or all(
        each.undefined is None or each.undefined.obstacle is not obstacle for each in earlier
    )
