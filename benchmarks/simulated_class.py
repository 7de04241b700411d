"""Marks a SIMULATED class, by `grade` and by each answer's bare range. No real student took part.

python benchmarks/simulated_class.py [--problems 300] [--seed 1] [--show GROUP]
"""

import argparse
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple

from simulated_exercises import LOGGED_Y, Exercise, random_exercise
from simulated_students import (
    BREAKDOWNS,
    EXACT,
    MISTAKES,
    STEPS,
    Precision,
    Student,
    Working,
    rule_follower,
)

import solver
from solver.assessment.marking.marker import Marker
from solver.assessment.reports.key import scheme_warnings

GROUPS = {
    "rule": "Follow the printed rule: answers that are `correct` (goal: at least 99.9%)",
    "coarse": "Round coarsely: answers that get points (goal for grade: at least 95%)",
    "off": "One value 5% off: `correct` or `rounding` (goal: at most 0.5%)",
    "mistake": "Catalogued mistakes: `correct` or `rounding` (goal: at most 0.5%)",
    "slip": "Plain slips: `correct` or `rounding`",
}
RULE_FOLLOWERS = 16
THROUGHOUT = (
    Precision(2, "places"),
    Precision(3, "places"),
    Precision(4, "places"),
    Precision(3),
    Precision(4),
)
EQUATIONS = (Precision(2, "places"), Precision(3, "places"), Precision(3), Precision(4))
SLIPS = (
    *(f"{each} off" for each in ("slope", "s", "Sxx", "mean of y")),
    "a point dropped",
    "the wrong x",
    *(f"{each} left out" for each in ("1/n", "distance", "intercept", "ΣxΣy")),
)
DISTANCES = (0.005, 0.01, 0.02, 0.05, 0.1)


class Answer(NamedTuple):
    group: str
    trait: str
    """The student's habit, mistake or slip."""
    exercise: Exercise
    rule: str
    student: Student
    name: str
    text: str
    exact: float
    low: float
    high: float
    verdict: str
    points: float
    is_in_range: bool | None
    """None for a table's bounds on p, which cannot be typed into a box for one number."""
    distance: str

    @property
    def is_accepted(self) -> bool:
        """By `grade`, in the sense that the group's goal has."""
        if self.group == "coarse":
            return self.points > 0
        return self.verdict == "correct" or (self.verdict == "rounding" and self.group != "rule")

    @property
    def is_miss(self) -> bool:
        if self.group == "coarse":
            return not self.is_accepted
        if self.group == "rule":
            return not self.is_accepted or self.is_in_range is False
        is_plainly_wrong = self.group != "slip" or self.distance.startswith(("2%", "5%", "10%"))
        return is_plainly_wrong and (self.is_accepted or bool(self.is_in_range))


@dataclass
class Results:
    answers: list[Answer] = field(default_factory=list)
    left_out: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    papers: Counter[str] = field(default_factory=Counter)
    rules: list[tuple[str, int | None, int]] = field(default_factory=list)
    """Each exercise's kind, and the digits to keep and to give."""
    warned: Counter[str] = field(default_factory=Counter)
    refused: list[str] = field(default_factory=list)

    def of(self, group: str) -> list[Answer]:
        return [each for each in self.answers if each.group == group]


class Sitting:
    """All five groups of students sit one exercise."""

    def __init__(self, exercise: Exercise, random: Random, results: Results) -> None:
        self.exercise, self.random, self.results = exercise, random, results
        scheme = solver.key(solver.solve(**exercise.settings))
        self.marker, self.keep, self.give = Marker(scheme), scheme.rule.keep, scheme.rule.give
        self.items = {each.column: each for each in scheme.items if each.test is None}
        decisions = (name for name in exercise.answers if name.endswith("decision"))
        self.items |= zip(decisions, (each for each in scheme.items if each.test is not None), strict=True)
        self.exact = Working(exercise, EXACT)
        results.rules.append((exercise.kind, self.keep, self.give))
        results.warned[exercise.kind] += any(scheme_warnings(scheme))

    def follow_the_rule(self) -> None:
        for _ in range(RULE_FOLLOWERS):
            student = self._follower()
            working, paper = Working(self.exercise, student), {}
            for name in self._names(student):
                paper[name] = ""  # The rule is to blame if this working breaks down, so a blank counts.
                with suppress(*BREAKDOWNS):
                    paper[name] = working.text(name)
            self._hand_in("rule", "table" if student.table else "calculator", student, paper, paper)

    def round_coarsely(self) -> None:
        for trait, student in self._coarse_students():
            if paper := self._paper("coarse", student):
                self._hand_in("coarse", trait, student, paper, paper)

    def be_five_percent_off(self) -> None:
        student = replace(EXACT, gives=Precision(self.give), gives_growth_factor=self.random.random() < 0.5)
        working = Working(self.exercise, student)
        paper = {name: working.text(name) for name in self._names(student)}
        for name in paper:
            if name.startswith("p_") or name.endswith("decision"):
                continue
            if self._is_near_zero(name):
                self.results.left_out["off"]["values near zero"] += 1
                continue
            factor = self.random.choice([0.95, 1.05])
            text = student.gives.write(factor * self.exact.value(name))
            self._hand_in("off", name, student, paper | {name: text}, [name])

    def make_mistakes(self) -> None:
        for mistake in MISTAKES:
            self._err("mistake", mistake, replace(self._follower(), brackets_p=False, mistake=mistake))

    def slip(self) -> None:
        for slip in SLIPS:
            size = self.random.uniform(-1, 1)
            self._err("slip", slip, replace(self._follower(), brackets_p=False, slip=slip, slip_size=size))

    def _follower(self) -> Student:
        return rule_follower(self.random, self.keep, self.give)

    def _coarse_students(self) -> Iterator[tuple[str, Student]]:
        for habit in THROUGHOUT:
            for where, sites in (("each step", STEPS), ("each step and term", STEPS | {"terms"})):
                yield (
                    f"{habit}, {where}",
                    replace(self._follower(), keeps=habit, gives=habit, rounds_at=sites),
                )
        for habit in self.random.sample(EQUATIONS, 2):
            yield "the rounded equation", replace(self._follower(), keeps=None, equation=habit)
        for habit in (Precision(max(self.give - 1, 1)), Precision(2)):
            yield "too few digits", replace(self._follower(), gives=habit)

    def _names(self, student: Student) -> list[str]:
        has_factor = self.exercise.model == "exponential" and student.gives_growth_factor
        return ["growth_factor" if has_factor and each == "slope" else each for each in self.exercise.answers]

    def _paper(self, group: str, student: Student) -> dict[str, str]:
        working = Working(self.exercise, student)
        try:
            return {name: working.text(name) for name in self._names(student)}
        except BREAKDOWNS:
            self.results.left_out[group]["students whose working breaks down"] += 1
            return {}

    def _err(self, group: str, trait: str, student: Student) -> None:
        """Counts the answers that the error changes, at the digits that the rule asks for."""
        paper = self._paper(group, student)
        terse = replace(student, gives=Precision(self.give), writes_tiny_p_as_0=True)
        sound = replace(terse, mistake="", slip="")
        erring, right = Working(self.exercise, terse), Working(self.exercise, sound)
        # Without rounding, so that an answer does not count as changed because an error changed its route.
        pure, pure_right = (Working(self.exercise, replace(each, keeps=None)) for each in (terse, sound))
        exact = Working(self.exercise, replace(EXACT, gives=terse.gives, writes_tiny_p_as_0=True))
        counted = []
        for name in paper:
            with suppress(*BREAKDOWNS):
                if math.isclose(pure.value(name), pure_right.value(name), rel_tol=1e-7):
                    continue
                if erring.text(name) in (exact.text(name), right.text(name)):
                    self.results.left_out[group]["answers unchanged at the rule's digits"] += 1
                    continue
            counted.append(name)
        if counted:
            self._hand_in(group, trait, student, paper, counted)

    def _is_near_zero(self, name: str) -> bool:
        """A limit under half its margin; an intercept or estimate under a tenth of the scatter about the
        line; a t or r under 0.1, or its square under 0.01. What is worked as a logarithm is never near zero.
        """
        size, (quantity, _, end) = abs(self.exact.value(name)), name.rpartition("_")
        is_logged = self.exercise.model in LOGGED_Y
        if end in ("lower", "upper"):
            return (quantity == "slope" or not is_logged) and size < self.exact.interval(quantity)[1] / 2
        if name in ("intercept", "y_hat"):
            return not is_logged and size < self.exact.s / 10
        return size < {"r": 0.1, "t_r": 0.1, "t_slope": 0.1, "r_squared": 0.01, "f": 0.01}.get(name, 0)

    def _distance(self, name: str, text: str) -> str:
        if name.startswith("p_") or name.endswith("decision") or self._is_near_zero(name):
            return "p, decision or near zero"
        moved = abs(float(text) / self.exact.value(name) - 1)
        passed = [each for each in DISTANCES if moved >= each]
        if len(passed) == len(DISTANCES):
            return f"{passed[-1]:.0%} or more"
        return f"{100 * max(passed, default=0):g}% to {100 * DISTANCES[len(passed)]:g}%"

    def _hand_in(
        self, group: str, trait: str, student: Student, paper: dict[str, str], counted: Iterable[str]
    ) -> None:
        marks = self.marker.mark({self.items[name].column: text for name, text in paper.items()})
        self.results.papers[group] += 1
        for name in counted:
            item, text = self.items[name], paper[name]
            mark = marks[item.column if item.column in marks else item.alternative_to]
            if item.test is not None:
                is_in_range = bool(text) and text.startswith("reject") == bool(self.exact.value(name))
            else:
                is_in_range = None if "p" in text else bool(text) and item.low <= float(text) <= item.high
            self.results.answers.append(
                Answer(
                    group,
                    trait,
                    self.exercise,
                    f"keep {self.keep}, give {self.give}",
                    student,
                    name,
                    text,
                    self.exact.value(name),
                    item.low,
                    item.high,
                    mark.verdict,
                    float(mark.points),
                    is_in_range,
                    self._distance(name, text) if group == "slip" else "",
                )
            )


def marked_class(problems: int, seed: int) -> Results:
    results = Results()
    for number in range(problems):
        random = Random(f"{seed}/{number}")
        exercise = random_exercise(random)
        try:
            sitting = Sitting(exercise, random, results)
        except solver.ProblemError as error:
            results.refused.append(f"{error} {_plain(exercise)}")
            continue
        sitting.follow_the_rule()
        sitting.round_coarsely()
        sitting.be_five_percent_off()
        sitting.make_mistakes()
        sitting.slip()
    return results


def shares(answers: list[Answer]) -> tuple[float, float]:
    """Accepted by `grade`, and by the bare range."""
    ranged = [each.is_in_range for each in answers if each.is_in_range is not None]
    return sum(each.is_accepted for each in answers) / len(answers), sum(ranged) / max(len(ranged), 1)


def _row(label: str, answers: list[Answer]) -> str:
    by_grade, by_range = shares(answers)
    return f"  {label:<40}{len(answers):>8,}{by_grade:>9.2%}{by_range:>9.2%}"


def _rows(answers: list[Answer], *labellers: Callable[[Answer], str]) -> Iterator[str]:
    for label_of in labellers:
        parts = defaultdict(list)
        for each in answers:
            parts[label_of(each)].append(each)
        yield from (_row(label, parts[label]) for label in sorted(parts))


def report(results: Results) -> Iterator[str]:
    for group, title in GROUPS.items():
        answers = results.of(group)
        yield f"\n{title}\n  {'':<40}{'answers':>8}{'grade':>9}{'range':>9}"
        yield _row(f"all ({results.papers[group]:,} papers)", answers)
        if group == "slip":
            yield from _rows(answers, lambda each: f"moved: {each.distance}")
        yield from _rows(
            answers,
            # Above 30 degrees of freedom a range must span the gap between a table's rows.
            lambda each: f"n: {'over 32' if each.exercise.n > 32 else 'up to 32'}",
            lambda each: f"kind: {each.exercise.kind}",
            lambda each: f"model: {each.exercise.model}",
            lambda each: f"form: {each.exercise.form}",
            lambda each: each.trait,
        )
        yield f"  verdicts: {_counts(each.verdict for each in answers)}"
        yield from (f"  left out: {count:,} {what}" for what, count in results.left_out[group].items())
    yield "\nKeys"
    for kind in sorted(results.warned):
        keeps, gives = zip(*(rule[1:] for rule in results.rules if rule[0] == kind), strict=True)
        yield f"  {kind}: {results.warned[kind]} of {len(keeps)} give a warning"
        yield f"    keep {_counts(keeps)}\n    give {_counts(gives)}"
    yield f"  exercises that the solver refused: {len(results.refused)}"
    yield from (f"    {each}" for each in results.refused)


def misses(results: Results, group: str, cases: int = 8) -> Iterator[str]:
    """The misses by answer and by route, then a few of them, each from a different exercise."""
    answers = results.of(group)
    missed = [each for each in answers if each.is_miss]
    yield f"\n{len(missed):,} misses: {_counts(each.name for each in missed)}"
    yield from _rows(
        answers,
        *(
            lambda each, step=step: f"{step} by {each.student.routes[step]}"
            for step in ("squares", "slope", "sse")
        ),
    )
    shown: list[Exercise] = []
    for each in Random(0).sample(missed, len(missed)):
        if len(shown) < cases and each.exercise not in shown:
            shown.append(each.exercise)
            student = each.student
            yield f"\n{each.trait}: {each.name} = {each.text or '(broke down)'} is {each.verdict}"
            yield f"  exact {each.exact:.7g}, range {each.low:.7g} to {each.high:.7g}; {each.rule}"
            yield f"  keeps {student.keeps} at {' '.join(sorted(student.rounds_at))}; table {student.table}"
            yield "  " + ", ".join(f"{step} by {route}" for step, route in student.routes.items())
            yield f"  {_plain(each.exercise)}"


def _counts(values: Iterable[object]) -> str:
    return ", ".join(f"{value}: {count:,}" for value, count in Counter(values).most_common())


def _plain(exercise: Exercise) -> str:
    return str(exercise.settings).replace("Decimal('", "").replace("')", "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--problems", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--show", choices=GROUPS, action="append", default=[], help="print some of a group's misses"
    )
    options = parser.parse_args()
    results = marked_class(options.problems, options.seed)
    print(f"A simulated class: {options.problems} problems, seed {options.seed}", *report(results), sep="\n")
    for group in options.show:
        print(f"\n{GROUPS[group]}", *misses(results, group), sep="\n")


if __name__ == "__main__":
    main()
