"""A solved problem: its answers, and its text in each format."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from solver.algebra.numbers import Rational
from solver.algebra.numerals import PLAIN
from solver.document.narration import Narration, narrate
from solver.errors import ProblemError, suggestion
from solver.working.known import Known
from solver.working.obstacles import NoValueError
from solver.working.worksheet import Worksheet
from solver.writers import json_report
from solver.writers.formats import Destination, Rendered, render


@dataclass(frozen=True)
class Answer:
    name: str
    exact: Fraction
    """Exact for a rational quantity; for any other, right to at least 25 significant digits."""
    shown: str
    """As the solution prints it, with a decimal point and no grouping."""

    def __float__(self) -> float:
        return float(self.exact)

    def __str__(self) -> str:
        return self.shown

    def __format__(self, spec: str) -> str:
        return format(float(self), spec) if spec else self.shown

    def __repr__(self) -> str:
        return f"<{self.name} = {self.shown}>"


@dataclass(frozen=True)
class SolvedPart:
    find: str
    label: str
    answers: Mapping[str, Answer]
    reject: bool | None
    """The decision, if the part is a test."""
    at_each_x: Mapping[Fraction, Mapping[str, Answer]]
    """The answers at every x, if the ask has several."""
    columns: Mapping[str, Sequence[float]]
    unusual: Mapping[str, Sequence[int]]
    """For each column of diagnostics, the numbers of the points that stand out, counted from 1."""

    def __getitem__(self, name: str) -> Answer:
        return self.answers[name]


class MissingAnswerError(ProblemError, KeyError):
    __str__ = ProblemError.__str__


class Solution:
    def __init__(self, worksheet: Worksheet) -> None:
        self._worksheet = worksheet

    @cached_property
    def parts(self) -> Sequence[SolvedPart]:
        return tuple(
            SolvedPart(
                part.ask.find,
                part.ask.label,
                {name: _answer(known) for name, known in part.answers.items()},
                part.decision.reject if part.decision else None,
                {
                    _fraction(at.value): {name: _answer(results[name]) for name in part.answers}
                    for at, results in part.at_each_x
                },
                {
                    name: tuple(map(float, part.results[name].column))
                    for name in part.topic.columns
                    if part.unusual
                },
                part.unusual,
            )
            for part in self._worksheet.parts
        )

    @property
    def warnings(self) -> Sequence[str]:
        return (*self._worksheet.warnings, *self._narration.warnings)

    def __getitem__(self, key: str) -> Answer:
        """Any quantity that the givens fix, asked for or not. "LABEL.name" picks the part."""
        label, _, name = key.rpartition(".")
        calculation = self._worksheet.calculation
        if name not in calculation.catalogue.askable:
            raise MissingAnswerError(
                f'There is no quantity "{name}". {suggestion(name, calculation.catalogue.askable)}'
            )
        parts = [part for part in self._worksheet.parts if not label or part.ask.label == label]
        if not parts:
            raise MissingAnswerError(f'No part has the label "{label}".')
        answers = {_answer(part.answers[name]) for part in parts if name in part.answers}
        if len(answers) > 1:
            raise MissingAnswerError(f'Several parts find {name}. Use solution.parts, or "LABEL.{name}".')
        if answers:
            return answers.pop()
        try:
            return _answer(calculation.continued().find(name, parts[0].scope if label else calculation.home))
        except NoValueError as error:
            raise MissingAnswerError(f"{name} cannot be found, because {error.plain_reason}.") from None

    def __contains__(self, key: str) -> bool:
        try:
            self[key]
        except MissingAnswerError:
            return False
        return True

    def __iter__(self) -> Iterator[str]:
        """The names of the parts' answers."""
        return iter(dict.fromkeys(name for part in self.parts for name in part.answers))

    def markdown(self) -> str:
        return self.render("markdown").content.decode()

    def latex(self, fragment: bool = False) -> str:
        """A whole document, or a fragment to \\input, which needs amsmath, booktabs and longtable."""
        return self.render("latex", Destination(fragment)).content.decode()

    def json(self) -> str:
        return (
            json.dumps(json_report.report(self._worksheet, self._narration), indent=2, ensure_ascii=False)
            + "\n"
        )

    def render(self, to: str, destination: Destination | None = None) -> Rendered:
        if to == "json":
            return Rendered(self.json().encode())
        return render(self._narration.document, to, destination or Destination())

    def _repr_markdown_(self) -> str:
        return self.markdown()

    def __repr__(self) -> str:
        answers = [f"{name} = {answer}" for part in self.parts for name, answer in part.answers.items()]
        return f"<Solution: {', '.join(answers)}>"

    @cached_property
    def _narration(self) -> Narration:
        return narrate(self._worksheet)


def _fraction(value: Rational) -> Fraction:
    return Fraction(int(value.numerator), int(value.denominator))


def _answer(known: Known) -> Answer:
    return Answer(known.name, _fraction(known.number), PLAIN.text(known.figure))
