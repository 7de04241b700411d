"""A book's notation: its symbols, its terms and the routes that it prefers."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache, cached_property
from importlib.resources import files

from msgspec import Struct, field
from msgspec.structs import replace

from solver.algebra.printer import TIMES_SIGNS
from solver.formulas.catalogue import routes_in_any_model
from solver.problem.settings import Settings, chosen
from solver.problem.symbols import PLACEHOLDER, filled_in, read_symbol

DEFAULT_NOTATION = "business"
NOTATION_KEYS = (
    "symbols",
    "terms",
    "routes",
    "written_out",
    "second_routes",
    "restated",
    "times",
    "rough_line",
    "correlation_first",
)
_PRESETS = files("solver.templates") / "notations"
_COMMON = "common"

RouteLists = Mapping[str, tuple[str, ...]]


class Preferences(Struct, frozen=True, cache_hash=True):
    """All that the planner needs from a notation, in a form that can key its cache."""

    routes: tuple[tuple[str, tuple[str, ...]], ...] = ()
    written_out: tuple[tuple[str, tuple[str, ...]], ...] = ()


class Notation(Struct, frozen=True, dict=True):
    description: str = ""
    symbol_patterns: Mapping[str, str] = field(default_factory=dict)
    terms: Mapping[str, str] = field(default_factory=dict)
    routes: RouteLists = field(default_factory=dict)
    written_out: RouteLists = field(default_factory=dict)
    second_routes: RouteLists = field(default_factory=dict)
    restated: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    times: str = "cross"
    rough_line: bool = False
    correlation_first: bool = False

    @cached_property
    def symbols(self) -> Mapping[str, str]:
        return filled_in(self.symbol_patterns)

    @cached_property
    def preferences(self) -> Preferences:
        return Preferences(tuple(self.routes.items()), tuple(self.written_out.items()))

    @cached_property
    def restated_symbols(self) -> Mapping[str, Mapping[str, str]]:
        return {key: filled_in({**self.symbol_patterns, **symbols}) for key, symbols in self.restated.items()}

    def plain_term(self, name: str) -> str:
        """For a place that has no maths."""

        def plain(found: re.Match[str]) -> str:
            return re.sub(r"[\\{}]", "", self.symbols.get(found[1], found[0]))

        return PLACEHOLDER.sub(plain, self.terms.get(name, name))

    def with_symbols(self, symbols: Mapping[str, str]) -> "Notation":
        return replace(self, symbol_patterns={**self.symbol_patterns, **symbols}) if symbols else self


@cache
def preset_names() -> tuple[str, ...]:
    names = sorted(entry.name.removesuffix(".toml") for entry in _PRESETS.iterdir())
    return tuple(
        sorted((name for name in names if name != _COMMON), key=lambda name: name != DEFAULT_NOTATION)
    )


@cache
def preset(name: str) -> Notation:
    base = Notation() if name == _COMMON else preset(_COMMON)
    entries = tomllib.loads((_PRESETS / f"{name}.toml").read_text(encoding="utf-8"))
    return _merged(base, entries)


def overridden(base: Notation, layer: Settings) -> Notation:
    """The notation with an author's changes, each of them checked."""
    if layer.entries.keys().isdisjoint(NOTATION_KEYS):
        return base
    restated = layer.table("restated")
    terms = layer.table("terms").allow(base.terms)
    notation = _merged(
        base,
        {
            "symbols": _read_symbols(layer.table("symbols"), base),
            "terms": {name: terms.text(name) or base.terms[name] for name in terms},
            **{key: _read_routes(layer.table(key)) for key in ("routes", "written_out", "second_routes")},
            "restated": {key: _read_symbols(restated.table(key), base) for key in restated},
            "times": layer.choice("times", TIMES_SIGNS),
            "rough_line": layer.flag("rough_line"),
            "correlation_first": layer.flag("correlation_first"),
        },
    )
    with layer.blaming("[symbols]"):
        _ = notation.symbols, notation.restated_symbols
    return notation


def _merged(base: Notation, changes: Mapping[str, object]) -> Notation:
    fields: dict[str, object] = {}
    for key, change in changes.items():
        name = "symbol_patterns" if key == "symbols" else key
        if isinstance(change, Mapping):
            frozen = {
                each: tuple(value) if isinstance(value, list) else value for each, value in change.items()
            }
            fields[name] = {**getattr(base, name), **frozen}
        elif change is not None:
            fields[name] = change
    return replace(base, **fields)


def _read_symbols(table: Settings, base: Notation) -> dict[str, str | None]:
    return {name: table.read(name, read_symbol) for name in table.allow(base.symbol_patterns)}


def _read_routes(table: Settings) -> RouteLists:
    routes = {}
    for key in table:
        wanted = table.texts(key)
        with table.blaming(key):
            *_, name = [chosen(part, routes_in_any_model()) for part in key.split(".")]
            routes[key] = tuple(chosen(route, routes_in_any_model()[name]) for route in wanted)
    return routes
