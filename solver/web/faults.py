"""Turns the engine's messages, which speak of a problem file, into messages for the form's fields."""

import re
from typing import TypedDict

from solver.formulas.catalogue import MODELS
from solver.problem.notation import DEFAULT_NOTATION
from solver.problem.reading import PROBLEM_KEYS
from solver.web.choices import plain_terms, sentence_case

_PLACE = re.compile(r"(\[\w+\]|ask \d+|\w+)((?: \w+)*): (.*)", re.DOTALL)
_EXAMPLE_OF_A_KEY = re.compile(r", as in \w+ = .*")
_QUOTATION_OR_NAME = re.compile(r'"[^"]*"|\w{3,}')


class Fault(TypedDict):
    field: str
    """A path into the form, such as "given.r" or "ask.0.at". Empty for the problem as a whole."""
    place: str
    """As a problem file has it, for a key that the form does not show."""
    message: str


def fault_of(message: str) -> Fault:
    found = _PLACE.fullmatch(message)
    if not found or not (found[1].startswith(("[", "ask ")) or found[1] in PROBLEM_KEYS):
        return Fault(field="", place="", message=_in_words(message))
    path = [*found[1].strip("[]").split(), *found[2].split()]
    if path[0] == "ask" and len(path) > 1:
        path[1] = str(int(path[1]) - 1)
    elif path[1:2] in (["value"], ["values"]):
        return Fault(field="table.text", place="", message=f"{path[0]} {' '.join(path[1:])}: {found[3]}")
    return Fault(field=".".join(path), place=found[1] + found[2], message=_in_words(found[3]))


def _in_words(cause: str) -> str:
    """The form shows "mean of x" where a file has mean_x. What the user typed is quoted, and left alone."""
    if "unknown key" in cause:
        return sentence_case(cause)
    terms = plain_terms(MODELS[0], DEFAULT_NOTATION)
    phrases = {name: f"the {term}" for name, term in terms.items() if term != name}
    cause = _EXAMPLE_OF_A_KEY.sub(".", cause)
    return sentence_case(_QUOTATION_OR_NAME.sub(lambda found: phrases.get(found[0], found[0]), cause))
