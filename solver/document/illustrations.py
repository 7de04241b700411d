"""Decides which pictures a solution has, and in which part each stands."""

from collections.abc import Callable, Mapping
from importlib.util import find_spec

from solver.document.part_view import PartView
from solver.document.story import Story
from solver.working.parts import Part

_INTERVALS = ("mean_interval", "prediction_interval")
_ABOUT_RESIDUALS = ("diagnostics", "autocorrelation", "standard_error", "variation", "line")

# The topics beside which each picture belongs, the best first.
_HOMES: Mapping[str, tuple[str, ...]] = {
    "scatter": ("prediction", "line", "coded_line", "correlation"),
    "bands": _INTERVALS[::-1],
    "residuals": _ABOUT_RESIDUALS,
    "normal": _ABOUT_RESIDUALS,
}


def pictures_by_part(story: Story, views: list[PartView]) -> list[list[str]]:
    parts, chosen = story.worksheet.parts, story.problem.style.figures
    if chosen is None and find_spec("matplotlib") is None:
        story.warn('Figures are left out. To have them, run: pip install "worked-solver[figures]"')
        chosen = ()
    wanted = _helpful(story) if chosen is None else chosen
    placed: list[list[str]] = [[] for _ in parts]
    free = [part for part in parts if part.ask.figures is None]
    for name in wanted:
        homes = _homes(name, free, views, is_chosen=chosen is not None)
        if chosen is not None and not homes and "figures" in story.problem.layers[-1]:
            story.warn(f'{story.problem.layers[-1].place("figures")}: no part has a place for "{name}".')
        for part in homes:
            placed[part.index].append(name)
    return [
        names if part.ask.figures is None else list(part.ask.figures)
        for part, names in zip(parts, placed, strict=True)
    ]


def _helpful(story: Story) -> tuple[str, ...]:
    topics = {part.topic.name for part in story.worksheet.parts if not part.undefined}
    has_data = bool(story.problem.sample.size)
    shows_line = has_data and not topics.isdisjoint(("refit", *_HOMES["scatter"]))
    shows_residuals = has_data and "diagnostics" in topics
    return (*["scatter"] * shows_line, *["residuals"] * shows_residuals, "intervals", "test")


def _homes(name: str, parts: list[Part], views: list[PartView], is_chosen: bool) -> list[Part]:
    worked = [part for part in parts if not part.undefined]
    if name == "test":
        # Tests that share a statistic and its limits would draw the same picture.
        tests = [
            part for part in worked if part.decision and part.decision.limit and part.topic.answers[0] != "r"
        ]
        return _first_of_each(
            tests,
            lambda part: (
                part.results[part.topic.answers[0]].figure.shown,
                part.scope.key(("tail", "alternative")),
            ),
        )
    if name == "intervals":
        return [
            part for part in worked if part.topic.name in _INTERVALS and views[part.index].other_interval()
        ]
    refits = [part for part in worked if part.topic.name == "refit" and name == "scatter"]
    homes = [part for topic in _HOMES[name] for part in worked if part.topic.name == topic]
    return refits + (homes[:1] if homes or refits or not is_chosen else parts[-1:])


def _first_of_each(parts: list[Part], key: Callable[[Part], object]) -> list[Part]:
    return list({key(part): part for part in reversed(parts)}.values())
