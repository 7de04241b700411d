"""Text separated by spaces, where a name may itself hold spaces and a cell may be blank."""

import re
from collections.abc import Sequence

from solver.datafiles.cells import count_numbers, is_number, is_text
from solver.datafiles.grid import SAMPLE_SIZE, Row

_NAME_WITH_UNIT = re.compile(r"\S+(?: [(\[][^)\]]*[)\]])?")


def mend_spaced_rows(rows: Sequence[Row], lines: Sequence[str]) -> list[Row]:
    """`rows` are the `lines` split at every space."""
    mended = list(rows)
    start = _find_start(rows)
    if start is None:
        return mended
    stop = next(index for index in range(len(rows), 0, -1) if _is_data(rows[index - 1]))
    if not _is_even(rows[start:stop]):
        mended[start:stop] = _split_at_gutters(lines[start:stop]) or map(_with_one_label, rows[start:stop])
    for index in range(max(0, start - SAMPLE_SIZE), start):
        mended[index] = _split_heading(rows[index], lines[index], len(mended[start]))
    return mended


def _find_start(rows: Sequence[Row]) -> int | None:
    """Where most rows of numbers hold nothing else, a description above them may have numbers of its own."""
    top = [index for index, row in enumerate(rows[: 2 * SAMPLE_SIZE]) if _is_data(row)]
    bare = [index for index in top if not any(map(is_text, rows[index]))]
    if 2 * len(bare) > len(top):
        above = next((row for row in reversed(rows[: bare[0]]) if row), ())
        if not count_numbers(above):
            return bare[0]
    return next((index for index, row in enumerate(rows) if _is_data(row)), None)


def _is_data(row: Row) -> bool:
    return count_numbers(row) > 1 and row[0] != "#" and "rows" not in row


def _is_even(rows: Sequence[Row]) -> bool:
    return len(set(map(len, rows)) - {0}) == 1


def _split_at_gutters(lines: Sequence[str]) -> list[Row]:
    """The cells of a table printed in aligned columns, or nothing if it is not one."""
    lines = [line.expandtabs().rstrip() for line in lines]
    outlines = {re.sub(r"\S", "#", line) for line in lines}
    if not any("  " in outline for outline in outlines):
        return []
    inked = {place for outline in outlines for place, mark in enumerate(outline) if mark == "#"}
    starts = sorted(place for place in inked if place - 1 not in inked)
    spans = list(zip(starts, [*starts[1:], None], strict=True))
    rows = [tuple(line[start:stop].strip() for start, stop in spans) if line else () for line in lines]
    # Lines that are not aligned leave gutters by chance, with numbers run together or scattered.
    is_run_together = any(count_numbers(cell.split()) > 1 for row in rows for cell in row)
    is_scattered = len(spans) > max(len(outline.split()) for outline in outlines)
    has_numbers = all(count_numbers(row) or not count_numbers(" ".join(row).split()) for row in rows)
    return rows if has_numbers and not is_run_together and not is_scattered else []


def _with_one_label(row: Row) -> Row:
    words = next((index for index, cell in enumerate(row) if not is_text(cell)), 0)
    return (" ".join(row[:words]), *row[words:]) if words > 1 else row


def _split_heading(words: Row, line: str, width: int) -> Row:
    """The split that gives a name to each column, or to each but a column of row names."""
    line = re.sub(r"^\s*(#|\w+:\s)", "", line).strip()
    splits = (
        tuple(re.split(r"\s{2,}|\t", line)),
        tuple(_NAME_WITH_UNIT.findall(line)),
    )
    if '"' in line or any(map(is_number, words)):
        return words
    return next((split for split in splits if len(split) > 1 and len(split) in (width, width - 1)), words)
