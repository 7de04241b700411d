"""The Jinja templates. Their delimiters are << >>, <% %> and <# #>, since the usual ones are TeX's."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from typing import Any
from zlib import crc32

from jinja2 import BaseLoader, Environment, PackageLoader, StrictUndefined, TemplateNotFound
from jinja2.bccache import Bucket, FileSystemBytecodeCache
from jinja2.ext import Extension

from solver.document import plain_calls
from solver.document.markup import with_breaks_marked
from solver.phrases import listed

Macro = Callable[..., str]

# Compiled templates are kept by their source, so a change in how that is read must change their names.
_MARKUP_VERSION = crc32(with_breaks_marked("a\n\nb\n \n\nc").encode(), plain_calls.VERSION)


class Templates:
    def __init__(self, environment: Environment) -> None:
        self._environment = environment
        self._macros: dict[str, Mapping[str, Macro]] = {}

    def macros(self, template: str) -> Mapping[str, Macro]:
        """The macros of a template, by name; none if there is no such template."""
        if template not in self._macros:
            self._macros[template] = self._load(template)
        return self._macros[template]

    def _load(self, template: str) -> Mapping[str, Macro]:
        try:
            exported = vars(self._environment.get_template(f"{template}.j2").module)
        except TemplateNotFound:
            return {}
        return {name: macro for name, macro in exported.items() if callable(macro)}


@cache
def built_in_templates() -> Templates:
    environment = configured(plain_calls.TrustedEnvironment, built_in_loader())
    # Compiling the templates would take a fifth of a command's time.
    with suppress(OSError, RuntimeError):
        environment.bytecode_cache = _CompiledTemplates(pattern=f"worked-solver-{_MARKUP_VERSION}-%s.cache")
    return Templates(environment)


class _CompiledTemplates(FileSystemBytecodeCache):
    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def built_in_loader() -> BaseLoader:
    return PackageLoader("solver.templates", ".")


def configured(kind: type[Environment], loader: BaseLoader) -> Environment:
    environment = kind(
        loader=loader,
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
        "apply": _apply,
        "joined": _joined,
        "listed": listed,
        "listed_after": _listed_after,
        "sentence_case": _sentence_case,
    }
    return environment


class _WordingMarkup(Extension):
    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return with_breaks_marked(source) if name and name.startswith("wording/") else source


def _apply(items: Iterable[Any], function: Callable[[Any], str]) -> list[str]:
    return list(map(function, items))


def _joined(items: Iterable[Any], function: Callable[[Any], str], joint: str) -> str:
    return joint.join(map(function, items))


def _listed_after(items: list[str], article: str) -> str:
    """A list that follows an article, with that article repeated before every later item."""
    return listed([items[0], *(f"{article} {item}" for item in items[1:])])


def _sentence_case(text: str) -> str:
    text = text.lstrip()
    return text[:1].upper() + text[1:]
