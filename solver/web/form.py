"""Turns the state of the form into a problem."""

from pathlib import Path

from solver.errors import ProblemError
from solver.limits import MAX_PAGE_PAIRS
from solver.problem.reading import Problem, read_problem
from solver.problem.settings import Settings
from solver.web.entries import Entries, checked
from solver.web.pasted import PastedTable

SOURCES = {"data": "Data", "givens": "Summary figures", "both": "Both"}


class Form:
    """Holds every entry of the problem, whether or not the page has a field for it."""

    def __init__(self, state: Settings) -> None:
        self._state = state
        self._source = state.choice("source", SOURCES)
        is_pasted = self._source != "givens" and "text" in state.table("table")
        self.table = PastedTable(state.table("table")) if is_pasted else None

    def entries(self) -> Entries:
        settings = Settings(checked(self._state.table("entries").entries))
        entries = dict(settings.entries)
        if self._source == "data":
            entries.pop("given", None)
        for name in "xy":
            variable = dict(settings.table(name).entries)
            if self._source == "givens" or self.table:
                variable.pop("values", None)
            if self.table:
                variable = self.table.variables.get(name, {}) | variable
            if len(Settings(variable).list("values")) > MAX_PAGE_PAIRS:
                raise ProblemError(
                    f"This page takes up to {MAX_PAGE_PAIRS:,} pairs. For more, use `solver solve`."
                )
            entries[name] = variable
        return {key: value for key, value in entries.items() if value not in ({}, [])}


def problem_of(entries: Entries) -> Problem:
    return read_problem(Settings(entries), Path())
