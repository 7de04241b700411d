"""The live preview: as much of the problem as can be worked, and what is wrong with the rest."""

from itertools import compress
from typing import Any

from msgspec.structs import replace

from solver.api import solve
from solver.errors import ProblemError
from solver.problem.reading import Problem
from solver.problem.settings import Settings
from solver.solution import Solution
from solver.web.faults import Fault, fault_of
from solver.web.form import Form, problem_of
from solver.web.views import render_view, without_figures
from solver.web.watched import WatchedFile
from solver.writers.formats import Destination


def preview_form(form: Form, view: str, with_figures: bool) -> dict[str, Any]:
    faults: list[Fault] = []
    reply: dict[str, Any] = {
        "faults": faults,
        "columns": list(form.table.columns.items()) if form.table else [],
    }
    try:
        problem = problem_of(form.entries())
        solution = _solve_what_can_be(problem if with_figures else without_figures(problem), faults)
        reply |= _shown(solution, view)
    except ProblemError as error:
        faults.append(fault_of(str(error)))
    else:
        reply["worked"] = [part.find for part in solution.parts]
        reply["variables"] = {
            name: {"name": variable.name, "unit": variable.unit}
            for name, variable in (("x", problem.sample.x), ("y", problem.sample.y))
        }
    return reply


def preview_file(file: WatchedFile, view: str, with_figures: bool) -> dict[str, Any]:
    try:
        problem = file.problem()
        return {"faults": [], **_shown(solve(problem if with_figures else without_figures(problem)), view)}
    except ProblemError as error:
        return {"faults": [Fault(field="", place="", message=str(error))]}


def _solve_what_can_be(problem: Problem, faults: list[Fault]) -> Solution:
    """An ask that cannot be answered joins `faults`, so that it does not hold up the others."""
    while True:
        try:
            return solve(problem)
        except ProblemError as error:
            is_kept = [not str(error).startswith(f"{ask.place}:") for ask in problem.asks]
            if all(is_kept) or not any(is_kept):
                raise
            faults.append(fault_of(str(error)))
            problem = _with_asks(problem, is_kept)


def _with_asks(problem: Problem, is_kept: list[bool]) -> Problem:
    """The asks keep their places, for messages. The key reads their settings, so those are thinned too."""
    own = problem.layers[-1]
    thinned = Settings({**own.entries, "ask": list(compress(own.list("ask"), is_kept))})
    return replace(problem, asks=tuple(compress(problem.asks, is_kept)), layers=[thinned])


def _shown(solution: Solution, view: str) -> dict[str, Any]:
    rendered = render_view(solution, view, "html", Destination(fragment=True))
    return {"html": rendered.content.decode(), "warnings": list(dict.fromkeys(rendered.warnings))}
