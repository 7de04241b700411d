"""Plain text for keys and reports: numbers, terms, and cells that a spreadsheet will not run."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from functools import lru_cache

from solver.assessment.reworking.floating import first_place, places_for_digits, rounded_to

_SHOWN_DIGITS = 5
_MOST_DIGITS = 12
_NUMBER = re.compile(r"-?\d+(\.\d+)?(e[-+]?\d+)?")
_FORMULA_START = re.compile(r"\s*[-=+@＝＋－＠]|[\t\r]")


def number_text(value: float, digits: int = _SHOWN_DIGITS) -> str:
    """To so many significant digits, but with every digit of the whole part."""
    first = first_place(value)
    if not -7 < first < 15:
        return f"{value:.{digits - 1}e}"
    places = max(digits - 1 - first, 0)
    text = f"{rounded_to(value, places) + 0.0:.{places}f}"
    return text.rstrip("0").removesuffix(".") if places else text


@lru_cache(maxsize=64)  # A key is written twice, as a page and as rows.
def range_texts(low: float, high: float) -> tuple[str, str]:
    """The ends, rounded outwards to about a hundredth of the distance between them."""
    size = max(abs(low), abs(high))
    places = places_for_digits(size, _MOST_DIGITS)
    if high > low:
        places = min(places, max(places_for_digits(high - low, 2), places_for_digits(size, _SHOWN_DIGITS)))
    unit = Decimal(1).scaleb(-places)
    lowest, highest = (
        number_text(float(Decimal(f"{end:.{_MOST_DIGITS - 1}e}").quantize(unit, way)), _MOST_DIGITS)
        for end, way in ((low, ROUND_FLOOR), (high, ROUND_CEILING))
    )
    return lowest, highest


@lru_cache(maxsize=64)
def points_text(points: float) -> str:
    return number_text(round(points, 2), _MOST_DIGITS)


def safe_cell(text: str) -> str:
    """A spreadsheet shows a cell that opens with an apostrophe as text."""
    return f"'{text}" if _FORMULA_START.match(text) and not _NUMBER.fullmatch(text) else text


def csv_bytes(rows: Iterable[Sequence[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([map(safe_cell, row) for row in rows])
    return text.getvalue().encode()


def json_bytes(report: object) -> bytes:
    return f"{json.dumps(report, indent=2, ensure_ascii=False)}\n".encode()
