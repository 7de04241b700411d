"""Narrates a worksheet: the opening sections, then each part in its topic's wording."""

from collections.abc import Sequence
from dataclasses import dataclass

from solver.document.blocks import Document
from solver.document.opening_view import OpeningView
from solver.document.part_view import PartView
from solver.document.story import Story
from solver.working.parts import Part
from solver.working.worksheet import Worksheet


@dataclass(frozen=True)
class Narration:
    document: Document
    warnings: Sequence[str]
    views: Sequence[PartView]


def narrate(worksheet: Worksheet) -> Narration:
    story = Story(worksheet)
    views = [PartView(story, part) for part in worksheet.parts]
    passages = [story.templates.macros("wording/opening")["opening"](OpeningView(story))]
    for part, view in zip(worksheet.parts, views, strict=True):
        passages += _part(story, part, view)
    document = Document(worksheet.problem.title, list(story.composer.blocks(*passages)), story.templates)
    return Narration(document, story.warnings, views)


def _part(story: Story, part: Part, view: PartView) -> list[str]:
    is_topic = part.topic.name in story.problem.catalogue.topics
    own_wording = story.templates.macros(f"wording/topics/{part.topic.name}") if is_topic else None
    wording = own_wording or story.templates.macros("wording/quantity")
    frame = story.templates.macros("wording/part")
    has_label = len(story.labels) > 1 or bool(part.ask.label)
    heading = frame["heading"](view, has_label, wording["title"](view), part.ask.options.points)
    if part.undefined:
        reason = view.typesetter.prose(part.undefined.reason)
        return [heading, frame["undefined"](view, part.undefined.name, reason)]
    return [heading, wording["solution"](view), view.work_the_rest(), frame["ending"](view)]
