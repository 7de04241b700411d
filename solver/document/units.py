"""Puts a number with its unit, as English does."""

import re
import unicodedata
from math import gcd

from solver.document.markup import as_text
from solver.problem.variables import Variable

_SCALED = re.compile(r"(?:in )?(hundred|thousand|million|billion)s?(?: of)?( .+)?", re.IGNORECASE)
_PLURAL = re.compile(r"[a-z]{2,}[^\Wsui]s")
_IRREGULAR = {"feet": "foot", "people": "person", "children": "child", "men": "man", "women": "woman"}
_ENDS_IN_IE = ("calories", "kilocalories", "cookies", "movies", "pies", "ties")
_HEAD_ENDS_AT = ("per", "of", "in", "a", "an", "at", "on", "for", "from", "above", "below")


def with_unit(number: str, variable: Variable, is_change: bool = False) -> str:
    """`number` is in wording markup. A change in a percentage is in percentage points."""
    unit = variable.unit
    if is_change and unit.lower() in ("%", "percent", "per cent"):
        unit = "percentage points"
    if not unit:
        return number
    if scaled := _SCALED.fullmatch(unit):
        return f"{number} {scaled[1].lower()}{as_text(scaled[2] or '')}"
    symbol, rest = unit[0], unit[1:].strip()
    is_money = unicodedata.category(symbol) == "Sc" and not rest[:1].isdigit()
    if is_money and not number.startswith("$"):
        rest = (
            f" {scaled[1].lower()}"
            if (scaled := _SCALED.fullmatch(rest))
            else rest
            if unit[1:2] != " "
            else f" {rest}"
        )
        return f"{'−' * number.startswith('−')}{as_text(symbol)}{number.removeprefix('−')}{as_text(rest)}"
    if unit in ("%", "°"):
        return number + unit
    if re.search(r"^\W*\d", unit):
        return f"{number} (in {as_text(unit)})"
    if number in ("1", "−1"):
        unit = variable.unit_singular or _singular(unit)
    return f"{number} {as_text(unit)}"


def _head(words: list[str]) -> int:
    """Where the noun that takes the plural stands: "miles" in "miles per hour" and in "square miles"."""
    ends = (index for index, word in enumerate(words) if index and word in _HEAD_ENDS_AT)
    before = words[: next(ends, len(words))]
    return next((index for index in reversed(range(len(before))) if _is_plural(before[index])), 0)


def _is_plural(word: str) -> bool:
    return word in _IRREGULAR or (bool(_PLURAL.fullmatch(word)) and word not in ("series", "species"))


def _singular(unit: str) -> str:
    words = unit.split(" ")
    word = words[head := _head(words)]
    if word in _IRREGULAR:
        words[head] = _IRREGULAR[word]
    elif word.endswith("ies") and _is_plural(word) and word not in _ENDS_IN_IE:
        words[head] = word[:-3] + "y"
    elif word.endswith(("ches", "shes", "xes", "sses", "buses", "atoes")):
        words[head] = word[:-2]
    elif _is_plural(word):
        words[head] = word[:-1]
    return " ".join(words)


def is_count(variable: Variable) -> bool:
    """Unless the author says, whole values of something named in the plural are taken as a count."""
    if variable.count is not None:
        return variable.count
    sounds_counted = _is_plural(variable.unit) or variable.name.lower().startswith(("number of", "# of"))
    values = variable.values
    return sounds_counted and bool(values) and gcd(*values.units) % 10**values.places == 0


def name_holds_unit(variable: Variable) -> bool:
    """True of "years with the firm", in years, where "10 years" would say it twice."""
    return bool(re.search(rf"(?<!\w){re.escape(variable.unit)}(?!\w)", variable.name, re.IGNORECASE))
