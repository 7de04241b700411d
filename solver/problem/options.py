"""The options of an ask. Set for the whole problem, they are every ask's defaults."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from solver.algebra.figures import Figure, exactly
from solver.algebra.numbers import Rational, power_of_ten
from solver.algebra.numerals import PLAIN
from solver.formulas.catalogue import OPTIONS
from solver.formulas.rescaling import NEW_UNITS
from solver.limits import MAX_ASKS
from solver.problem.percentages import read_amount
from solver.problem.points import point_of, rows_of
from solver.problem.settings import Settings
from solver.problem.variables import Sample

ALTERNATIVES = ("two-sided", "less", "greater")
METHODS = ("both", "critical_value", "p_value")
LINES = ("fitted", "stated")
OPTION_KEYS = (
    "level",
    "alpha",
    "alternative",
    "method",
    "route",
    "line",
    "points",
    "point",
    *OPTIONS,
    *NEW_UNITS,
)
NEUTRAL = {
    name: exactly(Rational(each.neutral)) for name, each in OPTIONS.items() if each.neutral is not None
}
_SINGLE_NUMBERS = tuple(name for name in OPTIONS if name not in ("at", "without"))
_SMALLEST_TAIL = power_of_ten(-12)


class Options(Struct, frozen=True):
    numbers: Mapping[str, Figure] = field(default_factory=NEUTRAL.copy)
    """The options that formulas take as operands."""
    further_at: tuple[Figure, ...] = ()
    """The values of `at` after the first."""
    without: tuple[int, ...] = ()
    level: Figure = exactly(Rational(95, 100))
    alpha: Figure = exactly(Rational(5, 100))
    alternative: str = "two-sided"
    method: str = "both"
    route: tuple[str, ...] = ()
    line: str = ""
    """Which of `LINES` to work from; empty for the one that the exercise seems to mean."""
    points: Figure | None = None
    new_x_unit: str = ""
    new_y_unit: str = ""

    @property
    def at(self) -> Figure | None:
        return self.numbers.get("at")

    @property
    def null(self) -> Figure:
        return self.numbers["null"]

    def get(self, key: str) -> Any:
        return self.numbers.get(key) if key in OPTIONS and key != "without" else getattr(self, key)

    def changed(self, changes: Mapping[str, Any]) -> "Options":
        numbers = {key: value for key, value in changes.items() if key in OPTIONS and key != "without"}
        others = {key: value for key, value in changes.items() if key not in numbers}
        return replace(self, numbers={**self.numbers, **numbers}, **others)


def read_options(table: Settings, defaults: Options, sample: Sample) -> Options:
    if table.entries.keys().isdisjoint(OPTION_KEYS):
        return defaults
    changes: dict[str, Any] = {
        **{name: _number(table, name, sample) for name in _SINGLE_NUMBERS if name in table},
        "level": _probability(table, "level", example="0.95 for 95%"),
        "alpha": _probability(table, "alpha", example="0.05 for 5%"),
        "alternative": table.choice("alternative", ALTERNATIVES),
        "method": table.choice("method", METHODS),
        "route": table.texts("route"),
        "line": table.choice("line", LINES),
        "points": table.figure("points"),
        "without": table.read("without", lambda _: rows_of(table.list("without"), sample)),
        **{key: table.text(key) for key in NEW_UNITS},
    }
    if changes["points"] and changes["points"].value < 0:
        raise table.error("points", "this must be 0 or more.")
    return defaults.changed({key: value for key, value in changes.items() if value} | _places(table, sample))


def _places(table: Settings, sample: Sample) -> dict[str, Any]:
    """Where on the line an ask is: at one x, at several, or at one of the points."""
    if "point" in table:
        if "at" in table or "observed" in table:
            raise table.error("point", "give point, or at and observed, not both.")
        with table.blaming("point"):
            at, observed = point_of(table.entries["point"], sample)
        return {"at": at, "observed": observed, "further_at": ()}
    if len(table.list("at")) > MAX_ASKS:
        raise table.error("at", f"there may be at most {MAX_ASKS} values.")
    with table.blaming("at"):
        values = [read_amount(each, OPTIONS["at"].unit_of, sample) for each in table.list("at")]
    return {"at": values[0], "further_at": tuple(values[1:])} if values else {}


def _number(table: Settings, key: str, sample: Sample) -> Figure | None:
    figure = table.read(key, lambda typed: read_amount(typed, OPTIONS[key].unit_of, sample))
    if figure and OPTIONS[key].neutral == 1 and figure.value == 0:
        raise table.error(key, "this cannot be 0.")
    return figure


def _probability(table: Settings, key: str, example: str) -> Figure | None:
    figure = table.figure(key)
    if figure and not 0 < figure.value < 1:
        raise table.error(key, f"{PLAIN.text(figure)} is not between 0 and 1. Write {example}.")
    if figure and not _SMALLEST_TAIL <= figure.value <= 1 - _SMALLEST_TAIL:
        raise table.error(key, "this must be at least 1e-12 away from both 0 and 1.")
    return figure
