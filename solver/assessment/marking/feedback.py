"""A mark, with the sentences that a student reads beside it."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from solver.assessment.marking.coarse_rounding import ROUNDED_GIVEN, Account
from solver.assessment.marking.verdicts import Mark, Verdict
from solver.assessment.schemes.scheme import Item, Mistake


@cache
def _sentences() -> Mapping[str, str]:
    text = files("solver.templates").joinpath("assessment/feedback.toml").read_text(encoding="utf-8")
    return tomllib.loads(text)


def mark_for(item: Item, cell: str, verdict: Verdict, sentence: str = "", detail: str = "") -> Mark:
    share = {"correct": 1, "rounding": item.rounding, "follow_through": item.follow_through}.get(verdict, 0)
    sentences = [
        each for each in (sentence, "decision" if item.test else "answer") if each and verdict != "correct"
    ]
    feedback = " ".join(_sentences()[each] for each in sentences).format(expected=item.shown, detail=detail)
    return Mark(verdict, item.points * share, item.points, cell, item.shown, feedback)


def followed_through(item: Item, cell: str, sources: str) -> Mark:
    sentence = "follow_through" if item.follow_through else "follow_through_refused"
    return mark_for(item, cell, "follow_through", sentence, sources)


def rounded_coarsely(item: Item, cell: str, account: Account, is_far: bool) -> Mark:
    mark = mark_for(item, cell, "rounding", account.sentence, account.detail)
    # The question itself supplied a rounded given, so its effect is not the student's fault.
    if not (is_far and mark.points) or account.sentence == ROUNDED_GIVEN:
        return mark
    return mark._replace(points=mark.points / 2, feedback=f"{mark.feedback} {_sentences()['far_off']}")


def mistaken(item: Item, cell: str, mistake: Mistake) -> Mark:
    mark = mark_for(item, cell, "mistake")
    return mark._replace(
        feedback=f"{mistake.feedback} {mark.feedback}", mistake=mistake.name, mistake_title=mistake.title
    )
