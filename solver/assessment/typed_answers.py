"""Reads an answer as a student types it."""

import math
import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from solver.assessment.floating import places_for_digits
from solver.assessment.spread import Interval
from solver.datafiles.cells import GROUP_SPACES, MARKS, MINUS_SIGNS, spelling
from solver.limits import MAX_TEXT_LENGTH

_EXACT_DIGITS = 12
_DIGITS_OF_A_FLOAT = 15
_LARGEST_POWER = 300
_PLAIN = str.maketrans(dict.fromkeys(MINUS_SIGNS, "-") | {"⁄": "/", "≤": "<", "≥": ">", "≈": "=", "~": "="})
_RAISED = re.compile("(?<=10)[⁻⁺]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_TIMES_TEN = re.compile(r"(?<=[\d.])\s*[x×*·]\s*10\s*(?:\^|\*\*)\s*[({]?([-+]?\d+)[)}]?")
_HEDGE = re.compile(r"^(?:about|approx\w*\.?|roughly|around|ca\.|eur|usd|gbp|')\s*")
# A unit may end in a power, as m2 does, but holds no other number.
_UNIT = re.compile(r"(?<=[\d.%)])\s*(?!e[-+]?\d)(?:/\s*)?(?:[^\W\d_]|[°(])(?:[^\d<>=+]|(?<=[a-z^])[23]\b)*$")
_BOUNDS = re.compile(r"(?:([^<>p]+)([<>]))?\s*(?:p[\w -]*?)?\s*([<>])([^<>]+)")
_IN_WORDS = (
    (r"(?:is )?(?:less than|below|under)", "<"),
    (r"(?:is )?(?:(?:greater|more) than|above|over)", ">"),
)
_NEGATION = re.compile(
    r"\b(?:not|no|never|fail\w*|cannot|unable|insufficient|dont|cant)\b|n['’]t\b|\bnon-?|\bin(?=sig)"
)
_REJECTS = re.compile(r"reject|signif")
_KEEPS = re.compile(r"accept|retain|keep|\bftr\b|\bdnr\b")
_ALTERNATIVE = re.compile(r"(?:reject|accept)\w* (?:the )?(?:h_?[1a]\b|alternative)")


class Reading(NamedTuple):
    value: float
    places: int
    """Of its last digit. Zeros that end a whole number may only be holding its place."""


@lru_cache(maxsize=4096)
def read_number(cell: str, has_decimal_commas: bool = False) -> tuple[Reading, ...]:
    """Every number that the cell can fairly mean, the likeliest first; none if it is unreadable."""
    text = _HEDGE.sub("", re.split("[=:](?=.)", _normal(cell).replace("+/-", "±"))[-1].strip())
    if re.search(r"[<>±]|\d:\d", _normal(cell)):
        return ()
    text = re.sub(r"\s*per ?cent", "%", text)
    text = _UNIT.sub("", text.removesuffix(".")).strip()
    top, slash, bottom = text.partition("/")
    if not slash:
        return _decimals(text, has_decimal_commas)
    return tuple(
        Reading(value, places_for_digits(value, _EXACT_DIGITS))
        for numerator in _decimals(top, has_decimal_commas)
        for denominator in _decimals(bottom, has_decimal_commas)
        if denominator.value and math.isfinite(value := numerator.value / denominator.value)
    )


def read_bounds(cell: str) -> Interval | None:
    """A p-value that is only bracketed, as a table allows: "p < 0.01", "0.02 < p < 0.05"."""
    text = _normal(cell).replace("<=", "<").replace(">=", ">")
    for words, sign in _IN_WORDS:
        text = re.sub(words, sign, text)
    match = _BOUNDS.fullmatch(re.sub(r"between (\S+) and ", r"\1 < p < ", text))
    if not match or match[2] not in (None, match[3]):
        return None
    last, first = read_number(match[4]), read_number(match[1] or ("0" if match[3] == "<" else "1"))
    if not (first and last):
        return None
    return Interval(*sorted((first[0].value, last[0].value)))


def read_decision(cell: str) -> bool | None:
    """Whether the student rejects the null hypothesis; None if that is unclear or the clauses disagree."""
    decisions = set()
    for clause in re.split(r"[,;.]|\b(?:so|and|or|therefore)\b", _normal(cell)):
        rejects, keeps = bool(_REJECTS.search(clause)), bool(_KEEPS.search(clause))
        if rejects != keeps:
            decisions.add(rejects ^ bool(_NEGATION.search(clause)) ^ bool(_ALTERNATIVE.search(clause)))
    return decisions.pop() if len(decisions) == 1 else None


def _normal(cell: str) -> str:
    if len(cell) > MAX_TEXT_LENGTH:
        return ""
    text = unicodedata.normalize("NFKC", _RAISED.sub(r"^\g<0>", cell).replace("²", "^2"))
    text = "".join(each for each in text if unicodedata.category(each) != "Cf")
    return _TIMES_TEN.sub(r"e\1", " ".join(text.translate(_PLAIN).lower().split()))


def _decimals(text: str, has_decimal_commas: bool) -> tuple[Reading, ...]:
    found = spelling(text)
    if found is None or len(found.exponent.lstrip("0")) > 3:
        return ()
    marks = sorted(found.marks, reverse=not has_decimal_commas)
    if not (found.is_ambiguous and (has_decimal_commas or "," in found.digits)):
        marks = marks[:1]
    mantissa, _, exponent = text.partition("e")
    power = int(found.exponent or 0) * (-1 if "-" in exponent else 1)
    # Brackets are an accountant's minus sign, as in a data file.
    sign = -1 if "-" in mantissa or "(" in text else 1
    readings = []
    for mark in marks:
        digits = re.sub(f"[{GROUP_SPACES}{',.'.replace(MARKS[mark], '')}]", "", found.digits).replace(
            ",", "."
        )
        if len(digits.replace(".", "").lstrip("0")) > _DIGITS_OF_A_FLOAT:
            # Nobody types so many: a program has printed 0.5398 as 0.5397999999999999.
            digits = f"{Decimal(f'{Decimal(digits):.{_DIGITS_OF_A_FLOAT}g}').normalize():f}"
        whole, point, decimals = digits.partition(".")
        places = len(decimals) if point else len(whole.rstrip("0") or whole) - len(whole)
        # A percent sign may be the unit of y, and not a hundredth.
        for scale in (power - 2, power) if found.unit == "%" else (power,):
            number = Decimal(digits).scaleb(scale)
            if number.adjusted() < _LARGEST_POWER:
                readings.append(Reading(sign * float(number), places - scale))
    return tuple(readings)
