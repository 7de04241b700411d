"""Chooses the PDF's fonts, and finds the characters that none of them has."""

from collections.abc import Iterable, Sequence
from functools import cache
from types import ModuleType
from typing import Any, NamedTuple

from solver.extras import require
from solver.writers.typst_maths import quoted

FAMILIES = ("New Computer Modern", "Libertinus Serif", "New Computer Modern Math", "DejaVu Sans Mono")
"""These come inside Typst, so they are the same on every machine."""


class Choice(NamedTuple):
    fonts: Any
    borrowed: Sequence[str]
    """Characters that only a font of this machine has."""
    unprintable: Sequence[str]

    @property
    def warnings(self) -> list[str]:
        borrowed = f"The PDF's own fonts lack {' '.join(self.borrowed)}, so it uses a font from this machine."
        unprintable = (
            f"No font on this machine has {' '.join(self.unprintable)}, so the PDF shows code points. "
            "Install a font that has these characters."
        )
        return [borrowed] * bool(self.borrowed) + [unprintable] * bool(self.unprintable)


def typst() -> ModuleType:
    return require("typst", "pdf", "PDF output")


def fonts_for(characters: Iterable[str]) -> Choice:
    lacking = _lacking(sorted(each for each in set(characters) if not each.isascii()), from_machine=False)
    unprintable = _lacking(lacking, from_machine=True)
    borrowed = [each for each in lacking if each not in unprintable]
    return Choice(_fonts(bool(borrowed)), borrowed, unprintable)


@cache
def _fonts(from_machine: bool) -> Any:
    return typst().Fonts(include_system_fonts=from_machine)


def _lacking(characters: list[str], from_machine: bool) -> list[str]:
    if not characters or _prints(" ".join(characters), from_machine):
        return []
    if len(characters) == 1:
        return characters
    middle = len(characters) // 2
    return _lacking(characters[:middle], from_machine) + _lacking(characters[middle:], from_machine)


def _prints(text: str, from_machine: bool) -> bool:
    # Typst draws an empty box in silence, unless it is held to PDF/A, which forbids one.
    source = f"#set text(font: ({', '.join(map(quoted, FAMILIES))}))\n#{quoted(text)}"
    try:
        typst().compile(source.encode(), font_paths=_fonts(from_machine), pdf_standards=["a-2b"], timestamp=0)
    except typst().TypstError:
        return False
    return True
