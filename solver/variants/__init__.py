"""Distinct versions of a problem, repeatable from a seed, each with its question, solution and key."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from solver.problem.reading import Problem
from solver.progress import Progress
from solver.variants.files import folder_files
from solver.variants.folder import check_folder, write_folder
from solver.variants.roster import read_roster
from solver.variants.series import Series

__all__ = ["read_roster", "save_variants", "variant_files", "variant_problems"]


def variant_problems(problem: Problem, count: int, seed: int | str = 1) -> Mapping[str, Problem]:
    """The variants by id, ready to solve."""
    return dict(Series(problem, count, seed).map(lambda each: (each.id, each.worksheet.problem)))


def variant_files(
    problem: Problem, count: int | None = None, seed: int | str = 1, *, roster: Sequence[str] | None = None
) -> Mapping[str, bytes]:
    """What `save_variants` writes, by path within the folder, as in "v001/question.md"."""
    return dict(folder_files(problem, Series(problem, count, seed, roster), iter, in_parallel=False))


def save_variants(
    problem: Problem,
    folder: str | os.PathLike[str],
    count: int | None = None,
    seed: int | str = 1,
    *,
    roster: Sequence[str] | None = None,
    overwrite: bool = False,
    inputs: Iterable[Path] = (),
    progress: Progress = iter,
    in_parallel: bool = False,
) -> Sequence[str]:
    """Write `count` variants, or one for each name in `roster`. Returns the warnings.

    `inputs` are files, besides the problem's own, that must not be overwritten.
    """
    folder = Path(folder)
    check_folder(folder, overwrite, [*problem.files, *inputs])
    series = Series(problem, count, seed, roster)
    write_folder(folder, folder_files(problem, series, progress, in_parallel), overwrite)
    return series.warnings
