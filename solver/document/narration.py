"""Narrates a worksheet's solution: the opening sections, then each part in its topic's wording."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from solver.document.blocks import Block, Heading
from solver.document.opening_view import OpeningView
from solver.document.part_view import PartView
from solver.document.story import Story
from solver.document.templating import Macro
from solver.errors import ProblemError, blaming
from solver.problem.settings import slug
from solver.working.parts import Part


def narrate(
    story: Story, label: str, after_question: bool = False, with_pictures: bool = False
) -> list[Block]:
    """Its sections are at level 2. `label` starts the names by which they can be referred to."""
    views = [PartView(story, part) for part in story.worksheet.parts]
    opening = story.templates.macros("wording/opening")["after_question" if after_question else "opening"]
    blocks = story.composer.blocks(opening(OpeningView(story)))
    pictures = _pictures(story, views) if with_pictures else [[] for _ in views]
    for part, view, names in zip(story.worksheet.parts, views, pictures, strict=True):
        name = slug(view.label) or str(part.index + 1)
        heading, *body = story.composer.blocks(*_passages(story, part, view))
        blocks += [
            replace(heading, label=f"{label}:{name}") if isinstance(heading, Heading) else heading,
            *body,
        ]
        if names:
            blocks += _illustrated(story, part, view, names, f"{label}-{name}")
    return blocks


def topic_wording(story: Story, part: Part) -> Mapping[str, Macro]:
    """Its `title` and `solution`: the topic's own, or else those for any single answer."""
    is_topic = part.topic.name in story.problem.catalogue.topics
    own = story.templates.macros(f"wording/topics/{part.topic.name}") if is_topic else None
    return own or story.templates.macros("wording/quantity")


def _passages(story: Story, part: Part, view: PartView) -> list[str]:
    wording = topic_wording(story, part)
    frame = story.templates.macros("wording/part")
    heading = frame["heading"](view, len(story.labels) > 1 or bool(part.ask.label), wording["title"](view))
    if part.undefined:
        reason = view.typesetter.prose(part.undefined.reason)
        return [heading, frame["undefined"](view, part.undefined.name, reason)]
    return [heading, wording["solution"](view), view.work_the_rest(), frame["ending"](view)]


def _pictures(story: Story, views: list[PartView]) -> list[list[str]]:
    from solver.document.illustrations import pictures_by_part

    return pictures_by_part(story, views)


def _illustrated(story: Story, part: Part, view: PartView, names: list[str], label: str) -> Iterator[Block]:
    from solver.document.pictures import Illustrator

    illustrator = Illustrator(story, part, view)
    is_chosen = part.ask.figures is not None or story.problem.style.figures is not None
    for name in names:
        try:
            with blaming(part.ask.place or story.problem.source):
                yield illustrator.picture(name, f"{label}-{name}")
        except ProblemError:
            # A picture that only might have helped, such as a line through constant x, is done without.
            if is_chosen:
                raise
