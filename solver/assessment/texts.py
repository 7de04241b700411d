"""Plain text for keys and reports: numbers, terms, and cells that a spreadsheet will not run."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import lru_cache

from solver.assessment.reworking.floating import first_place, rounded_to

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


def range_texts(low: float, high: float) -> tuple[str, str]:
    """A scheme's ends are already short."""
    lowest, highest = (Decimal(repr(end + 0.0)).normalize() for end in (low, high))
    style = "f" if all(-7 < end.adjusted() < 15 for end in (lowest, highest)) else "e"
    return (f"{lowest:{style}}" if lowest else "0"), f"{highest:{style}}"


@lru_cache(maxsize=64)
def points_text(points: float) -> str:
    return number_text(round(points, 2), _MOST_DIGITS)


def safe_cell(text: str) -> str:
    """A spreadsheet shows a cell that opens with an apostrophe as text."""
    return f"'{text}" if _FORMULA_START.match(text) and not _NUMBER.fullmatch(text) else text


def csv_bytes(rows: Iterable[Sequence[str]]) -> bytes:
    """With a byte-order mark, without which Excel on Windows garbles names and minus signs."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([map(safe_cell, row) for row in rows])
    return text.getvalue().encode("utf-8-sig")


def json_bytes(report: object) -> bytes:
    return f"{json.dumps(report, indent=2, ensure_ascii=False)}\n".encode()
