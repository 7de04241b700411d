"""Marks a SIMULATED class, and compares the grader with two fixed tolerances. No real student took part.

python benchmarks/simulated_class.py [--problems 300] [--seed 1]
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

from simulated_students import MISTAKES, Exercise, Student, random_exercise, random_student, to_places, worked

import solver
from solver.assessment.marking.marker import Marker
from solver.assessment.marking.verdicts import Mark
from solver.assessment.schemes.drafting import marking_scheme

HONEST_STUDENTS = 20
MARKERS = ("derived", "0.1%", "±0.01")


class Answer(NamedTuple):
    student: Student
    column: str
    exact: float
    mark: Mark
    is_first: bool
    """For a mistaken answer: whether all that the student wrote before it was untouched by the mistake."""

    def is_accepted(self, marker: str) -> bool:
        error = abs(float(self.mark.typed) - self.exact)
        accepted = (self.mark.verdict == "correct", error <= 0.001 * abs(self.exact), error <= 0.01)
        return accepted[MARKERS.index(marker)]

    @property
    def reads_as_the_right_answer(self) -> bool:
        """The exact answer, rounded to the digits written, is what was written."""
        whole, point, decimals = self.mark.typed.partition(".")
        places = (
            len(decimals) if point else -min(len(whole) - len(whole.rstrip("0")), len(whole.lstrip("-")) - 3)
        )
        return float(to_places(self.exact, places)) == float(self.mark.typed)


def answers_of_a_class(problems: int, seed: int) -> Iterator[Answer]:
    random = Random(seed)
    for _ in range(problems):
        exercise = random_exercise(random)
        marker = Marker(marking_scheme(solver.solve(**exercise.settings).worksheet))
        honest = [random_student(random) for _ in range(HONEST_STUDENTS)]
        mistaken = [replace(random_student(random), mistake=each) for each in MISTAKES]
        for student in (*honest, *mistaken):
            yield from _answers(exercise, student, marker)


def _answers(exercise: Exercise, student: Student, marker: Marker) -> Iterator[Answer]:
    """All of an honest student's answers; of another's, those that the mistake changes."""
    exact = worked(exercise, Student())
    try:
        values, unrounded = worked(exercise, student), worked(exercise, Student(mistake=student.mistake))
    except (ValueError, ZeroDivisionError):
        return  # A sum of squares came out negative, so this student would start again.
    marks = marker.mark({column: student.writes(values[column]) for column in exercise.columns})
    changed = [
        each for each in exercise.columns if abs(unrounded[each] - exact[each]) > 1e-7 * abs(exact[each])
    ]
    for column in changed if student.mistake else exercise.columns:
        yield Answer(student, column, exact[column], marks[column], column in changed[:1])


def _share(label: str, hits: list[bool]) -> str:
    return f"{label}: {sum(hits):,} of {len(hits):,} ({sum(hits) / max(len(hits), 1):.2%})"


def report(answers: list[Answer]) -> Iterator[str]:
    honest = [each for each in answers if not each.student.mistake]
    changed = [each for each in answers if each.student.mistake]
    mistaken = [each for each in changed if not each.reads_as_the_right_answer]
    for marker in MARKERS:
        yield _share(f"{marker}, honest accepted", [each.is_accepted(marker) for each in honest])
        yield _share(f"{marker}, mistaken accepted", [each.is_accepted(marker) for each in mistaken])
    yield _share(
        "left out, as they read the same as the right answer",
        [each.reads_as_the_right_answer for each in changed],
    )
    named = [each for each in mistaken if each.mark.verdict != "follow_through"]
    yield _share(
        "named rightly, of all but follow-through", [e.mark.mistake == e.student.mistake for e in named]
    )
    first = [each for each in mistaken if each.is_first]
    yield _share(
        "named rightly, where the mistake first shows", [e.mark.mistake == e.student.mistake for e in first]
    )
    refused = Counter(each.student.habit for each in honest if not each.is_accepted("derived"))
    accepted = Counter(each.student.mistake for each in mistaken if each.is_accepted("derived"))
    yield f"verdicts on mistaken answers: {dict(Counter(each.mark.verdict for each in mistaken))}"
    yield f"honest refused, by habit: {dict(refused)}"
    yield f"mistaken accepted, by mistake: {dict(accepted)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--problems", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    print(f"A simulated class: {options.problems} problems, seed {options.seed}")
    print(*report(list(answers_of_a_class(options.problems, options.seed))), sep="\n")


if __name__ == "__main__":
    main()
