"""Judges a candidate. Each check returns the name of the fault that it finds, or None."""

from collections.abc import Iterator

from solver.algebra.numbers import Rational, from_decimal
from solver.errors import ProblemError
from solver.problem.reading import Problem
from solver.variants.constraints import Constraints
from solver.variants.drawing import places_asked, within_data
from solver.variants.facts import CORRELATIONS, Facts
from solver.variants.strength import Strength
from solver.variants.tidying import is_tidy
from solver.working.worksheet import Worksheet

_WHY_NOT = {
    "r": "a correlation of the right strength. Widen r, or give the values more digits or a wider range",
    "sign": "a slope of that sign",
    "significant": "the decision that significant requires. Change r or n to suit it",
    "tidy": "tidy answers. Give the values a wider range, or remove tidy",
    "at": "data that reach the x or y asked about, as the original's do. Give at a range here too",
    "ties": "values without ties, like the original's. Give them a wider range",
    "unusual": "the same unusual points as the original",
    "degenerate": "data on which every part has an answer. Give the values a wider range, or set a larger n",
    "borderline": "a decision that is clear of the borderline. Change r or n",
    "repeat": "figures that no earlier variant has. Make fewer variants, or widen the ranges",
}


class Vetter:
    def __init__(self, original: Worksheet, constraints: Constraints) -> None:
        problem = self._problem = original.problem
        self._original = original
        self._constraints = constraints
        facts = Facts(problem)
        wanted = constraints.significant
        self.strength = Strength(facts, constraints, wanted is not None and _decisions(original) != {wanted})
        self._within_data = within_data(problem) if problem.sample.size else []
        is_ranked = any(part.ask.find.startswith(("spearman", "r_s")) for part in original.parts)
        self._ties = _ties(problem) if is_ranked else None
        for key, cause in self._impossible_settings(facts):
            raise constraints.table.error(key, cause)

    def _impossible_settings(self, facts: Facts) -> Iterator[tuple[str, str]]:
        constraints, problem = self._constraints, self._problem
        needs = {"n": ("n",), "r": (*CORRELATIONS, "r_squared"), "sign": (*CORRELATIONS, "slope")}
        for key, names in (needs | {"tidy": ("slope",)}).items():
            if constraints.table.entries.get(key) and not (
                problem.sample.size or any(map(facts.reach, names))
            ):
                yield key, f"the givens do not fix {names[0]}, so this cannot be set."
        if constraints.significant is not None and not problem.sample.size and not _decisions(self._original):
            yield "significant", "the givens allow no test, so this cannot be set."
        if constraints.tidy and problem.model not in ("line", "origin"):
            yield "tidy", "logarithms do not give tidy answers."
        if "at" in constraints.ranges and not any(name == "x" for name, _ in places_asked(problem)):
            yield "at", "the problem asks for nothing at a value of x."

    def fault_in_figures(self, problem: Problem) -> str | None:
        """What can be seen without working the solution."""
        facts, ranges = Facts(problem), self._constraints.ranges
        if self._within_data and "at" not in ranges and within_data(problem) != self._within_data:
            return "at"
        if self._ties is not None and any(
            new > old for new, old in zip(_ties(problem), self._ties, strict=True)
        ):
            return "ties"
        if problem.sample.size != 2 and (fault := self.strength.fault(facts)):
            return fault
        for name, bounds in ranges.items():
            values: list[Rational] = [problem.givens[name].value] if name in problem.givens else []
            values += map(from_decimal, getattr(problem.sample, name).values) if name in ("x", "y") else []
            if name != "r" and not all(map(bounds.hold, values)):
                return name
        return "tidy" if self._constraints.tidy and not is_tidy(facts, problem.model) else None

    def fault_in_working(self, worksheet: Worksheet) -> str | None:
        finds = {part.ask.find for part in worksheet.parts if not part.undefined}
        if not finds >= {part.ask.find for part in self._original.parts if not part.undefined}:
            return "degenerate"
        if worksheet.problem.sample.size != 2 and any(part.undefined for part in worksheet.parts):
            return "degenerate"
        wanted = self._constraints.significant
        if wanted is not None and _decisions(worksheet) != {wanted}:
            return "significant"
        is_reshaped = "r" in self._constraints.ranges or wanted is not None
        return None if is_reshaped or _unusual(worksheet) == _unusual(self._original) else "unusual"

    def refusal(self, fault: str, tries: int, name: str) -> ProblemError:
        table = self._constraints.table
        why_not = _WHY_NOT.get(fault) or (
            f"{fault} within its range" if fault in table else f"a valid problem: {fault}"
        )
        return table.error(
            fault if fault in table else "",
            f"{name} cannot be made: {tries:,} tries failed, most often for want of {why_not.rstrip('.')}.",
        )


def _decisions(worksheet: Worksheet) -> set[bool]:
    """Those of its tests. With no test, that of the usual test of the slope."""
    if decisions := {part.decision.reject for part in worksheet.parts if part.decision}:
        return decisions
    p_value = Facts(worksheet.problem).first_of("p_r", "p_slope")
    return set() if p_value is None else {p_value <= worksheet.problem.options.alpha.value}


def _ties(problem: Problem) -> list[bool]:
    return [len(set(values)) < len(values) for values in problem.data.values()]


def _unusual(worksheet: Worksheet) -> set[int]:
    return {row for part in worksheet.parts for rows in part.unusual.values() for row in rows}
