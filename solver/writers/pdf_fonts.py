"""Chooses the PDF's fonts, and finds the characters that none of them has."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from solver.writers.pdf_typesetter import Typesetter
from solver.writers.typst_maths import quoted

FAMILIES = ("New Computer Modern", "Libertinus Serif", "New Computer Modern Math", "DejaVu Sans Mono")
"""These come inside Typst, so they are the same on every machine."""


class Choice(NamedTuple):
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


def fonts_for(characters: Iterable[str], typesetter: Typesetter) -> Choice:
    def lacking(characters: list[str], from_machine: bool) -> list[str]:
        if not characters or _prints(" ".join(characters), from_machine, typesetter):
            return []
        if len(characters) == 1:
            return characters
        middle = len(characters) // 2
        return lacking(characters[:middle], from_machine) + lacking(characters[middle:], from_machine)

    beyond_ours = lacking(sorted(each for each in set(characters) if not each.isascii()), from_machine=False)
    unprintable = lacking(beyond_ours, from_machine=True)
    return Choice([each for each in beyond_ours if each not in unprintable], unprintable)


def _prints(text: str, from_machine: bool, typesetter: Typesetter) -> bool:
    # Typst draws an empty box in silence, unless it is held to PDF/A, which forbids one.
    source = f"#set text(font: ({', '.join(map(quoted, FAMILIES))}))\n#{quoted(text)}"
    return typesetter.typeset(source, {}, from_machine, ["a-2b"]).content is not None
