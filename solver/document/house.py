"""Picks the templates that a style calls for."""

from collections.abc import Iterator
from contextlib import contextmanager

from solver.document.templating import Templates, built_in_templates
from solver.problem.style import Style


@contextmanager
def templates_of(style: Style, loaded: Templates | None = None) -> Iterator[Templates]:
    """While they are in use, a fault in an author's template is reported with its file and line."""
    if style.templates is None:
        yield built_in_templates()
        return
    from solver.document.authors_templates import blaming_templates, templates_from

    with blaming_templates(style.templates):
        yield loaded or templates_from(style.templates)
