"""Writes a folder of variants so that it appears whole or not at all."""

import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from solver.assessment.schemes.storing import PROBLEM_FILE, SCHEME_FILE
from solver.errors import ProblemError
from solver.problem.toml_files import KEY_FILE, TEMPLATES_FOLDER
from solver.saving import draft_beside
from solver.stopping import cleaning_up
from solver.variants.files import OWN_KEY_FILE, QUESTION_FILE, RESPONSES_FILE, SOLUTION_FILE

_OF_A_VARIANT = (PROBLEM_FILE, SCHEME_FILE, QUESTION_FILE, SOLUTION_FILE, OWN_KEY_FILE)
_LEFT_BY_FILE_MANAGERS = (".DS_Store", "Thumbs.db", "desktop.ini")


def check_folder(folder: Path, overwrite: bool, inputs: Iterable[Path]) -> None:
    try:
        if not folder.exists():
            if not folder.parent.is_dir():
                raise ProblemError(f"{folder} cannot be written: there is no folder {folder.parent}.")
            return
        if not folder.is_dir():
            raise ProblemError(f"{folder} is a file. Name a new folder for the variants.")
        if any(each.resolve().is_relative_to(folder.resolve()) for each in (Path(), *inputs)):
            raise ProblemError(
                f"{folder} holds the working folder or an input. Name a new folder for the variants."
            )
        if any(folder.iterdir()) and not overwrite:
            raise ProblemError(
                f"{folder} already exists, and students may have been given what is in it. "
                "Name a new folder, or replace this one with --force."
            )
        for file in sorted(folder.rglob("*")):
            if not file.is_dir() and not _is_ours(file, file.relative_to(folder).parts):
                raise ProblemError(
                    f"{folder} is not replaced, because {file} would be lost. Move that first."
                )
    except OSError as error:
        raise ProblemError(f"{folder} cannot be read: {error.strerror}.") from None


def _is_ours(file: Path, steps: tuple[str, ...]) -> bool:
    if steps == (RESPONSES_FILE,):
        from solver.datafiles.loading import read_grid

        # It holds the students' work once any cell after the name and the variant is filled in.
        return not any(any(row[2:]) for row in read_grid(file.read_bytes(), str(file)).rows[1:])
    if steps[0] == TEMPLATES_FOLDER:
        return file.suffix == ".j2" and (file.parents[len(steps) - 1] / KEY_FILE).exists()
    is_of_a_variant = len(steps) == 2 and file.name in _OF_A_VARIANT and (file.parents[1] / KEY_FILE).exists()
    return steps == (KEY_FILE,) or is_of_a_variant or file.name in _LEFT_BY_FILE_MANAGERS


def write_folder(folder: Path, files: Iterable[tuple[str, bytes]], may_replace: bool) -> None:
    real = folder.resolve()
    draft, old = draft_beside(real), draft_beside(real, "old")

    def discard() -> None:
        if old.exists() and not real.exists():
            with suppress(OSError):
                old.rename(real)
        for each in (draft, old) if real.exists() else (draft,):
            shutil.rmtree(each, ignore_errors=True)

    made = {draft}
    try:
        with cleaning_up(discard):
            draft.mkdir()
            for name, content in files:
                file = draft / name
                if file.parent not in made:
                    file.parent.mkdir(parents=True, exist_ok=True)
                    made.add(file.parent)
                file.write_bytes(content)
            if real.exists() and may_replace:
                real.rename(old)
            elif real.exists():
                real.rmdir()
            draft.rename(real)
    except OSError as error:
        raise ProblemError(f"{folder} cannot be written: {error.strerror}.") from None
