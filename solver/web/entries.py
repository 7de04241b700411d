"""A problem file's entries as the page holds them.

JavaScript would read 1.50 as a float, so a number travels as its digits: {"#": "1.50"}.
"""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from solver.errors import ProblemError
from solver.limits import MAX_NESTING

Entries = dict[str, Any]

_NUMBER_TAG = "#"
_FILE_KEYS = ("data", "style", "templates")
_WHOLE = re.compile(r"[-+]?\d{1,99}", re.ASCII)
_DECIMAL = re.compile(r"[-+]?(\d+\.\d*|\.\d+|\d+(?=E))(E[-+]?\d{1,9})?", re.ASCII | re.IGNORECASE)


def for_page(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: for_page(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(for_page, value))
    return value if isinstance(value, bool | str) else {_NUMBER_TAG: str(value)}


def checked(value: Any, depth: int = 0) -> Any:
    """With the page's numbers read. Whatever a request holds passes through here, so it can name no file."""
    if depth > MAX_NESTING:
        raise ProblemError("The problem is nested too deeply.")
    if isinstance(value, list):
        return [checked(each, depth + 1) for each in value if each is not None]
    if not isinstance(value, Mapping):
        return value
    if value.keys() == {_NUMBER_TAG}:
        return as_number(str(value[_NUMBER_TAG]))
    for key in _FILE_KEYS:
        if key in value:
            raise ProblemError(
                f'The key "{key}" names a file or folder, which this page may not read. '
                "Remove it, or preview the problem with `solver serve PROBLEM.toml`."
            )
    return {key: checked(each, depth + 1) for key, each in value.items() if each is not None}


def as_number(typed: str) -> int | Decimal | str:
    """Anything else stays text, for the engine to accept ("95%") or to explain."""
    return int(typed) if _WHOLE.fullmatch(typed) else Decimal(typed) if _DECIMAL.fullmatch(typed) else typed
