"""Fits LaTeX to the subset that matplotlib's mathtext can set, or else to readable text."""

import re
from functools import lru_cache

from matplotlib.mathtext import get_unicode_index
from matplotlib.path import Path
from matplotlib.textpath import TextPath, text_to_path

from solver.plots.fonts import COMPUTER_MODERN, STIX, characters_of, font

_COMMAND = re.compile(r"\\(?:[A-Za-z]+|.)")
# mathtext would space this sign as a subtraction.
_SIGN_AFTER_RELATION = re.compile(r"(\\(?:approx|leq?|geq?|neq?)|\\[ ,;])\s*([-+]|\\pm\b)")
_SYNONYMS = {
    r"\le": r"\leq",
    r"\ge": r"\geq",
    r"\lvert": "|",
    r"\rvert": "|",
    r"\tfrac": r"\frac",
    r"\textrm": r"\text",
    r"\textit": r"\mathit",
    r"\textbf": r"\mathbf",
    r"\allowbreak": "",
}
_WITHOUT_WORDS = frozenset("left right text mathrm mathit mathbf operatorname displaystyle".split())


@lru_cache(maxsize=1024)
def as_mathtext(latex: str, size: float) -> str | None:
    """None if mathtext cannot set it."""
    if not set(latex) <= characters_of(STIX) or "$" in _COMMAND.sub("", latex):
        return None
    latex = _SIGN_AFTER_RELATION.sub(r"\1{\2}", latex)
    source = f"${_COMMAND.sub(lambda found: _SYNONYMS.get(found[0], found[0]), latex)}$"
    try:
        # Trying it at its real size lets the measuring that follows reuse this parse.
        text_to_path.get_text_width_height_descent(source, font(COMPUTER_MODERN, size), ismath=True)
    except (ValueError, RecursionError):
        return None
    return source


@lru_cache(maxsize=1024)
def outline(mathtext: str, size: float) -> Path:
    """As text, a formula would be parsed twice more, and parsing is most of a figure's time."""
    return TextPath((0, 0), mathtext, size, font(COMPUTER_MODERN, size))


def as_readable_text(latex: str) -> str:
    slashed = re.sub(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", r"(\1)/(\2)", latex)
    bracketed = re.sub(r"(?<=[_^])\{([^{}]{2,})\}", r"(\1)", slashed)
    return re.sub(rf"{_COMMAND.pattern}|[{{}}]", lambda found: _readable(found[0]), bracketed)


def _readable(token: str) -> str:
    name = token[1:]
    if not name or name in _WITHOUT_WORDS:
        return ""
    if not name.isalpha():
        return " " if name in ",;:!\\" else name
    try:
        return chr(get_unicode_index(_SYNONYMS.get(token) or token))
    except ValueError:
        return f"{name} "
