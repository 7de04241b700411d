"""Bytes to a grid, whatever the kind of file."""

from collections.abc import Sequence

from msgspec.structs import replace

from solver.datafiles.cells import DecimalMark
from solver.datafiles.delimited import read_delimited
from solver.datafiles.grid import Grid
from solver.errors import ProblemError, how_to_set
from solver.limits import MAX_DATA_BYTES
from solver.loading import text_and_guess

# A zip archive (xlsx, xlsb, ods) and an OLE container (xls, and any workbook with a password).
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_grid(
    content: bytes,
    source: str,
    *,
    sheet: str | int | None = None,
    decimal: DecimalMark | None = None,
    headings: Sequence[str] = (),
) -> Grid:
    """The rows that are not blank. `headings` help to find the sheet when none is named."""
    if len(content) > MAX_DATA_BYTES:
        raise ProblemError(f"{source} is larger than {MAX_DATA_BYTES:,} bytes, which is the limit.")
    if content.startswith(_WORKBOOK_SIGNATURES):
        # Imported here to keep zip and XML support out of the start-up of every other run.
        from solver.datafiles.workbook import read_workbook

        grid = read_workbook(content, source, sheet, decimal or "point", headings)
    elif sheet is not None:
        advice = how_to_set("sheet", "Remove sheet = ... (--sheet).")
        raise ProblemError(f"{source} is not a workbook, so it has no sheets. {advice}")
    else:
        text, guess = text_and_guess(content, source)
        grid = replace(read_delimited(text, source), guessed_encoding=guess)
    if not grid.rows:
        raise ProblemError(f"{grid.source} is empty.")
    return grid
