"""What the form calls its fields and its parts, and how it tells the user to use each setting."""

import re
from typing import NamedTuple


class OptionField(NamedTuple):
    label: str
    kind: str = "number"
    """How the page reads what is typed."""
    example: str = ""


FIELDS = {
    "title": "Title",
    "x.name": "Name of x",
    "x.unit": "Unit of x",
    "y.name": "Name of y",
    "y.unit": "Unit of y",
    "table.x": "Column for x",
    "table.y": "Column for y",
    "table.decimal": "Decimal mark",
    "missing": "Code for a missing value",
    "sheet": "Sheet",
    "line": "Work estimates from",
    "given.divisor": "Variances divide by",
    "given.direction": "Relationship",
    "at": "Estimate at x =",
    "level": "Confidence level",
    "alpha": "Significance level",
    "alternative": "Alternative",
    "notation": "Notation",
    "detail": "Detail",
    "model": "Model",
    "rounding.places": "Decimal places",
    "rounding.significant": "or significant figures",
    "marking.digits": "Fewest digits in an answer",
    "marking.carried_digits": "Fewest digits in the working",
}
"""By their paths in a problem file, or in the pasted table's settings."""

SHARED_OPTIONS = ("at", "level", "alpha", "alternative", "line")
"""Those that the form sets for every part at once."""

OPTION_FIELDS = {
    "point": OptionField("Point", "point", "number, or (x, y)"),
    "at": OptionField("At x =", "numbers"),
    "observed": OptionField("Observed y"),
    "at_y": OptionField("At y ="),
    "null": OptionField("Value under H₀", example="0"),
    "change": OptionField("Change in x"),
    "without": OptionField("Without points", "points", "numbers, or (x, y)"),
    "level": OptionField(FIELDS["level"]),
    "alpha": OptionField(FIELDS["alpha"]),
    "alternative": OptionField(FIELDS["alternative"], "text"),
    **{
        key: field
        for v in "xy"
        for key, field in {
            f"{v}_shift": OptionField(f"Subtract from {v}", example="0"),
            f"{v}_scale": OptionField(f"Then divide {v} by", example="1"),
            f"{v}_factor": OptionField(f"Multiply {v} by", example="1"),
            f"{v}_offset": OptionField(f"Then add to {v}", example="0"),
            f"new_{v}_unit": OptionField(f"New unit of {v}", "text"),
        }.items()
    },
}
"""The fields under a ticked part, in the order in which they stand."""


def named(key: str) -> str:
    """A field as a sentence names it."""
    return f"“{(FIELDS.get(key) or OPTION_FIELDS[key].label).removesuffix(' =')}”"


ADVICE = {
    "column": f"{named('table.x')} and {named('table.y')} choose the columns.",
    "sheet": f"{named('sheet')} chooses which is read.",
    "decimal": f"{named('table.decimal')} chooses how such numbers are read.",
    "missing": f"If it stands for a missing value, enter it under {named('missing')}.",
    "observed": f"For the residual of a new point, fill in “At x” and {named('observed')}.",
    "line": f"To use the line that is stated, choose it under {named('line')}.",
}
"""For `solver.errors.advising`."""


def part_title(find: str) -> str:
    return sentence_case(find.replace("_", " "))


def sentence_case(text: str) -> str:
    """A symbol keeps its case."""
    return text if re.match(r"[a-eg-z]\b", text) else text[:1].upper() + text[1:]
