"""Gathers the subjects' declarations into the catalogue for one model."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from solver.formulas import correlation, intervals, line, significance, summaries, variation
from solver.formulas.declarations import Formula, Obstacle, Quantity, Role, Topic

# In teaching order, which is also the order of independent steps in a solution.
_SUBJECTS = (summaries, line, correlation, variation, intervals, significance)

MODELS = ("line",)
"""The first is the default."""

STANDARD_ANALYSIS = (
    "line",
    "prediction",
    "standard_error",
    "mean_interval",
    "prediction_interval",
    "correlation",
    "determination",
    "correlation_test",
    "slope_test",
    "slope_interval",
    "f_test",
)


@dataclass(frozen=True, eq=False)
class Catalogue:
    quantities: Mapping[str, Quantity]
    formulas: tuple[Formula, ...]
    topics: Mapping[str, Topic]
    obstacles: Mapping[str, Obstacle]

    @cached_property
    def formulas_for(self) -> Mapping[str, tuple[Formula, ...]]:
        return {
            name: tuple(each for each in self.formulas if each.target == name) for name in self.quantities
        }

    @cached_property
    def formulas_using(self) -> Mapping[str, list[tuple[int, Formula]]]:
        """Each formula comes with its position, which breaks ties between routes."""
        users: dict[str, list[tuple[int, Formula]]] = {}
        for position, formula in enumerate(self.formulas):
            for name in formula.inputs:
                users.setdefault(name, []).append((position, formula))
        return users

    @cached_property
    def askable(self) -> tuple[str, ...]:
        """The quantities that can be asked for, and so given."""
        return tuple(
            name for name, quantity in self.quantities.items() if quantity.role in (Role.RESULT, Role.SUMMARY)
        )

    def topic(self, find: str) -> Topic:
        """A single quantity is a topic with one answer."""
        return self.topics.get(find) or Topic(find, (find,))

    def routes(self, name: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(formula.route for formula in self.formulas_for[name]))


def _declared(kind: str) -> list[Any]:
    return [entry for subject in _SUBJECTS for entry in getattr(subject, kind, ())]


@cache
def catalogue_for(model: str) -> Catalogue:
    return Catalogue(
        quantities={quantity.name: quantity for quantity in _declared("QUANTITIES")},
        formulas=tuple(formula for formula in _declared("FORMULAS") if model in formula.models),
        topics={topic.name: topic for topic in _declared("TOPICS") if model in topic.models},
        obstacles={obstacle.name: obstacle for obstacle in _declared("OBSTACLES")},
    )
