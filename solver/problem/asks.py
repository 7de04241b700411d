"""What a problem asks for, and the options of each ask."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from solver.algebra.figures import Figure, exactly
from solver.algebra.numbers import Rational, power_of_ten
from solver.algebra.numerals import PLAIN
from solver.formulas.catalogue import Catalogue
from solver.limits import MAX_ASKS
from solver.problem.settings import Settings

ALTERNATIVES = ("two-sided", "less", "greater")
METHODS = ("both", "critical_value", "p_value")
OPTION_KEYS = ("at", "level", "alpha", "null", "alternative", "method", "route", "points")
_ASK_KEYS = ("find", "label", *OPTION_KEYS)
_SMALLEST_TAIL = power_of_ten(-12)


@dataclass(frozen=True)
class Options:
    at: Figure | None = None
    level: Figure = exactly(Rational(95, 100))
    alpha: Figure = exactly(Rational(5, 100))
    null: Figure = exactly(Rational(0))
    alternative: str = "two-sided"
    method: str = "both"
    route: tuple[str, ...] = ()
    points: Figure | None = None


@dataclass(frozen=True)
class Ask:
    find: str
    options: Options
    label: str = ""
    place: str = ""
    """Where it was written, for messages."""
    own_options: frozenset[str] = frozenset()
    """The options set on the ask itself, rather than for the whole problem."""


def read_options(table: Settings, defaults: Options) -> Options:
    read = {
        "at": table.figure("at"),
        "level": _probability(table, "level", example="0.95 for 95%"),
        "alpha": _probability(table, "alpha", example="0.05 for 5%"),
        "null": table.figure("null"),
        "alternative": table.choice("alternative", ALTERNATIVES),
        "method": table.choice("method", METHODS),
        "route": table.texts("route") or None,
        "points": table.figure("points"),
    }
    options = replace(defaults, **{key: value for key, value in read.items() if value})  # type: ignore[arg-type]
    if options.points and options.points.value < 0:
        raise table.error("points", "this must be 0 or more.")
    return options


def _probability(table: Settings, key: str, example: str) -> Figure | None:
    figure = table.figure(key)
    if figure and not 0 < figure.value < 1:
        raise table.error(key, f"{PLAIN.text(figure)} is not between 0 and 1. Write {example}.")
    if figure and not _SMALLEST_TAIL <= figure.value <= 1 - _SMALLEST_TAIL:
        raise table.error(key, "this must be at least 1e-12 away from both 0 and 1.")
    return figure


def read_asks(
    settings: Settings, defaults: Options, catalogue: Catalogue, misplaced: Mapping[str, str]
) -> tuple[Ask, ...]:
    tables = settings.tables("ask", short_for="find")
    if len(tables) > MAX_ASKS:
        raise settings.error("ask", f"a problem may have at most {MAX_ASKS} asks.")
    asks: list[Ask] = []
    for table in tables:
        find = table.allow(_ASK_KEYS, misplaced).choice("find", (*catalogue.topics, *catalogue.askable))
        if find is None:
            raise table.error("", 'say what to find, as in find = "line".')
        label = table.text("label")
        if label and any(label == ask.label for ask in asks):
            raise table.error("label", f'"{label}" is already the label of another ask.')
        asks.append(Ask(find, read_options(table, defaults), label, table.place(), frozenset(table)))
    return tuple(asks)
