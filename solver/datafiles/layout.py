"""Tells data from titles, headers, units and footnotes."""

import re
from collections import Counter
from collections.abc import Sequence

from solver.datafiles.cells import count_numbers, is_missing, is_number, is_text, starts_like_number
from solver.datafiles.choosing import holds_names
from solver.datafiles.grid import SAMPLE_SIZE, Grid, Row, filled, sample

_UNIT = re.compile(
    r"[(\[<].*[)\]>]|in .+|.*[/%°$€£²³].*|[kcmµμn]?[gmsl]|h|hrs?|min|sec|yrs?|lbs?|ft|in|units?"
    r"|(second|minute|hour|day|week|month|year|point|dollar|euro|pound)s|usd|eur|gbp",
    re.IGNORECASE,
)
_NOTE_START = re.compile(
    r"(sources?|notes?|quelle|fuente|fonte)\s*:|[*†‡]+\s*[^\W\d]|# |n\s*=|\[\d+ rows", re.I
)
_YEAR = re.compile(r"(19|20)\d\d")


class Layout:
    """Judged from the rows that hold most numbers, since those are surely data."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        counted = [(count_numbers(row), row) for row in sample(grid.rows)]
        self._enough = min(2, max(count for count, _ in counted))
        rows = [row for count, row in counted if count >= self._enough]
        # A tie goes to the later rows: whatever is not data tends to come first.
        self.width = Counter(map(len, reversed(rows))).most_common(1)[0][0]
        self._data = [row for row in rows if len(row) == self.width]
        self._columns = list(zip(*self._data, strict=True))
        self.numeric_columns = [index for index, cells in enumerate(self._columns) if _is_numeric(cells)]

    def find_header(self, headings: Sequence[str]) -> int | None:
        top = self._grid.rows[:SAMPLE_SIZE]
        first_data = next((index for index, row in enumerate(top) if self._is_data(row)), len(top))
        for index, row in enumerate(top):
            if (
                holds_names(row, headings)
                and self._fits(row)
                and (index <= first_data or self._is_labels(row))
            ):
                return index
        labelled = [index for index in range(first_data) if self._is_labels(top[index])]
        if not labelled:
            return first_data if first_data < len(top) and self._is_numbered_header(top[first_data]) else None
        header = labelled[-1]
        while header - 1 in labelled and not self._is_names(top[header]):
            header -= 1
        return header

    def find_body(self, header: int | None) -> tuple[int, int]:
        rows = self._grid.rows
        if header is None:
            start = next((index for index, row in enumerate(rows) if self._holds_values(row)), 0)
        else:
            start = header + 1
            if start < len(rows) and self._is_units(rows[start]):
                start += 1
        stop = len(rows)
        for index in reversed(range(start, len(rows))):
            if self._starts_notes(index):
                stop = index
            elif self._holds_values(rows[index]):
                break
        return start, stop

    def lacks_row_name_cell(self, header: Row) -> bool:
        """R writes no header cell above its row names."""
        if len(header) != self.width - 1 or not filled(self._columns[-1]):
            return False
        names = self._columns[0]
        # Under "x,y", the row 1,2,5 may as well hold a decimal comma. R would have quoted the name.
        may_be_split_number = self._grid.separator == "," and not self._grid.has_quotes
        numbers = list(filter(is_number, names))
        return len(set(names)) == len(names) and all(
            number.strip().isdecimal() and not may_be_split_number for number in numbers
        )

    def _numeric_cells(self, row: Row) -> list[str]:
        return [row[column] for column in self.numeric_columns if column < len(row)]

    def _fits(self, header: Row) -> bool:
        # Split at spaces, a title is a row of many words.
        return self._grid.separator != " " or len(header) <= self.width

    def _is_data(self, row: Row) -> bool:
        cells = self._numeric_cells(row)
        return count_numbers(cells) >= max(self._enough, sum(map(is_text, cells)) + 1)

    def _is_labels(self, row: Row) -> bool:
        cells = self._numeric_cells(("", *row) if self.lacks_row_name_cell(row) else row)
        return self._fits(row) and sum(map(is_text, cells)) >= max(self._enough, count_numbers(cells))

    def _is_names(self, labels: Row) -> bool:
        """False of units and of spoilt data, either of which may lie beneath the names."""
        cells = filled(self._numeric_cells(labels))
        return not (
            all(map(_UNIT.fullmatch, cells)) or all(map(starts_like_number, cells)) or count_numbers(cells)
        )

    def _is_numbered_header(self, row: Row) -> bool:
        """Years above values that are nothing like years, or the 0, 1, ... that pandas writes."""
        if row == ("", *map(str, range(self.width - 1))):
            return [cells[0] for cells in self._data[1:3]] == ["0", "1"]
        years = [column for column, cell in enumerate(row[: self.width]) if _YEAR.fullmatch(cell.strip())]
        below = [cell for column in years for cell in self._columns[column][1:]]
        is_like_year = re.compile(r"\s*[12]\d{3}\s*").fullmatch
        return (
            len(years) == count_numbers(row) > 1 and len(self._data) > 2 and not any(map(is_like_year, below))
        )

    def _is_units(self, row: Row) -> bool:
        cells = [cell.strip() for cell in self._numeric_cells(row) if not is_missing(cell)]
        # Books number their columns (1), (2), which would otherwise be read as negative amounts.
        if len(cells) > 1 and filled(row) == [f"({number + 1})" for number in range(len(filled(row)))]:
            return True
        if not cells:
            # A dash is the unit of a pure number.
            return set(filled(self._numeric_cells(row))) == {"-"}
        return all(is_text(cell) and not starts_like_number(cell) for cell in cells)

    def _holds_values(self, row: Row) -> bool:
        cells = filled(self._numeric_cells(row))
        return count_numbers(cells) > 0 or (bool(cells) and not any(map(is_text, cells)))

    def _starts_notes(self, index: int) -> bool:
        row = self._grid.rows[index]
        text = " ".join(filled(row))
        # A printout that was cut short must not pass for the whole data set.
        if "more rows" in text:
            return False
        is_sentence = sum(word.isalpha() for word in text.split()) > 2 and not starts_like_number(text)
        if _NOTE_START.match(text):
            return len(row) != self.width or not self._is_data(row)
        if self._holds_values(row):
            return False
        is_spoilt_data = len(filled(row)) > 1 and any(map(starts_like_number, self._numeric_cells(row)))
        is_prose = is_sentence and (len(row) != self.width or len(filled(row)) == 1)
        return not is_spoilt_data and (is_prose or self._grid.follows_gap(index))


def _is_numeric(cells: Sequence[str]) -> bool:
    return count_numbers(cells) >= max(1, sum(map(is_text, cells)))
