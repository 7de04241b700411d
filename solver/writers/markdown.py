"""Markdown with $ and $$ maths, as pandoc, Quarto and Jupyter read it."""

import re
from collections.abc import Sequence
from functools import lru_cache

from solver.document.blocks import Block, Spans
from solver.document.templating import macros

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


def write(blocks: Sequence[Block]) -> str:
    template = macros("formats/markdown")
    return "\n\n".join(template[block.kind](block, _inline).strip() for block in blocks) + "\n"
