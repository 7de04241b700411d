"""Works a whole problem: each ask in turn."""

from collections.abc import Sequence
from functools import cached_property
from itertools import count
from string import ascii_lowercase

from msgspec import Struct

from solver.errors import ProblemError, blaming
from solver.formulas.declarations import Topic
from solver.formulas.line import NO_LINE
from solver.problem.reading import Problem
from solver.working.calculation import Calculation
from solver.working.cautions import cautions
from solver.working.parts import Part, PartWorker
from solver.working.standard_analysis import standard_asks
from solver.working.start import starting_calculation
from solver.working.steps import StepWriter


class Worksheet(Struct, frozen=True, dict=True):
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
        return [
            *self.problem.sample.warnings,
            *(
                ": ".join(filter(None, [part.ask.place, remark]))
                for part in self.parts
                for remark in cautions(part, self.calculation, self.problem.style.rounding)
            ),
        ]


def work(problem: Problem) -> Worksheet:
    calculation, style = starting_calculation(problem), problem.style
    worker = PartWorker(calculation, StepWriter(style), style.notation.second_routes)
    parts: list[Part] = []
    for ask in problem.asks or standard_asks(problem, calculation):
        if problem.asks or not _is_explained(ask.topic, parts, problem):
            with blaming(ask.place or problem.source):
                parts.append(worker.work(ask, len(parts)))
                _refuse_undefined(parts[-1], asked=bool(problem.asks))
    return Worksheet(problem, calculation, parts)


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
