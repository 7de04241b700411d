"""The Jinja environment. Its delimiters are << >>, <% %> and <# #>, since the usual ones are TeX's."""

from collections.abc import Callable
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, TemplateNotFound
from jinja2.ext import Extension

from solver.document.markup import with_breaks_marked
from solver.phrases import listed

Macro = Callable[..., str]


def _sentence_case(text: str) -> str:
    text = text.lstrip()
    return text[:1].upper() + text[1:]


def _listed_after(items: list[str], article: str) -> str:
    """A list that follows an article, with that article repeated before every later item."""
    return listed([items[0], *(f"{article} {item}" for item in items[1:])])


class _WordingMarkup(Extension):
    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return with_breaks_marked(source) if name and name.startswith("wording/") else source


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("solver.templates", "."),
        undefined=StrictUndefined,
        variable_start_string="<<",
        variable_end_string=">>",
        block_start_string="<%",
        block_end_string="%>",
        comment_start_string="<#",
        comment_end_string="#>",
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        extensions=[_WordingMarkup],
    )
    environment.filters |= {
        "apply": lambda items, function: map(function, items),
        "listed": listed,
        "listed_after": _listed_after,
        "sentence_case": _sentence_case,
    }
    return environment


@cache
def macros(template: str) -> dict[str, Macro]:
    """The macros of a template, by name; none if there is no such template."""
    try:
        exported: dict[str, Any] = vars(_environment().get_template(f"{template}.j2").module)
    except TemplateNotFound:
        return {}
    return {name: macro for name, macro in exported.items() if callable(macro)}
