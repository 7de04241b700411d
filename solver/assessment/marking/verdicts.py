"""What marking concludes about an answer, a student and a class."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, get_args

from msgspec import Struct

Verdict = Literal["correct", "rounding", "follow_through", "mistake", "wrong", "blank", "unreadable"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)


class Mark(NamedTuple):
    verdict: Verdict
    points: float
    out_of: float
    typed: str
    expected: str
    feedback: str = ""
    mistake: str = ""
    """The name of the classic mistake, if the verdict is "mistake"."""
    mistake_title: str = ""


class MarkedStudent(Struct, frozen=True):
    student: str
    variant: str
    row: int
    answers: Mapping[str, Mark]
    """By column. Empty if the row could not be marked."""
    note: str = ""
    """What a person should look at."""

    @property
    def total(self) -> float | None:
        """None, and never zero, for a row that could not be marked."""
        return round(sum(mark.points for mark in self.answers.values()), 9) if self.answers else None

    @property
    def out_of(self) -> float:
        return round(sum(mark.out_of for mark in self.answers.values()), 9)


class CommonError(NamedTuple):
    mistake: str
    title: str
    students: int
    columns: Sequence[str]


class MarkedClass(Struct, frozen=True):
    title: str
    columns: Sequence[str]
    students: Sequence[MarkedStudent]
    warnings: Sequence[str]

    def verdicts(self, column: str) -> dict[Verdict, int]:
        counts = Counter(each.answers[column].verdict for each in self.students if column in each.answers)
        return {verdict: counts[verdict] for verdict in VERDICTS}

    @property
    def common_errors(self) -> list[CommonError]:
        """The most common first."""
        found: dict[tuple[str, str], list[tuple[int, str]]] = {}
        for student in self.students:
            for column, mark in student.answers.items():
                if mark.mistake:
                    found.setdefault((mark.mistake, mark.mistake_title), []).append((student.row, column))
        errors = [
            CommonError(*names, len(dict(places)), list(dict.fromkeys(column for _, column in places)))
            for names, places in found.items()
        ]
        return sorted(errors, key=lambda error: -error.students)
