"""The three views of a problem, which are the page's tabs."""

from msgspec.structs import replace

from solver.assessment.reports.key import render_key
from solver.problem.reading import Problem
from solver.solution import Solution
from solver.writers.formats import Destination, Rendered

VIEWS = ("question", "solution", "key")


def render_view(solution: Solution, view: str, to: str, destination: Destination) -> Rendered:
    if view == "key":
        return render_key(solution.worksheet, to, destination)
    return solution.render(to, "questions" if view == "question" else "solution", destination)


def without_figures(problem: Problem) -> Problem:
    asks = tuple(replace(ask, figures=()) for ask in problem.asks)
    return replace(problem, asks=asks, style=replace(problem.style, figures=()))
