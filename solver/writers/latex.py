"""LaTeX that pdflatex compiles: a whole document, or a fragment to \\input."""

from collections.abc import Sequence
from functools import lru_cache

from solver.document.blocks import Display, Document, Paragraph, Spans
from solver.writers.formats import Destination, Rendered
from solver.writers.latex_text import beyond_pdflatex, escaped

_COMMANDS = {"emphasis": r"\emph", "strong": r"\textbf"}


@lru_cache(maxsize=512)
def _inline(spans: Spans) -> str:
    return "".join(
        f"${content}$"
        if style == "maths"
        else escaped(content)
        if style == "text"
        else f"{_COMMANDS[style]}{{{escaped(content)}}}"
        for style, content in spans
    )


def render(document: Document, destination: Destination) -> Rendered:
    template = document.templates.macros("formats/latex")
    text = ""
    for block in document.blocks:
        # A blank line round a display would start a new paragraph, and allow a page break there.
        runs_on = isinstance(block, Display) or (isinstance(block, Paragraph) and block.continues)
        text += ("\n" if runs_on else "\n\n") + template[block.kind](block, _inline).strip()
    text = text.lstrip() + "\n"
    unprintable = beyond_pdflatex(text)
    if not destination.fragment:
        text = template["document"](text, [f"{ord(character):04X}" for character in unprintable])
    return Rendered(text.encode(), warnings=[_warning(unprintable)] if unprintable else ())


def _warning(characters: Sequence[str]) -> str:
    return (
        f"pdflatex cannot print {' '.join(characters)}. "
        "Compile with lualatex or xelatex, and a font that has these characters."
    )
