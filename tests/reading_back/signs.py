"""Minus signs that no book would print."""

import re

_PREFIX_MINUS = r"(?:^|[=<>(\[{,;&]|\\(?:approx|le|ge|ne|lvert|;))\s*-\s*"
_SLIPS = {
    "two bare signs": re.compile(r"(?:[-+/]|\\times|\\cdot|\\pm)(?:\s|\\,)*[-+]"),
    "negative zero": re.compile(_PREFIX_MINUS + r"0(?:\.0+)?(?![\d.])"),
    "unbracketed negative base": re.compile(_PREFIX_MINUS + r"[\d.]+\}?\^"),
}
_NEGATIVE_ZERO_IN_TEXT = re.compile(r"\$-\$0(?:[.,]0+)?(?![.,]?\d)")


def sign_faults(maths: str) -> list[str]:
    return [f"{slip}: {maths}" for slip, pattern in _SLIPS.items() if pattern.search(maths)]


def text_sign_faults(latex: str) -> list[str]:
    return [f"negative zero: {zero}" for zero in _NEGATIVE_ZERO_IN_TEXT.findall(latex)]
