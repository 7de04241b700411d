"""A variant as a course site needs it: its question, the answers to enter, and its solution."""

from collections.abc import Sequence
from decimal import Decimal

from msgspec import Struct

from solver.assessment.schemes.scheme import Item
from solver.document.blocks import Block, Heading
from solver.document.editions import demoted, edition_blocks
from solver.document.story import Story
from solver.document.templating import Templates
from solver.errors import ProblemError
from solver.exports.lms_html import as_html, inline
from solver.variants.making import Variant

_DIGITS_OF_A_FLOAT = 15


class Entry(Struct, frozen=True):
    """One thing for a student to enter."""

    item: Item
    label: str
    """Its part's, as in "(a)"; empty where there is only one part."""
    prompt: str


class Quiz(Struct, frozen=True):
    """Its texts are HTML, but for the title."""

    title: str
    question: str
    entries: Sequence[Entry]
    solutions: Sequence[str]
    """Of each part. The first has the opening too."""


def quiz_of(variant: Variant, templates: Templates) -> Quiz:
    story, wording = Story(variant.worksheet, templates), templates.macros("exports/wording")
    problem, items = story.problem, [item for item in variant.scheme.items if item.points]
    if not items:
        raise ProblemError(f"{problem.source or 'The problem'} has no answer with points to export.")
    question = [
        *edition_blocks(story, "questions", "", False, variant.scheme.rule),
        *story.composer.blocks(wording["instructions"]()),
    ]
    has_labels = len(story.labels) > 1
    return Quiz(
        problem.title or problem.name,
        as_html(question, templates),
        [Entry(item, f"({item.label})" * has_labels, _prompt(item, story)) for item in items],
        [
            as_html(demoted(blocks, 2), templates)
            for blocks in _by_part(edition_blocks(story, "solution", "part", False))
        ],
    )


def _prompt(item: Item, story: Story) -> str:
    wording, typesetter = story.templates.macros("exports/wording"), story.typesetter
    if item.test:
        return inline(story.composer.line(wording["decision"]()))
    symbol, x = typesetter.symbols[item.quantity], typesetter.symbols["raw_x"]
    return inline(story.composer.line(wording["number"](typesetter.term(item.quantity), symbol, x, item.at)))


def _by_part(blocks: list[Block]) -> list[list[Block]]:
    starts = [
        index
        for index, each in enumerate(blocks)
        if isinstance(each, Heading) and each.label.startswith("part:")
    ]
    return [blocks[start:end] for start, end in zip([0, *starts[1:]], [*starts[1:], None], strict=True)]


def accepted_range(item: Item) -> tuple[Decimal, Decimal]:
    return as_decimal(item.low), as_decimal(item.high)


def as_decimal(value: float) -> Decimal:
    return Decimal(f"{value:.{_DIGITS_OF_A_FLOAT}g}")


def plain_number(number: Decimal) -> str:
    """With an ASCII minus, a point and no grouping, which is all that either importer reads rightly."""
    return f"{(number + 0).normalize():{'f' if -20 < number.adjusted() < 20 else 'e'}}"
