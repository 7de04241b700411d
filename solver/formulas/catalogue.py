"""Gathers the subjects' declarations into the catalogue for one model."""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from types import ModuleType
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from solver.formulas import (
    correlation,
    intervals,
    line,
    origin,
    refit,
    rescaling,
    residuals,
    rho,
    significance,
    spearman,
    summaries,
    transformations,
    using_the_line,
    variation,
)
from solver.formulas.declarations import EVERY_MODEL, Formula, Obstacle, Option, Quantity, Role, Topic

# In teaching order, which is also the order of independent steps in a solution.
_SUBJECTS = (
    summaries,
    line,
    correlation,
    variation,
    intervals,
    significance,
    origin,
    residuals,
    using_the_line,
    refit,
    rescaling,
    rho,
    spearman,
)

MODELS = EVERY_MODEL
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


def _declared(kind: str, subjects: Iterable[ModuleType] = _SUBJECTS) -> list[Any]:
    return [entry for subject in subjects for entry in getattr(subject, kind, ())]


OPTIONS: Mapping[str, Option] = {option.name: option for option in _declared("OPTIONS")}


class Catalogue(Struct, frozen=True, eq=False, dict=True):
    model: str
    quantities: Mapping[str, Quantity]
    formulas: tuple[Formula, ...]
    topics: Mapping[str, Topic]
    obstacles: Mapping[str, Obstacle]

    @cached_property
    def formulas_for(self) -> Mapping[str, list[Formula]]:
        formulas: dict[str, list[Formula]] = {name: [] for name in self.quantities}
        for formula in self.formulas:
            formulas[formula.target].append(formula)
        return formulas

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
        shown = (Role.RESULT, Role.SUMMARY)
        return tuple(name for name, quantity in self.quantities.items() if quantity.role in shown)

    @cached_property
    def findable(self) -> Mapping[str, None]:
        return dict.fromkeys((*self.topics, *self.askable))

    @cached_property
    def data_names(self) -> tuple[str, ...]:
        return transformations.data_names(self.model)

    def topic(self, find: str) -> Topic:
        """A single quantity is a topic with one answer."""
        return self.topics.get(find) or Topic(find, (find,))

    def options_of(self, topic: Topic) -> set[str]:
        return {option for name in topic.answers for option in self.quantities[name].options}

    def routes(self, name: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(formula.route for formula in self.formulas_for[name]))


@cache
def catalogue_for(model: str) -> Catalogue:
    def in_model(kind: str, subjects: Iterable[ModuleType] = _SUBJECTS) -> list[Any]:
        return [entry for entry in _declared(kind, subjects) if model in entry.models]

    renamed = transformations.names_on_the_line(model)
    formulas = [each.renamed(renamed) if renamed else each for each in in_model("FORMULAS")]
    formulas += in_model("FORMULAS", [transformations])
    quantities = {each.name: each for each in _declared("QUANTITIES", (*_SUBJECTS, transformations))}
    names = _reachable(formulas, {*transformations.data_names(model), "n", "tail", "alpha", *OPTIONS})
    obstacles = {each.name: each for each in in_model("OBSTACLES")}

    def among(wanted: tuple[str, ...], present: Iterable[str]) -> tuple[str, ...]:
        return tuple(name for name in wanted if name in present)

    return Catalogue(
        model,
        {
            name: replace(each, blocked_by=among(each.blocked_by, obstacles))
            for name, each in quantities.items()
            if name in names
        },
        tuple(each for each in formulas if names.issuperset((each.target, *each.inputs))),
        {
            each.name: replace(each, first=among(each.first, names), then=among(each.then, names))
            for each in in_model("TOPICS")
        },
        obstacles,
    )


def _reachable(formulas: list[Formula], names: set[str]) -> set[str]:
    """A model has the quantities that its formulas can reach from raw data."""
    while found := {
        each.target for each in formulas if each.target not in names and names.issuperset(each.inputs)
    }:
        names |= found
    return names


@cache
def routes_in_any_model() -> Mapping[str, Mapping[str, None]]:
    """Every quantity with its routes. A house style serves problems of all models, so it may name any."""
    subjects = (*_SUBJECTS, transformations)
    routes: dict[str, dict[str, None]] = {each.name: {} for each in _declared("QUANTITIES", subjects)}
    for formula in _declared("FORMULAS", subjects):
        routes[formula.target][formula.route] = None
    return routes
