"""Puts a whole problem together from its settings."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from solver.algebra.figures import Figure
from solver.errors import ProblemError
from solver.formulas.catalogue import MODELS, Catalogue, catalogue_for
from solver.problem.asks import OPTION_KEYS, Ask, Options, read_asks, read_options
from solver.problem.givens import read_givens
from solver.problem.settings import Settings, load_settings
from solver.problem.style import ROUNDING_KEYS, STYLE_KEYS, Style, read_style
from solver.problem.symbols import read_symbol
from solver.problem.variables import DATA_KEYS, Sample, read_sample

_HOUSE_STYLE_KEYS = ("schema", *STYLE_KEYS, "level", "alpha", "method", "points")
_PLAIN_KEYS = ("schema", "title", "model", "style", *DATA_KEYS, *STYLE_KEYS, *OPTION_KEYS)
PROBLEM_KEYS = (*_PLAIN_KEYS, "x", "y", "given", "ask")
_BELONGS_AT_TOP = dict.fromkeys(_PLAIN_KEYS, "It belongs at the top of the file, above every [table].")


@dataclass(frozen=True)
class Problem:
    """An exercise, checked and ready to solve. `solver.load` makes one from a file."""

    title: str
    model: str
    catalogue: Catalogue
    sample: Sample
    givens: Mapping[str, Figure]
    options: Options
    stated_options: frozenset[str]
    asks: tuple[Ask, ...]
    style: Style
    source: str
    files: tuple[Path, ...]
    """The style and data files that it was read from."""


def read_problem(settings: Settings, folder: Path) -> Problem:
    model = settings.choice("model", MODELS) or MODELS[0]
    catalogue = catalogue_for(model)
    elsewhere = dict.fromkeys(catalogue.askable, "It belongs under [given].")
    settings.allow(PROBLEM_KEYS, elsewhere | dict.fromkeys(ROUNDING_KEYS, "It belongs under [rounding]."))
    layers, style_file = style_layers(settings, folder)
    options = Options()
    for layer in layers:
        options = read_options(layer, options)
    asks = read_asks(settings, options, catalogue, _BELONGS_AT_TOP)
    givens = read_givens(settings.table("given"), catalogue, _BELONGS_AT_TOP)
    style = _with_variable_symbols(read_style(layers, catalogue), settings)
    sample = read_sample(settings, folder, _BELONGS_AT_TOP)
    if not (sample.size or givens):
        raise settings.error("", "there is nothing to work from. Give values for x and y, or some givens.")
    return Problem(
        settings.text("title"),
        model,
        catalogue,
        sample,
        givens,
        options,
        frozenset(key for key in OPTION_KEYS if key in settings),
        asks,
        style,
        settings.source,
        tuple(file for file in (style_file, sample.file) if file),
    )


def style_layers(settings: Settings, folder: Path) -> tuple[list[Settings], Path | None]:
    """The house style, if there is one, then the settings that override it; and the style's file."""
    if "style" not in settings:
        return [settings], None
    if not isinstance(settings.entries["style"], str | Path):
        raise settings.error("style", "this must be a file's name, in quotes.")
    file = folder / settings.entries["style"]
    return [load_settings(file).allow(_HOUSE_STYLE_KEYS), settings], file


def _with_variable_symbols(style: Style, settings: Settings) -> Style:
    symbols = {name: symbol for name in "xy" if (symbol := settings.table(name).read("symbol", read_symbol))}
    notation = style.notation.with_symbols(symbols)
    with settings.blaming("symbol"):
        if notation.symbols["x"] == notation.symbols["y"]:
            raise ProblemError("x and y need different symbols.")
    return replace(style, notation=notation)
