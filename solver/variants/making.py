"""Makes one variant: draws candidates until one passes every check."""

from collections import Counter
from collections.abc import Container, Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from solver.algebra.typed import DataColumn
from solver.assessment.schemes.drafting import marking_scheme
from solver.assessment.schemes.scheme import Scheme
from solver.assessment.schemes.storing import PROBLEM_FILE
from solver.errors import ProblemError
from solver.limits import MAX_TEXT_LENGTH
from solver.problem.reading import Problem, read_problem
from solver.problem.settings import Settings
from solver.problem.toml_files import parse_settings
from solver.variants.constraints import read_constraints
from solver.variants.dice import Dice
from solver.variants.drawing import Drawer, places_asked
from solver.variants.standalone import Entries, as_toml, has_own_ranges
from solver.variants.vetting import Vetter
from solver.variants.wording import Wording
from solver.working.worksheet import Worksheet, work

# Effort is counted, not timed, so that every machine gives up at the same point. A draw costs 1.
_COST_OF_WORKING = 10
_EFFORT_ON_TRIALS = 1_500
_EFFORT_ON_A_VARIANT = 6_000
_LOOSE_AFTER = 60
_CROWDED_AFTER = 40


class Variant(Struct, frozen=True):
    id: str
    student: str
    """Empty without a roster."""
    toml: str
    worksheet: Worksheet
    scheme: Scheme


class Maker:
    def __init__(self, problem: Problem, seed: int | str) -> None:
        original = work(problem)
        self._original_scheme = marking_scheme(original)  # A fault in [marking] is reported at its own place.
        self.problem = problem
        self._original = original
        self.constraints = read_constraints(problem)
        self._seed = seed
        self._wording = Wording(problem, self.constraints)
        self._vetter = Vetter(original, self.constraints)
        self._drawer = Drawer(problem, self.constraints, self._vetter.strength)
        self._original_figures = figures_of(problem)
        # A few givens have few versions, so the same bad one is drawn again and again.
        self._failed_givens: dict[str, str] = {}
        self._try_the_constraints()

    @property
    def warnings(self) -> Iterator[str]:
        yield from self._original.setting_warnings
        if has_own_ranges(self.problem):
            yield "The ranges under accept fit only the original's answers, so variants use derived ones."
        yield from self._original_scheme.warnings

    def make(self, id: str, student: str = "", taken: Container[str] = ()) -> Variant:
        """The variant depends on the seed and the id alone, unless its figures are already `taken`."""
        faults: Counter[str] = Counter()
        candidates = self._candidates(Dice(self._seed, id), id, student, taken, faults, _EFFORT_ON_A_VARIANT)
        variant = next(candidates, None)
        if variant is None:
            raise self._refusal(faults, f"variant {id}")
        self._wording.check(variant.worksheet.problem)
        return variant

    def _try_the_constraints(self) -> None:
        """So that settings which cannot be met are refused before any variant is made."""
        faults: Counter[str] = Counter()
        if not next(self._candidates(Dice("trial"), "trial", "", (), faults, _EFFORT_ON_TRIALS), None):
            raise self._refusal(faults, "a variant")

    def _refusal(self, faults: Counter[str], name: str) -> ProblemError:
        # Candidates that were good but for being repeats show that the supply has run out.
        fault = "repeat" if faults["repeat"] > _CROWDED_AFTER else faults.most_common(1)[0][0]
        return self._vetter.refusal(fault, faults.total(), name)

    def _candidates(
        self, dice: Dice, id: str, student: str, taken: Container[str], faults: Counter[str], effort: int
    ) -> Iterator[Variant]:
        labels = {"id": f"{self.problem.name[:30]}-{id}", "title": _title(self.problem.title, id, student)}
        while effort > 0:
            effort -= 1 + self.problem.sample.size // 200
            try:
                drawn = self._drawer.draw(
                    dice, faults.total() >= _LOOSE_AFTER, faults["repeat"] >= _CROWDED_AFTER
                )
                entries = drawn | labels
                problem = read_problem(Settings(entries), Path())
                figures = figures_of(problem)
                is_repeat = figures in taken or figures == self._original_figures
                fault = "repeat" if is_repeat else self._vetter.fault_in_figures(problem)
                if not fault:
                    effort -= _COST_OF_WORKING + problem.sample.size // 5
                    outcome = self._failed_givens.get(figures) or self._worked(entries, id, student)
                    if isinstance(outcome, Variant):
                        yield outcome
                        continue
                    fault = outcome
                    if not problem.sample.size:
                        self._failed_givens[figures] = fault
            except ProblemError as error:
                fault = str(error).removeprefix(f"{PROBLEM_FILE}: ")
            faults[fault] += 1

    def _worked(self, entries: Entries, id: str, student: str) -> Variant | str:
        """The variant, or its fault."""
        toml = as_toml(entries)
        worksheet = work(_as_printed(toml, entries))
        if fault := self._vetter.fault_in_working(worksheet):
            return fault
        scheme = marking_scheme(worksheet)
        if scheme.has_borderline_decision:
            return "borderline"
        return Variant(id, student, toml, worksheet, scheme)


def figures_of(problem: Problem) -> str:
    """Equal for problems with the same data, in any order, or the same givens, used at the same places."""
    points = sorted(zip(*(DataColumn(*each) for each in problem.data.items()), strict=True))
    values = [value for point in points for value in point]
    figures = [*problem.givens.values(), *(figure for _, figure in places_asked(problem))]
    return " ".join(map(str, [*values, *(figure.value for figure in figures)]))


def _as_printed(toml: str, entries: Entries) -> Problem:
    """Read back from its file's text, so that the key uses no digit that the student never saw."""
    settings = parse_settings(toml, PROBLEM_FILE)
    if "templates" not in entries:
        return read_problem(settings, Path())
    # The copy of the templates to which the file points has not been written yet.
    pointed = Settings({**settings.entries, "templates": entries["templates"]}, PROBLEM_FILE)
    return replace(read_problem(pointed, Path()), layers=[settings])


def _title(title: str, id: str, student: str) -> str:
    label = f"{student[:100]}, variant {id}" if student else f"variant {id}"
    return f"{title[: MAX_TEXT_LENGTH // 2]} ({label})" if title else label[0].upper() + label[1:]
