"""Reads exported files, and marks entries, by the rules that Moodle and Canvas follow."""

import html
import io
import re
import zipfile
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from xml.etree import ElementTree

_GAP = re.compile(r"\{(\d*):(NUMERICAL|NM|MULTICHOICE|MC|SHORTANSWER|SA):(.*?)(?<!\\)\}", re.DOTALL)
_ALTERNATIVE = re.compile(r"(=|%-?[\d.]+%)?([^#]*)(?:#(.*))?", re.DOTALL)
_NUMBER = re.compile(r"-?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")


@dataclass
class Gap:
    weight: int
    kind: str
    alternatives: list

    def mark(self, entry):
        """The share of the weight, and the feedback, of the first alternative that matches."""
        for share, answer, feedback in self.alternatives:
            if self.kind == "NUMERICAL":
                value, tolerance = map(float, answer.split(":"))
                matches = abs(float(entry) - value) <= tolerance + 1e-14 * max(abs(value), tolerance)
            else:
                matches = entry == answer
            if matches:
                return share, feedback
        return 0, ""


@dataclass
class Cloze:
    name: str
    text: str
    gaps: list
    solution: str


def read_gaps(text):
    gaps = []
    for weight, kind, body in _GAP.findall(text):
        alternatives = []
        for each in body.split("~"):
            credit, answer, feedback = _ALTERNATIVE.fullmatch(each).groups("")
            share = 1 if credit == "=" else float(credit.strip("%") or 0) / 100
            assert kind != "NUMERICAL" or all(map(_NUMBER.fullmatch, answer.split(":")))
            alternatives.append((share, html.unescape(answer), html.unescape(feedback)))
        assert any(share == 1 for share, _, _ in alternatives)
        gaps.append(Gap(int(weight or 1), kind, alternatives))
    return gaps


def import_moodle(content):
    category, *questions = ElementTree.fromstring(content)
    assert category.get("type") == "category" and {each.get("type") for each in questions} == {"cloze"}
    return category.findtext("category/text"), [
        Cloze(
            each.findtext("name/text"),
            _GAP.sub("", text),
            read_gaps(text),
            each.findtext("generalfeedback/text"),
        )
        for each in questions
        if (text := each.findtext("questiontext/text"))
    ]


class CanvasItem:
    def __init__(self, element):
        fields = {field[0].text: field[1].text for field in element.iterfind(".//{*}qtimetadatafield")}
        self.kind, self.points = fields["question_type"], float(fields["points_possible"])
        self.text = element.findtext("{*}presentation/{*}material/{*}mattext")
        self.feedback = {
            each.get("ident"): each.findtext(".//{*}mattext") for each in element.iterfind("{*}itemfeedback")
        }
        assert {each.get("linkrefid") for each in element.iterfind(".//{*}displayfeedback")} == set(
            self.feedback
        )
        self._choices = {
            each.findtext(".//{*}mattext"): each.get("ident")
            for each in element.iterfind(".//{*}response_label")
        }
        # Whatever its score, any condition on the response becomes a fully right answer.
        self._conditions = [
            each for each in element.iterfind(".//{*}conditionvar") if each.find("{*}other") is None
        ]

    def is_right(self, entry):
        if self.kind == "multiple_choice_question":
            return any(each.findtext("{*}varequal") == self._choices[entry] for each in self._conditions)
        kept = Decimal(entry).quantize(Decimal("0.0001"), ROUND_HALF_UP)
        return any(
            Decimal(each.findtext("{*}vargte")) <= kept <= Decimal(each.findtext("{*}varlte"))
            for each in self._conditions
        )


def import_canvas(content):
    """The items of each quiz, by its title."""
    archive, quizzes = zipfile.ZipFile(io.BytesIO(content)), {}
    resources = {
        each.get("identifier"): each
        for each in ElementTree.fromstring(archive.read("imsmanifest.xml")).iterfind(".//{*}resource")
    }
    for ident, resource in resources.items():
        if resource.get("type") == "imsqti_xmlv1p2":
            settings = resources[resource.find("{*}dependency").get("identifierref")]
            test, meta = (
                ElementTree.fromstring(archive.read(each.find("{*}file").get("href")))
                for each in (resource, settings)
            )
            assert test[0].get("ident") == meta.get("identifier") == ident
            items = [CanvasItem(each) for each in test.iterfind(".//{*}item")]
            assert abs(sum(each.points for each in items) - float(meta.findtext("{*}points_possible"))) < 1e-5
            quizzes[meta.findtext("{*}title")] = items
    return quizzes
