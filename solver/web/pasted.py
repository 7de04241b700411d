"""Data as text: pasted from a spreadsheet, or taken from a dropped file."""

import csv
import re
from functools import cached_property
from io import StringIO
from typing import Literal, cast

from solver.datafiles import FileColumn, read_pairs
from solver.datafiles.loading import read_grid
from solver.datafiles.sideways import upright
from solver.datafiles.table import find_table
from solver.errors import ProblemError
from solver.loading import decode_text
from solver.problem.settings import Settings
from solver.web.entries import Entries, as_number

_SOURCE = "the table"
# The reader's advice names keys and options, where the form has menus.
_ADVICE_FOR_THE_FORM = {": column = .*": ".", "Set decimal = .*": "Choose the decimal mark below."}


class PastedTable:
    def __init__(self, table: Settings) -> None:
        self._table = table
        self._content = str(table.entries["text"]).encode(errors="replace")
        self._decimal = cast(Literal["point", "comma"] | None, table.choice("decimal", ("point", "comma")))

    @cached_property
    def columns(self) -> dict[str, str]:
        """The title of each column of numbers, by what picks it. Empty if the text holds no table."""
        try:
            grid = read_grid(self._content, _SOURCE, decimal=self._decimal)
            table = find_table(upright(grid, (), picks_by_number=False))
        except ProblemError:
            return {}
        # A name is the surer choice, since it also finds a variable that is laid out as a row.
        names = [name if table.names.count(name) == 1 else None for name in table.names]
        return {
            names[column] or str(column + 1): names[column] or table.title(column)
            for column in table.numeric_columns
        }

    @cached_property
    def variables(self) -> dict[str, Entries]:
        """The [x] and [y] tables of a problem file."""
        if not self._content.strip():
            return {}
        # A choice that was made for an earlier table lapses.
        x, y = (choice if (choice := self._table.text(name)) in self.columns else None for name in "xy")
        try:
            pairs = read_pairs(self._content, _SOURCE, x=x, y=y, decimal=self._decimal)
        except ProblemError as error:
            cause = str(error)
            for advice, own_advice in _ADVICE_FOR_THE_FORM.items():
                cause = re.sub(advice, own_advice, cause)
            raise self._table.error("text", cause) from None
        return {"x": _variable(pairs.x, pairs.left_out), "y": _variable(pairs.y, pairs.left_out)}


def _variable(column: FileColumn, left_out: int) -> Entries:
    words = {"name": None if (column.name or "").lower() in ("x", "y") else column.name, "unit": column.unit}
    # The incomplete pairs stay, so that the solution says how many it left out.
    values = [*(as_number(str(value)) for value in column.values), *["NA"] * left_out]
    return {key: word for key, word in words.items() if word} | {"values": values}


def as_text(content: bytes, name: str, sheet: str | None) -> str:
    """A data file as text that can be edited in the form."""
    grid = read_grid(content, name, sheet=sheet)
    if grid.separator is not None:
        return decode_text(content, name)
    csv.writer(text := StringIO(), delimiter="\t", lineterminator="\n").writerows(grid.rows)
    return text.getvalue()
