"""What the form offers, drawn from the catalogue and set in the chosen notation."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from solver.formulas import summaries
from solver.formulas.catalogue import STANDARD_ANALYSIS, Catalogue, catalogue_for
from solver.formulas.declarations import Topic
from solver.problem.notation import Notation
from solver.problem.options import NEUTRAL, OPTION_KEYS
from solver.problem.reading import with_logarithms
from solver.problem.settings import Settings
from solver.problem.style import read_style
from solver.writers.mathml import mathml


@cache
def choices(model: str, notation: str) -> dict[str, Any]:
    catalogue, terms = catalogue_for(model), plain_terms(model, notation)
    symbols = _notation(model, notation).symbols
    usual = {each.name for each in summaries.QUANTITIES if not each.name.startswith(summaries.DIVISOR_N)}
    usual |= {name for topic in ("line", "correlation") for name in catalogue.topic(topic).answers}
    standard = [name for name in STANDARD_ANALYSIS if name in catalogue.topics]
    return {
        "quantities": [
            {"name": name, "term": term, "symbol": mathml(symbols[name], False), "isUsual": name in usual}
            for name, term in terms.items()
        ],
        "topics": [
            {
                "name": name,
                "title": sentence_case(name.replace("_", " ")),
                "finds": ", ".join(terms[answer] for answer in catalogue.topics[name].answers),
                "options": _options(catalogue, catalogue.topics[name]),
                "isUsual": name in standard,
            }
            for name in dict.fromkeys((*standard, *catalogue.topics))
        ],
        "neutral": {name: str(figure.value) for name, figure in NEUTRAL.items()},
    }


@cache
def plain_terms(model: str, notation: str) -> Mapping[str, str]:
    """What each quantity is called, in text with no maths, as a menu or a message needs it."""
    chosen = _notation(model, notation)
    return {name: chosen.plain_term(name) for name in catalogue_for(model).askable}


def sentence_case(text: str) -> str:
    """A symbol keeps its case."""
    return text if re.match(r"[a-eg-z]\b", text) else text[:1].upper() + text[1:]


def _notation(model: str, notation: str) -> Notation:
    return with_logarithms(read_style([Settings({"notation": notation})]), model).notation


def _options(catalogue: Catalogue, topic: Topic) -> list[str]:
    used = {option for name in (*topic.answers, *topic.then) for option in catalogue.quantities[name].options}
    return [key for key in OPTION_KEYS if key in used]
