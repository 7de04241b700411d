"""Text to a grid: finds the separator and splits the lines."""

import csv
import re
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from solver.datafiles.cells import count_numbers, is_number
from solver.datafiles.grid import SAMPLE_SIZE, Grid, Row, RowNameSign, check_row_count, sample
from solver.datafiles.spaced import mend_spaced_rows
from solver.errors import ProblemError
from solver.limits import MAX_CELLS

if TYPE_CHECKING:
    from _csv import Reader

# The comma is last because it is also found inside numbers.
_SEPARATORS = ("\t", ";", "|", " ", ",")
_DECLARED_SEPARATOR = re.compile(r'"?sep=([^"])"?[,;\t ]*', re.IGNORECASE)
# Before a numbered row, a rule is how R's data.table marks the rows that it does not print.
_RULE_OR_FENCE = re.compile(
    r"\n(?:```.*|[ |+:]*+(?:[-=_]{3}|(?<=[|:])--?[|:])[-=_+:| \t]*+)(?=\n(?! *\d+: ))"
)
_LIST_LABEL = re.compile(r"^ *+([^\d,;:=\t|]+[:=]|[xyXY] ) *+(?=[-−$.]*\d)")
_ROW_NAME_SIGNS: dict[RowNameSign, Callable[[str], object]] = {
    "quoted": re.compile(r'"[^"]*",(?:"[^"]*",)*+[-\d]').match,
    "quoted numbers": re.compile(r'"\d+"[, ]').match,
    "indented": re.compile(r"\s+[^\d\s]").match,
}
_MOST_LISTS = 5
_JUDGED_LENGTH = 2000


def read_delimited(text: str, source: str) -> Grid:
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\n\x1a")
    check_row_count(text.count("\n"), source, allowance=SAMPLE_SIZE)
    lines = _RULE_OR_FENCE.sub("\n", f"\n{text}\n").split("\n")[1:-1]
    if declared := _DECLARED_SEPARATOR.fullmatch(lines[0]):
        separator, lines[0] = declared[1], ""
    else:
        separator = _find_separator(sample(lines))
    if _count_cells(text, lines, separator) > MAX_CELLS:
        raise ProblemError(f"{source} has more than {MAX_CELLS:,} cells, which is the limit.")
    if separator in ",;" and sum(1 for line in sample(lines) if line.strip()) <= _MOST_LISTS:
        # In "x: 1, 2, 3" the label shares a cell with the first value.
        lines = [_LIST_LABEL.sub(lambda label: label[1] + separator, line) for line in lines]
    rows = _split(lines, separator, source)
    if separator == " ":
        rows = mend_spaced_rows(rows, lines)
    signs = frozenset(
        sign for sign, starts in _ROW_NAME_SIGNS.items() if any(map(starts, lines[:SAMPLE_SIZE]))
    )
    return Grid(source, rows, range(1, len(rows) + 1), separator, signs).without_blank_rows()


def _count_cells(text: str, lines: Sequence[str], separator: str) -> int:
    if separator == " ":
        return sum(len(line.split(None, MAX_CELLS)) for line in lines)
    return len(lines) + text.count(separator)


def _find_separator(lines: Sequence[str]) -> str:
    """The first separator that sets numbers side by side about as often as any does."""
    splits = {each: [_split_alone(line, each) for line in lines] for each in _SEPARATORS}
    scores = {each: sum(_is_clean_split(row, each) for row in rows) for each, rows in splits.items()}
    if not any(scores.values()):
        scores = {each: sum(len(row) > 1 for row in splits[each]) for each in _SEPARATORS if each != " "}
    best = max(scores.values())
    return next((each for each, score in scores.items() if 2 * score > best), " ")


def _is_clean_split(row: Row, separator: str) -> bool:
    if separator == " " and any(re.search(r"\d,|,\d|^,$", word) and not is_number(word) for word in row):
        return False
    return count_numbers(row) > 1


def _split_alone(line: str, separator: str) -> Row:
    return tuple(next(_reader([line[:_JUDGED_LENGTH]], separator)))


def _reader(lines: Iterable[str], separator: str) -> "Reader":
    if separator == " ":
        lines = (line.expandtabs().strip() + "\n" for line in lines)
    elif separator == "|":
        lines = (line.strip()[1:].removesuffix("|") if line.lstrip()[:1] == "|" else line for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _split(lines: Sequence[str], separator: str, source: str) -> list[Row]:
    """One row for each line, so that rows keep their numbers."""
    rows: list[Row] = []
    try:
        # The garbage collector soon stops tracking tuples, which halves the time on a long file.
        rows.extend(map(tuple, _reader(lines, separator)))
    except csv.Error:
        raise _unclosed_quote(source, len(rows) + 1) from None
    is_line_for_line = len(rows) == len(lines) and "\n" not in "".join(rows[-1])
    return rows if is_line_for_line else _split_with_long_cells(lines, separator, source)


def _split_with_long_cells(lines: Sequence[str], separator: str, source: str) -> list[Row]:
    """A quoted cell may span lines, but a stray quotation mark must not swallow rows of data."""
    reader = _reader((line + "\n" for line in lines), separator)
    rows: list[Row] = []
    for cells in reader:
        continuation = lines[len(rows) + 1 : reader.line_num]
        swallowed = [*continuation[:-1], *(line.rpartition('"')[0] or line for line in continuation[-1:])]
        if any(count_numbers(line.split(separator)) > 1 for line in swallowed):
            raise _unclosed_quote(source, len(rows) + 1)
        rows += [tuple(cell.replace("\n", " ") for cell in cells), *[()] * len(continuation)]
    return rows


def _unclosed_quote(source: str, row_number: int) -> ProblemError:
    return ProblemError(f"{source}, row {row_number}: a quotation mark is not closed, or a cell is too long.")
