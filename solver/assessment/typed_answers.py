"""Reads an answer as a student types it."""

import math
import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from solver.assessment.reworking.floating import places_for_digits
from solver.assessment.reworking.intervals import Interval
from solver.datafiles.cells import GROUP_SPACES, MARKS, MINUS_SIGNS, spelling
from solver.limits import MAX_TEXT_LENGTH

_EXACT_DIGITS = 12
_DIGITS_OF_A_FLOAT = 15
_LARGEST_POWER = 300
_PLAIN = str.maketrans(dict.fromkeys(MINUS_SIGNS, "-") | {"⁄": "/", "≤": "<", "≥": ">", "≈": "=", "~": "="})
_RAISED = re.compile("(?<=10)[⁻⁺]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_TIMES_TEN = re.compile(r"(?<=[\d.])\s*[x×*·]\s*10\s*(?:\^|\*\*)\s*[({]?([-+]?\d+)[)}]?")
_HEDGE = re.compile(r"^(?:about|approx\w*\.?|roughly|around|ca\.|eur|usd|gbp|')\s*")
# What may follow an answer: how it was rounded, its degrees of freedom, or marks of significance.
_ASIDE = re.compile(
    r"(?<=[\d%])(?:\.{3}|\*+)$"
    r"|[ ,;(]+(?:to )?\d+ ?(?:[sd]\.? ?[fp]\.?|sig\w*\.? fig\w*\.?|decimal places?)\)?$"
    r"|(?<=\d)[ ,;(]+(?:with )?df ?= ?\d+\)?$"
)
# In "t = 2.5, p = 0.03" the last number does not restate the first.
_ANOTHER_FIGURE = re.compile(r"\s*[-+]?[\d.,]*\d%?(?:[ ,;(]+|[^,;]*[,;] *)[^\W\d][\w^ -]*$")
_MINUS_IN_WORDS = re.compile(r"^(?:minus|negative) ")
_BRACKETED_NEGATIVE = re.compile(r"^\((-[^()]*)\)$")
# Normalising would join the 3 of 3½ to the numerator.
_MIXED_NUMBER = re.compile(r"(?<=\d)(?=[¼-¾⅐-⅞])")
# A unit may end in a power, as m2 does, but holds no other number.
_UNIT = re.compile(r"(?<=[\d.%)])\s*(?!e[-+]?\d)(?:/\s*)?(?:[^\W\d_]|[°(])(?:[^\d<>=+]|(?<=[a-z^])[23]\b)*$")
_BOUNDS = re.compile(r"(?:([^<>p]+)([<>]))?\s*(?:p[\w -]*?)?\s*([<>])([^<>]+)")
_IN_WORDS = (
    (r"(?:is )?(?:less than|below|under)", "<"),
    (r"(?:is )?(?:(?:greater|more) than|above|over)", ">"),
)
_NEGATION = re.compile(
    r"\b(?:not|no|never|fail\w*|cannot|unable|insufficient|(?:do|does|did|ca|wo|is|\w+ould)nt)\b"
    r"|n['’]t\b|\bnon-?|\b[iu]n$"
)
_VERB = re.compile(r"(reject|signif)\w*|(?:accept|retain|keep)\w*|\bftr\b|\bdnr\b")
_CLAUSE_END = re.compile(r"[,;:()]|\.(?!\d)|\b(?:so|and|or|but|therefore|hence|thus|then|because|since|as)\b")
_NEW_SUBJECT = re.compile(r"(?<!that )(?<!think )(?<!mean )\b(?=we\b|i\b)")
_LEVEL = re.compile(r"significance level|level of significance|% significance")
_ALTERNATIVE = r"(?:h_?[1a]|alternative(?: hypothesis)?)\b"
_ALTERNATIVE_AFTER = re.compile(rf" (?:the )?{_ALTERNATIVE}")
_ALTERNATIVE_BEFORE = re.compile(rf"\b{_ALTERNATIVE}(?: (?:is|was|be|can|cannot|must|should|not|isn.?t))* $")
_DENIED_AFTER = re.compile(r"(?: (?:of )?(?:the )?(?:h_?[0o]|null))?(?:\W*no\W*$| (?:fail|is not possible))")


class Reading(NamedTuple):
    value: float
    places: int
    """Of its last digit. Zeros that end a whole number may only be holding its place."""


@lru_cache(maxsize=4096)
def read_number(cell: str, has_decimal_commas: bool = False) -> tuple[Reading, ...]:
    """Every number that the cell can fairly mean, the likeliest first; none if it is unreadable."""
    text = _ASIDE.sub("", _normal(cell).replace("+/-", "±"))
    *leads, last = re.split("[=:](?=.)", text)
    if re.search(r"[<>±]|\d:\d", text) or any(map(_ANOTHER_FIGURE.match, leads[1:])):
        return ()
    text = _MINUS_IN_WORDS.sub("-", _HEDGE.sub("", last.strip()))
    text = _BRACKETED_NEGATIVE.sub(r"\1", text)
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
    clauses = _CLAUSE_END.split(_NEW_SUBJECT.sub(";", _LEVEL.sub("", _normal(cell))))
    decisions = {each for clause in clauses for each in _decisions(clause)}
    # "Reject: no" could be a form that was filled in.
    is_denied = True in decisions and "no" in map(str.strip, clauses)
    return decisions.pop() if len(decisions) == 1 and not is_denied else None


def _decisions(clause: str) -> Iterator[bool]:
    """A "no" after the verb states the hypothesis, as in "reject the claim of no effect"."""
    for verb in _VERB.finditer(clause):
        before, after = clause[: verb.start()], clause[verb.end() :]
        is_negated = bool(_NEGATION.search(before) or _DENIED_AFTER.match(after))
        is_about_alternative = bool(_ALTERNATIVE_AFTER.match(after) or _ALTERNATIVE_BEFORE.search(before))
        yield bool(verb[1]) ^ is_negated ^ (is_about_alternative and verb[1] != "signif")


def _normal(cell: str) -> str:
    if len(cell) > MAX_TEXT_LENGTH:
        return ""
    text = _RAISED.sub(r"^\g<0>", _MIXED_NUMBER.sub(" ", cell)).replace("²", "^2")
    text = unicodedata.normalize("NFKC", text)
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
