"""Turns the engine's messages, which speak of a problem file, into messages for the form's fields."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import TypedDict

from solver.assessment.schemes.storing import PROBLEM_FILE
from solver.formulas.catalogue import routes_in_any_model
from solver.problem.reading import PROBLEM_KEYS
from solver.web.choices import every_term, every_title
from solver.web.labels import FIELDS, OPTION_FIELDS, named, sentence_case

_PLACE = re.compile(r"(\[\w+\]|ask \d+|\w+)((?: \w+)*): (.*)", re.DOTALL)
_QUOTATION_OR_NAME = re.compile(r'"[^"]*"|“[^”]*”|\{\{.*?\}\}|(?:[Tt]he )?(\w{3,})')
# Remarks that name a key in passing, where there is no whole sentence of advice for the form to replace.
_REWORDINGS = {
    r"one value of at\b": "one value of x",
    "give point, or at and observed": f"fill in {named('point')}, or “At x” and {named('observed')}",
    "set places or significant": "set decimal places or significant figures",
    "1% of alpha": "1% of the significance level",
    'with divisor = "n"': "with divisor n",
    r'with model = "\w+"': "with this model",
    r"Give values for x and y, or some givens": "Paste or open some data, or fill in summary figures",
    r" Set a smaller n, as in n = \d+\.": "",
    **{
        rf"^{key} = \d+ is too few for the accepted ranges": (
            f"The accepted ranges need more than is set under {named(f'marking.{key}')}"
        )
        for key in ("digits", "carried_digits")
    },
    r" Set a tolerance to widen the ranges\.": "",
}
_EXAMPLE_OF_A_KEY = re.compile(rf", as in ({'|'.join(OPTION_FIELDS)}) = .*")
_SECTIONS = {"given": "", "rounding": "Rounding"}

Asks = Sequence[tuple[int, str]]
"""For each ask that the engine was given, its index in the form and what it finds."""


class Fault(TypedDict):
    field: str
    """A path into the form, such as "given.r" or "ask.0.at". Empty for the problem as a whole."""
    place: str
    """That field or part in words, for a message that does not stand beside it."""
    message: str


def fault_of(message: str, asks: Asks = ()) -> Fault:
    # A variant is blamed as the file that it will be.
    message = message.removeprefix(f"{PROBLEM_FILE}: ")
    found = _PLACE.fullmatch(message)
    if not found or not (found[1].startswith(("[", "ask ")) or found[1] in PROBLEM_KEYS):
        return Fault(field="", place="", message=_in_words(message))
    path = [*found[1].strip("[]").split(), *found[2].split()]
    if path[0] == "table":
        return Fault(field=".".join(path), place="", message=sentence_case(found[3]))
    if path[1:2] in (["value"], ["values"]):
        return Fault(field="table.text", place="", message=f"{path[0]} {' '.join(path[1:])}: {found[3]}")
    if path[0] == "ask" and path[1:] and path[1].isdecimal() and int(path[1]) <= len(asks):
        return _fault_of_part(*asks[int(path[1]) - 1], path[2:], found[3])
    return Fault(field=".".join(path), place=_place_in_words(path), message=_in_words(found[3]))


def _fault_of_part(index: int, find: str, keys: list[str], cause: str) -> Fault:
    title = every_title().get(find) or sentence_case(every_term().get(find, find))
    if keys == ["find"] and (find in every_title() or find in every_term()):
        keys, cause = [], "this model has no such part. Untick it, or choose another model."
    labels = [OPTION_FIELDS[key].label.removesuffix(" =") for key in keys if key in OPTION_FIELDS]
    place = ", ".join([title, *(f"“{label}”" for label in labels)])
    return Fault(field=".".join(["ask", str(index), *keys]), place=place, message=_in_words(cause))


def as_line(fault: Fault) -> str:
    return ": ".join(filter(None, [fault["place"], fault["message"]]))


def _place_in_words(path: list[str]) -> str:
    if label := FIELDS.get(".".join(path)):
        return sentence_case(label.removesuffix(" =").removeprefix("or "))
    if path[0] in ("given", "rounding") and path[-1] in every_term():
        return sentence_case(every_term()[path[-1]])
    return _SECTIONS.get(path[0], f"“{' '.join(path)}” in the opened file")


def _in_words(cause: str) -> str:
    """The form shows "mean of x" where a file has mean_x. What the user typed is quoted, and left alone."""
    if "unknown key" in cause:
        return sentence_case(cause)
    for remark, reworded in _REWORDINGS.items():
        cause = re.sub(remark, reworded, cause)
    cause = _EXAMPLE_OF_A_KEY.sub(lambda found: f", under {named(found[1])}.", cause)
    return sentence_case(_QUOTATION_OR_NAME.sub(lambda found: _phrases().get(found[1], found[0]), cause))


@cache
def _phrases() -> Mapping[str, str]:
    """For each name that is not an ordinary word."""
    return {
        **{name: name.replace("_", " ").replace("cooks", "Cook's") for name in routes_in_any_model()},
        **{name: f"“{title}”" for name, title in every_title().items() if "_" in name},
        **{name: named(name) for name in OPTION_FIELDS if "_" in name},
        **{name: f"the {term}" for name, term in every_term().items() if term != name},
    }
