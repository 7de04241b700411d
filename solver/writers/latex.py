"""LaTeX that pdflatex compiles: a whole document, or a fragment to \\input."""

from collections.abc import Sequence
from functools import lru_cache

from solver.document.blocks import Block, Display, Paragraph, Spans
from solver.document.templating import macros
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


def write_fragment(blocks: Sequence[Block]) -> str:
    template = macros("formats/latex")
    text = ""
    for block in blocks:
        # A blank line round a display would start a new paragraph, and allow a page break there.
        runs_on = isinstance(block, Display) or (isinstance(block, Paragraph) and block.continues)
        text += ("\n" if runs_on else "\n\n") + template[block.kind](block, _inline).strip()
    return text.lstrip() + "\n"


def write(blocks: Sequence[Block]) -> str:
    body = write_fragment(blocks)
    code_points = [f"{ord(character):04X}" for character in beyond_pdflatex(body)]
    return macros("formats/latex")["document"](body, code_points)


def warnings(latex: str) -> list[str]:
    characters = " ".join(beyond_pdflatex(latex))
    advice = "Compile with lualatex or xelatex, and a font that has them."
    return (
        [f"pdflatex cannot print {characters}, and will show their code points. {advice}"]
        if characters
        else []
    )
