"""Small pieces of English that messages and solutions share."""

from collections.abc import Sequence


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    *others, last = items
    return f"{', '.join(others)} {conjunction} {last}" if others else last
