"""Moodle XML: a Cloze question for each variant, all in one category."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from html import escape
from math import lcm

from solver.assessment.schemes.scheme import Item
from solver.assessment.texts import points_text, range_texts
from solver.document.templating import Templates
from solver.exports.lms_html import inline
from solver.exports.quiz import Quiz, accepted_range, plain_number
from solver.problem.reading import Problem

_LONGEST_NAME = 250
_FINEST_SHARE = 1000
# In a gap, a brace ends it, a tilde starts another answer, and a backslash may swallow what follows.
_IN_A_GAP = str.maketrans({"{": "&#123;", "}": "&#125;", "~": "&#126;", "#": "&#35;", "\\": "&#92;"})


def question(quiz: Quiz, templates: Templates) -> tuple[bytes, list[str]]:
    """One variant's XML, and any warnings."""
    template, wording = templates.macros("exports/moodle"), templates.macros("exports/wording")
    shares = [Fraction(entry.item.points).limit_denominator(_FINEST_SHARE) for entry in quiz.entries]
    # Moodle shows a gap whose weight is not whole as text, answer and all.
    scale = lcm(*(share.denominator for share in shares))
    choices = {reject: wording["choice"](reject).strip() for reject in (True, False)}
    gaps = [
        _gap(entry.item, max(int(share * scale), 1), choices)
        for entry, share in zip(quiz.entries, shares, strict=True)
    ]
    rows = [(inline(entry.label), entry.prompt, gap) for entry, gap in zip(quiz.entries, gaps, strict=True)]
    xml = template["question"](quiz.title[:_LONGEST_NAME], quiz.question, rows, "\n".join(quiz.solutions))
    warning = (
        f"Moodle needs whole points, so all are multiplied by {scale}. "
        f"In the quiz, set the question's maximum mark to {points_text(float(sum(shares)))}."
    )
    return xml.encode(), [warning] * (scale > 1)


def package(questions: Iterable[bytes], problem: Problem, templates: Templates) -> bytes:
    template = templates.macros("exports/moodle")
    category = (problem.title or problem.name)[:_LONGEST_NAME].replace("/", "//")
    return b"".join([template["opening"](category).encode(), *questions, template["closing"]().encode()])


def _gap(item: Item, weight: int, choices: dict[bool, str]) -> str:
    return f"{{{weight}:{_choice(item, choices) if item.test else _number(item)}}}"


def _choice(item: Item, choices: dict[bool, str]) -> str:
    return "MULTICHOICE:" + "~".join(
        "=" * (reject == bool(item.value)) + in_a_gap(text) for reject, text in choices.items()
    )


def _number(item: Item) -> str:
    """The first answer that matches wins, and the first of all is what Moodle shows as correct."""
    low, high = accepted_range(item)
    answers = [f"={_band((low, high))}"]
    if item.shown[0] != "<" and "/" not in item.shown and low <= Decimal(item.shown) <= high:
        answers.insert(0, f"={plain_number(Decimal(item.shown))}:0")
    answers += [
        f"%0%{_band([*map(Decimal, range_texts(each.low, each.high))])}#{in_a_gap(each.feedback)}"
        for each in item.mistakes
    ]
    return f"NUMERICAL:{'~'.join(answers)}"


def _band(ends: Sequence[Decimal]) -> str:
    low, high = ends
    return f"{plain_number((low + high) / 2)}:{plain_number((high - low) / 2)}"


def in_a_gap(text: str) -> str:
    """Moodle decodes entities once on import, so HTML's own are escaped twice."""
    return escape(escape(text, quote=False), quote=False).translate(_IN_A_GAP)
