"""Blocks as the HTML that a course site keeps: no stylesheet, and maths as TeX for its MathJax."""

import re
from collections.abc import Iterable
from functools import lru_cache
from html import escape

from solver.document.blocks import Block, Display, Spans
from solver.document.templating import Templates
from solver.writers.line_breaks import lines

_TAGS = {"emphasis": "em", "strong": "strong", "code": "code"}
_LINE_IN_EMS = 30.0
# MathJax does not see a delimiter that an element splits.
_STARTS_MATHS = re.compile(r"[$\\]")
_BRACES = str.maketrans({"{": "&#123;", "}": "&#125;"})
_LIKE_A_GAP = re.compile(r"\{(?=\d*:|#)")


def as_html(blocks: Iterable[Block], templates: Templates) -> str:
    template = templates.macros("exports/blocks")
    return "\n".join(
        template[block.kind](_display(block) if isinstance(block, Display) else block, inline).strip()
        for block in blocks
    )


@lru_cache(maxsize=512)
def inline(spans: Spans | str) -> str:
    if isinstance(spans, str):
        return _STARTS_MATHS.sub(r"<span>\g<0></span>", escape(spans, quote=False)).translate(_BRACES)
    pieces = []
    for span in spans:
        if span.style == "maths":
            pieces.append(rf"\({_maths(span.content)}\)")
        else:
            pieces.append(
                f"<{_TAGS[span.style]}>{inline(span.content)}</{_TAGS[span.style]}>"
                if span.style in _TAGS
                else inline(span.content)
            )
    return "".join(pieces)


def _display(display: Display) -> str:
    rows = []
    for row in display.rows:
        first, *rest = lines(row.right, _LINE_IN_EMS)
        rows += [f"{row.left} &{first}", *(rf"&\quad {{}}{each}" for each in rest)]
    if len(rows) == 1:
        return _maths(row.whole)
    return _maths(r"\begin{aligned}" + r" \\ ".join(rows) + r"\end{aligned}")


def _maths(latex: str) -> str:
    return _LIKE_A_GAP.sub("&#123;", escape(latex, quote=False))
