"""Reads a class list, and names each student's variant."""

import os
from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from solver.datafiles.choosing import choose, name_key
from solver.datafiles.grid import Grid, Row, filled, quoted
from solver.datafiles.loading import read_grid
from solver.errors import ProblemError
from solver.limits import MAX_SETTINGS_BYTES
from solver.loading import read_bytes
from solver.problem.settings import clean_text, slug

_HEADINGS = (
    *(
        ("student",),
        ("student name",),
        ("full name",),
        ("first name", "last name"),
        ("first name", "surname"),
    ),
    *(("given name", "family name"), ("first", "last"), ("name",), ("names",), ("students",)),
    *(("student id",), ("id",), ("username",), ("email",), ("email address",)),
)
_ROWS_ABOVE_HEADER = 10
_CANVAS_FILLER = "points possible"
_RESERVED_NAMES = (
    *("templates", "con", "prn", "aux", "nul"),
    *(f"{device}{number}" for device in ("com", "lpt") for number in range(10)),
)


def read_roster(path: str | os.PathLike[str], column: str | None = None) -> list[str]:
    """The students in a file of names, one to a line, or in a sheet with a column of them."""
    grid = read_grid(
        read_bytes(Path(path), MAX_SETTINGS_BYTES), str(path), headings=[column] if column else ()
    )
    rows = [(" ".join(row),) for row in grid.rows] if grid.separator == " " else list(grid.rows)
    first, columns = _find_columns(rows, column, grid)
    students: dict[str, int] = {}
    for index, row in enumerate(rows[first:], first):
        cells = [row[each] for each in columns if each < len(row)] if columns else row
        name = " ".join((", " if not columns and grid.separator == "," else " ").join(filled(cells)).split())
        if name.lower() == _CANVAS_FILLER:
            continue
        if not name:
            raise ProblemError(f"{grid.place(index)}: the student's name is missing.")
        if students.setdefault(name, index) != index:
            raise ProblemError(
                f"{grid.place(index)}: {quoted(name)} is also in row {grid.row_numbers[students[name]]}. "
                "Tell the two apart, or name a column of IDs with --column."
            )
    if not students:
        raise ProblemError(f"{grid.source} has no students.")
    return list(students)


def _find_columns(rows: Sequence[Row], column: str | None, grid: Grid) -> tuple[int, list[int]]:
    """The first row of students, and the columns of their names; none if each whole row is a name."""
    for headings in [(column,)] if column else _HEADINGS:
        wanted = list(map(_heading_key, headings))
        for index, row in enumerate(rows[:_ROWS_ABOVE_HEADER]):
            keys = list(map(_heading_key, row))
            if set(wanted) <= set(keys):
                return index + 1, list(map(keys.index, wanted))
    if column:
        return 1, [choose(column, rows[0], "column", grid.source)]
    cells = [filled(row) for row in rows]
    if any(len(each) > 2 or (len(each) == 2 and any(map(str.isdigit, "".join(each)))) for each in cells):
        raise ProblemError(
            f'{grid.source} has several columns, and none is headed "student" or "name". '
            "Add that heading, or name the column with --column."
        )
    return 0, []


def _heading_key(heading: str) -> str:
    return name_key(heading).replace("_", "").replace("-", "")


def ids_for(students: Sequence[str]) -> dict[str, str]:
    """Each student's variant, by a name that is safe for a folder on any system."""
    names = list(map(clean_text, students))
    for name, times in Counter(names).items():
        if not name or times > 1:
            raise ProblemError(f"The roster has {quoted(name)} twice." if name else "A student has no name.")
    slugs = [slug(name).strip("-") for name in names]
    uses = Counter(slugs)
    ids = {}
    for name, stem in zip(names, slugs, strict=True):
        if not stem or uses[stem] > 1 or stem in _RESERVED_NAMES:
            stem = f"{stem or 'student'}-{sha256(name.encode()).hexdigest()[:6]}"
        # A spreadsheet would take 00123 or 1e5 for a number.
        ids[stem if stem[0].isalpha() else f"s{stem}"] = name
    if len(ids) < len(names):
        raise ProblemError("Two students' names differ only by a leading s. Tell them apart.")
    return ids
