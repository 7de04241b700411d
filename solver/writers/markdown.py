"""Markdown with $ and $$ maths, as pandoc, Quarto and Jupyter read it."""

import re
from functools import lru_cache

from solver.document.blocks import Document, Spans
from solver.writers.formats import Destination, Rendered

# An underscore inside a word, a lone ampersand and a # in mid-line are already plain text.
_MARKUP = re.compile(
    r"""[\\`*\[\]<>|$~^@{}]
      | (?<![^\W_])_ | _(?![^\W_])
      | &(?=\#?\w+;)
      | \#(?=\#*$)
      | (?<=-)- | (?<=\.\.)\.
      | :(?=//|\w+:) | (?<=www)\.""",
    re.VERBOSE,
)
_MARKS = {"text": "", "emphasis": "*", "strong": "**"}


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


@lru_cache(maxsize=512)
def _inline(spans: Spans) -> str:
    return "".join(
        f"${content}$" if style == "maths" else f"{_MARKS[style]}{escaped(content)}{_MARKS[style]}"
        for style, content in spans
    )


def render(document: Document, destination: Destination) -> Rendered:
    template = document.templates.macros("formats/markdown")
    text = "\n\n".join(template[block.kind](block, _inline).strip() for block in document.blocks)
    return Rendered(f"{text}\n".encode())
