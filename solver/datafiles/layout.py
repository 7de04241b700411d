"""Tells data from titles, headers, units and footnotes."""

import re
from collections import Counter
from collections.abc import Sequence

from solver.datafiles.cells import count_numbers, is_missing, is_number, is_text, starts_like_number
from solver.datafiles.choosing import holds_names
from solver.datafiles.grid import SAMPLE_SIZE, Grid, Row, filled, sample
from solver.errors import ProblemError

_UNIT = re.compile(
    r"[(\[<].*[)\]>]|in .+|.*[/%°$€£²³].*|[kcmµμn]?[gmsl]|h|hrs?|min|sec|yrs?|lbs?|ft|in|units?"
    r"|(second|minute|hour|day|week|month|year|point|dollar|euro|pound)s|usd|eur|gbp",
    re.IGNORECASE,
)
_NOTE_START = re.compile(
    r"(sources?|notes?|quelle|fuente|fonte)\s*:|[*†‡]+\s*[^\W\d]|# |n\s*=|\[\d+ rows", re.I
)
_YEAR = re.compile(r"(19|20)\d\d")
_LIKE_A_YEAR = re.compile(r"[12]\d{3}")
_HEADING_OF_LABELS = re.compile(
    r"\s*(|(student )?(name|id)|student|subject|city|town|country|state|region|company|school|team|item)\s*",
    re.I,
)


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
        # One name repeated over several columns is their group's, and their own may be years.
        names = filled(self._numeric_cells(top[labelled[-1]])) if labelled else []
        if len(set(names)) < 2 and first_data < len(top) and self._is_numbered_header(top[first_data]):
            return first_data
        if not labelled:
            return None
        header = labelled[-1]
        while header - 1 in labelled and not self._is_names(top[header], top[header - 1]):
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
        names, separator, signs = self._columns[0], self._grid.separator, self._grid.row_name_signs
        # Under "x,y", the row 1,41,200 may as well hold a thousands mark, and 1,2,5 a decimal comma.
        if "quoted numbers" not in signs:
            if separator == "," and "quoted" not in signs:
                return False
            if "indented" not in signs and any(map(self.may_end_a_number, range(1, self.width))):
                return False
        return len(set(names)) == len(names) and all(
            name.strip().isdecimal() for name in filter(is_number, names)
        )

    def may_end_a_number(self, column: int) -> bool:
        """Whether this column and the one before may be one number, split at its thousands mark."""
        separator = self._grid.separator
        joined = (f"{row[column - 1]},{row[column]}" for row in self._data)
        return separator in (",", " ") and all(
            re.fullmatch(r"\D{0,3}\d{1,3},\d{3}(\D.*)?", each) for each in joined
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

    def _is_names(self, labels: Row, above: Row) -> bool:
        """False of units, of spoilt data and of remarks on a few columns, which may lie beneath the names."""
        cells = filled(self._numeric_cells(labels))
        return len(cells) >= len(filled(self._numeric_cells(above))) and not (
            all(map(_UNIT.fullmatch, cells)) or all(map(starts_like_number, cells)) or count_numbers(cells)
        )

    def _is_numbered_header(self, row: Row) -> bool:
        """Whether a first row of numbers is unlike the rows below it, in a way that headings are."""
        if len(row) != self.width or len(self._data) < 3:
            return False
        below = [filled(cells[1:]) for cells in self._columns]
        columns = [column for column, cell in enumerate(row) if is_number(cell)]
        headings = [row[column].strip() for column in columns]
        if len(set(headings)) < max(2, len(headings)):
            return False
        if 0 not in self.numeric_columns and below[0] and _HEADING_OF_LABELS.fullmatch(row[0]):
            return row[0].strip() not in below[0]
        if all(map(_YEAR.fullmatch, headings)):
            return self._are_years_headings(
                [below[column] for column in columns], len(filled(row)) > len(headings)
            )
        # Columns numbered from 0, as pandas does, or from 1.
        if headings not in ([str(start + each) for each in range(len(headings))] for start in (0, 1)):
            return False
        is_under_blank_corner = not row[0].strip() and below[0][:2] == ["0", "1"]
        return is_under_blank_corner or all(_are_far_from_zero(below[column]) for column in columns)

    def _are_years_headings(self, columns: Sequence[Sequence[str]], has_label: bool) -> bool:
        if any(_are_years(cells) for cells in columns):
            return False
        if not has_label and any(_LIKE_A_YEAR.fullmatch(cell) for cells in columns for cell in cells):
            raise ProblemError(
                f"{self._grid.place(self._grid.rows.index(self._data[0]))} may be a header of years, "
                'or data. Add a header above it, or put a word in each heading, as in "Year 2010".'
            )
        return True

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


def _are_years(cells: Sequence[str]) -> bool:
    return all(re.fullmatch(r"(1[89]|20)\d\d", cell) for cell in filter(is_number, cells))


def _are_far_from_zero(cells: Sequence[str]) -> bool:
    sizes = [int(match[0]) for cell in cells if (match := re.search(r"\d{1,9}", cell))]
    return len(sizes) > 2 and min(sizes) > max(9, max(sizes) - min(sizes))
