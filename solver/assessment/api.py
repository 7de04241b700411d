"""Marking from Python."""

import os
from pathlib import Path
from typing import TypeAlias

from solver.api import solve
from solver.assessment.errata.checking import CheckedFigures, check_figures
from solver.assessment.marking.grading import mark_folder, mark_problem
from solver.assessment.marking.verdicts import MarkedClass
from solver.assessment.schemes.scheme import Scheme, marking_scheme
from solver.assessment.sheets import read_sheet
from solver.problem.reading import Problem
from solver.solution import Solution
from solver.working.worksheet import Worksheet

Source: TypeAlias = Problem | Solution | str | os.PathLike[str]


def key(problem: Source) -> Scheme:
    """The marking scheme: each answer with its points, its accepted range and its classic mistakes."""
    return marking_scheme(_worksheet(problem))


def grade(problem: Source, responses: str | os.PathLike[str], *, sheet: str | None = None) -> MarkedClass:
    """Mark a class's CSV file or workbook. `problem` may also be a folder of variants."""
    if isinstance(problem, str | os.PathLike) and Path(problem).is_dir():
        return mark_folder(Path(problem), read_sheet(Path(responses), sheet))
    return mark_problem(key(problem), read_sheet(Path(responses), sheet))


def check(problem: Source) -> CheckedFigures:
    """Judge the figures in the problem's [printed] table."""
    return check_figures(_worksheet(problem))


def _worksheet(problem: Source) -> Worksheet:
    return (problem if isinstance(problem, Solution) else solve(problem)).worksheet
