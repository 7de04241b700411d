"""The two calls of the Python API."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeAlias

from solver.errors import ProblemError, suggestion
from solver.formulas.catalogue import MODELS, catalogue_for
from solver.problem.givens import GIVEN_SETTINGS
from solver.problem.reading import PROBLEM_KEYS, Problem, read_problem
from solver.problem.root import chosen_root
from solver.problem.settings import Settings
from solver.problem.style import ROUNDING_KEYS
from solver.problem.toml_files import load_chosen
from solver.solution import Solution
from solver.working.worksheet import work

PathName: TypeAlias = str | os.PathLike[str]


def load(path: PathName, *, root: PathName | None = None) -> Problem:
    """Read and check a problem file.

    Files that it names are found relative to it, and must lie within its folder or within `root`.
    """
    file = Path(path)
    return read_problem(load_chosen(file, chosen_root(root)), file.parent)


def solve(
    problem: Problem | PathName | None = None, /, *, root: PathName | None = None, **settings: Any
) -> Solution:
    """Solve a loaded problem, a problem file, or a problem given as keywords.

    The keywords are the keys of a problem file. Besides, `x` and `y` may be plain lists, arrays or
    Series, and givens (`n=42`) and rounding settings (`places=2`) need no table round them.
    `root` is as in `load`.
    """
    if problem is None:
        problem = read_problem(Settings(_as_file(settings), root=chosen_root(root)), Path())
    elif settings:
        raise ProblemError("Give a problem or keywords, not both.")
    elif isinstance(problem, str | os.PathLike):
        problem = load(problem, root=root)
    elif not isinstance(problem, Problem):
        raise ProblemError("Give data by name, as in solve(x=[1, 2, 3], y=[2, 4, 7]).")
    else:
        refuse_late_root(root)
    return Solution(work(problem))


def refuse_late_root(root: PathName | None) -> None:
    if root is not None:
        raise ProblemError("This problem has been read already. Give root to solver.load instead.")


def _as_file(keywords: Mapping[str, Any]) -> dict[str, Any]:
    entries = {key: value for key, value in keywords.items() if key in PROBLEM_KEYS}
    for key in [key for key in keywords if key not in entries]:
        table = "rounding" if key in ROUNDING_KEYS else "given" if key in _names_of_givens() else None
        if table is None:
            choices = dict.fromkeys((*PROBLEM_KEYS, *ROUNDING_KEYS, *_names_of_givens()))
            raise ProblemError(f'Unknown key "{key}". {suggestion(key, choices)}')
        entries[table] = {**Settings(entries).table(table).entries, key: keywords[key]}
    for name in "xy":
        if name in entries:
            entries[name] = _as_variable(entries[name], from_file="data" in entries)
    return entries


def _names_of_givens() -> Iterator[str]:
    """Lazily, so that another model's catalogue is built only for a name that the first one lacks."""
    for model in MODELS:
        yield from catalogue_for(model).askable
    yield from GIVEN_SETTINGS


def _as_variable(given: Any, from_file: bool) -> Any:
    if isinstance(given, Mapping) or given is None:
        return given
    if from_file:
        return {"column": given}
    if not isinstance(given, Iterable) or isinstance(given, str | set | frozenset):
        raise ProblemError("Give x and y as lists of numbers, as in x=[1, 2, 3].")
    name = getattr(given, "name", None)
    # Through NumPy, a 32-bit 0.1 prints as 0.1; through Python's float it would not.
    values = list(given.to_numpy() if hasattr(given, "to_numpy") else given)
    return {"values": values, "name": name if isinstance(name, str) and name not in ("x", "y") else None}
