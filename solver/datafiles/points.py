"""Data written as points: (1, 2), (2, 5), (4, 7)."""

import re
from collections.abc import Iterable, Sequence
from itertools import starmap

from msgspec.structs import replace

from solver.datafiles.grid import Grid, Row, quoted, sample
from solver.errors import ProblemError

_POINT = re.compile(r"[(\[{]([^()\[\]{},;\d]*+\d[^()\[\]{},;]*+[,;][^()\[\]{}]++)[)\]}]")
_NUMBERING = re.compile(r"^\s*\d+[.):]\s|[^\W\d]\d++(?=[\s=:]*+\()")
_NUMBER = re.compile(r"\d[\d.]*")
_WORD = re.compile(r"[^\W\d]")
_AMOUNT = re.compile(r"\D?[1-9]\d{0,2}(?:(?:,\d{3})++(?:\.\d+)?|(?:\.\d{3})*+,\d\d)")


def as_points(grid: Grid) -> Grid | None:
    """A row for each point, or None if the grid is not a list of points."""
    if not grid.rows or not _holds_points(_lines(grid, sample(grid.rows))):
        return None
    rows: list[Row] = []
    numbers: list[int] = []
    others: list[int] = []
    for index, line in enumerate(_lines(grid, grid.rows)):
        points, rest = _split(line)
        pairs = list(map(_coordinates, points))
        faults = [f"({point})" for point, pair in zip(points, pairs, strict=True) if len(pair) != 2]
        if _count_strays(points, rest):
            faults.append(rest)
        if faults:
            raise ProblemError(
                f"{grid.place(index)}: {quoted(faults[0])} is not a point. Write each point as in (2, 5)."
            )
        if not points:
            others.append(index)
        rows += pairs
        numbers += [grid.row_numbers[index]] * len(points)
    grid = grid.noting("each pair of numbers in brackets is read as a point (x, y).").noting_passed_over(
        others
    )
    return replace(grid, rows=[("x", "y"), *rows], row_numbers=[numbers[0], *numbers])


def _lines(grid: Grid, rows: Iterable[Row]) -> list[str]:
    return list(map((grid.separator or " ").join, rows))


def _split(line: str) -> tuple[list[str], str]:
    """What each pair of brackets in a line holds, and the rest of the line."""
    line = _NUMBERING.sub("", line)
    return _POINT.findall(line), _POINT.sub(" ", line).strip(" ,;\t")


def _coordinates(point: str) -> Row:
    """A semicolon, or a comma and a space, leaves the comma free to serve inside a number."""
    return tuple(point.split(next(mark for mark in (";", ", ", ",") if mark in point)))


def _count_strays(points: Sequence[str], rest: str) -> int:
    """The numbers outside brackets, unless the line is a title or a note."""
    return len(_NUMBER.findall(rest)) if points or not _WORD.search(rest) else 0


def _holds_points(lines: Iterable[str]) -> bool:
    splits = list(map(_split, lines))
    points = [point for each, _ in splits for point in each if len(_coordinates(point)) == 2]
    strays = sum(starmap(_count_strays, splits))
    # Under a header or among other numbers, (1,200) is how an accountant writes -1200.
    is_table = strays or (not splits[0][0] and all(len(each) < 3 for each, _ in splits))
    return len(points) > max(1, strays) and not (is_table and all(map(_AMOUNT.fullmatch, points)))
