"""Printed numbers: their values, and what rounds to them."""

import re
from dataclasses import dataclass
from fractions import Fraction

_NUMERAL = re.compile(
    r"(?P<sign>-?)\s*(?P<whole>\d+)(?:\.(?P<decimals>\d+))?"
    r"(?:\s*\\(?:times|cdot)\s*10\^\{(?P<exponent>-?\d+)\})?\s*(?P<percent>\\%)?"
)


@dataclass(frozen=True)
class Numeral:
    value: Fraction
    step: Fraction
    """One unit in the last place that counts."""

    def is_rounding_of(self, value: Fraction) -> bool:
        return rounded(value, self.step) == self.value


def rounded(value: Fraction, step: Fraction) -> Fraction:
    """Half away from zero."""
    size = int(abs(value) / step + Fraction(1, 2)) * step
    return -size if value < 0 else size


def read_numeral(text: str, significant: int = 0) -> Numeral | None:
    """Beyond the first `significant` figures, a whole number's last zeros may be mere placeholders."""
    match = _NUMERAL.fullmatch(text.strip())
    if not match:
        return None
    whole, decimals = match["whole"], match["decimals"] or ""
    step = Fraction(10) ** (int(match["exponent"] or 0) - len(decimals) - (2 if match["percent"] else 0))
    value = int(match["sign"] + whole + decimals) * step
    if significant and not decimals and not match["exponent"]:
        step *= 10 ** max(0, len(whole) - max(significant, len(whole.rstrip("0"))))
    return Numeral(value, step)


def plain_maths(maths: str, decimal_comma: bool) -> str:
    """The same maths with decimal points and no digit grouping."""
    if decimal_comma:
        # A decimal point has no place here, so it is made unreadable.
        return _ungrouped(re.sub(r"(?<=\d)\.(?=\d)", "?", maths).replace("{,}", "."), r"\\,")
    return _ungrouped(maths, r"\\,|\{,\}")


def plain_cell(cell: str, decimal_comma: bool) -> str:
    """A table's cell, which may be set as text or as maths, as plain maths."""
    return plain_maths(re.sub(r"(?<=\d),(?=\d)", "{,}", cell.replace("$", "")), decimal_comma).strip()


def _ungrouped(maths: str, separator: str) -> str:
    grouped = rf"(?<![\d.^_])\d{{1,3}}(?:(?:{separator})\d{{3}})+(?!\d)"
    return re.sub(grouped, lambda match: re.sub(separator, "", match[0]), maths)
