"""Chooses a font for each character, from those that ship with matplotlib, so every machine agrees."""

import string
import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import groupby
from pathlib import Path

import matplotlib
from matplotlib.font_manager import FontProperties
from matplotlib.ft2font import FT2Font

COMPUTER_MODERN = "cmr10"
STIX = "STIXGeneral"
_FALLBACKS = (STIX, "DejaVuSerif", "DejaVuSans")
# The font has TeX's encoding, so elsewhere it claims glyphs that are wrong: its "<" is "¡".
_TRUE_IN_COMPUTER_MODERN = frozenset(string.ascii_letters + string.digits + " !#$%&'()*+,-./:;=?@[]")
_MISSING_GLYPH = "□"


def _file(face: str) -> Path:
    return Path(matplotlib.get_data_path(), "fonts", "ttf", f"{face}.ttf")


@cache
def characters_of(face: str) -> frozenset[str]:
    if face == COMPUTER_MODERN:
        return _TRUE_IN_COMPUTER_MODERN
    return frozenset(map(chr, FT2Font(str(_file(face))).get_charmap()))


@cache
def font(face: str, size: float) -> FontProperties:
    return FontProperties(fname=_file(face), size=size, math_fontfamily="cm")


def printable(text: str) -> str:
    """With accents joined to their letters, and without control characters."""
    composed = unicodedata.normalize("NFC", text)
    return "".join(each for each in composed if each.isspace() or unicodedata.category(each) != "Cc")


def main_face(texts: Iterable[str]) -> str:
    """Computer Modern has no "é", and one borrowed letter in a word shows, so then all words change font."""
    borrowed = set(printable("".join(texts))) - _TRUE_IN_COMPUTER_MODERN
    has_other_letters = any(unicodedata.name(each, "").startswith(("LATIN", "CYRILLIC")) for each in borrowed)
    return STIX if has_other_letters else COMPUTER_MODERN


def is_missing(character: str) -> bool:
    return not character.isspace() and not any(character in characters_of(face) for face in _FALLBACKS)


def by_face(text: str, preferred: str) -> list[tuple[str, str]]:
    """The text in stretches, each with a font that can print it."""
    shown = "".join(_MISSING_GLYPH if is_missing(each) else each for each in text)
    faces: list[str] = []
    for character in shown:
        # A space keeps the font before it, so that right-to-left words stay in one stretch, in order.
        first_choice = faces[-1] if faces and character == " " else preferred
        able = (face for face in (first_choice, *_FALLBACKS) if character in characters_of(face))
        faces.append(next(able, STIX))
    stretches = groupby(zip(faces, shown, strict=True), key=lambda pair: pair[0])
    return [(face, "".join(character for _, character in pairs)) for face, pairs in stretches]
