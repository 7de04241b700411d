"""QTI 1.2 for Canvas: a quiz for each variant, since a student's parts must share one data set."""

from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal
from hashlib import sha256
from io import BytesIO
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from solver.assessment.schemes.scheme import Item
from solver.document.templating import Templates
from solver.exports.lms_html import inline
from solver.exports.quiz import Entry, Quiz, accepted_range, as_decimal, plain_number
from solver.problem.reading import Problem

_PLACES_KEPT = 4
"""Canvas rounds what a student enters to this many places."""
_LONGEST_TITLE = 250
_UNIX = 3


class QuizFiles(NamedTuple):
    ident: str
    items: bytes
    settings: bytes


def question(quiz: Quiz, templates: Templates) -> tuple[QuizFiles, list[str]]:
    template = templates.macros("exports/qti")
    # Canvas overwrites a quiz whose identifier it has imported before, so this follows the content.
    ident = "q" + sha256(f"{quiz.title}\n{quiz.question}".encode()).hexdigest()[:32]
    items = [
        _item(quiz, entry, f"{ident}_{number}", templates) for number, entry in enumerate(quiz.entries, 1)
    ]
    title, points = quiz.title[:_LONGEST_TITLE], sum(as_decimal(entry.item.points) for entry in quiz.entries)
    return QuizFiles(
        ident,
        template["assessment"](ident, title, quiz.question, items).encode(),
        template["settings"](ident, title, plain_number(round(Decimal(points), 6))).encode(),
    ), []


def package(quizzes: Iterable[QuizFiles], problem: Problem, templates: Templates) -> bytes:
    content, idents = BytesIO(), []
    with ZipFile(content, "w") as archive:

        def add(name: str, file: bytes) -> None:
            # The default date is fixed; the system would differ between platforms.
            entry = ZipInfo(name)
            entry.create_system, entry.external_attr = _UNIX, 0o644 << 16
            archive.writestr(entry, file, ZIP_DEFLATED)

        for ident, items, settings in quizzes:
            idents.append(ident)
            add(f"{ident}/{ident}.xml", items)
            add(f"{ident}/assessment_meta.xml", settings)
        add("imsmanifest.xml", templates.macros("exports/qti")["manifest"](problem.name, idents).encode())
    return content.getvalue()


def _item(quiz: Quiz, entry: Entry, ident: str, templates: Templates) -> str:
    template, wording, item = templates.macros("exports/qti"), templates.macros("exports/wording"), entry.item
    title = f"{entry.label} {item.column}".strip()[:_LONGEST_TITLE]
    head = (ident, title, plain_number(as_decimal(item.points)), quiz.solutions[item.part_index])
    prompt = f"{inline(entry.label)} {entry.prompt}".strip()
    if item.test:
        choices = [
            (wording["choice"](reject).strip(), reject == item.test.reject) for reject in (True, False)
        ]
        return template["choice"](*head, prompt, choices)
    power = _power_needed(item)
    low, high = (plain_number(_as_entered(end.scaleb(power))) for end in accepted_range(item))
    rescaling = wording["rescaling"](power).strip() if power else ""
    # Any value that Canvas can match earns full marks, so the mistakes are listed in the feedback.
    hints = [
        wording["hint"](plain_number(Decimal(each.shown).scaleb(power)), inline(each.feedback)).strip()
        for each in item.mistakes
    ]
    return template["number"](*head, prompt, rescaling, low, high, hints)


def _power_needed(item: Item) -> int:
    """The power of ten that brings the digits to be marked within the places that Canvas keeps."""
    places = max(-int(end.normalize().as_tuple().exponent) for end in accepted_range(item))
    return max(places - _PLACES_KEPT, 0)


def _as_entered(end: Decimal) -> Decimal:
    """An entry at the end of the range must still be in it once Canvas has rounded it."""
    is_long = int(end.as_tuple().exponent) < -_PLACES_KEPT
    return end.quantize(Decimal(1).scaleb(-_PLACES_KEPT), ROUND_HALF_UP) if is_long else end
