"""The files that the page hands over."""

from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from solver.api import solve
from solver.limits import MAX_PAGE_VARIANTS
from solver.problem.reading import Problem
from solver.problem.settings import Settings, slug
from solver.variants import variant_files
from solver.web.entries import Entries
from solver.web.problem_files import file_text
from solver.web.views import render_view
from solver.writers.formats import Destination

DOCUMENT_ENDINGS = {"pdf": "pdf", "docx": "docx", "latex": "tex", "markdown": "md"}


class Download(NamedTuple):
    name: str
    content: bytes
    warnings: Sequence[str] = ()


def document(problem: Problem, view: str, to: str) -> Download:
    rendered = render_view(solve(problem), view, to, Destination())
    stem = view if problem.name == "solution" else f"{problem.name}-{view}"
    return Download(f"{stem}.{DOCUMENT_ENDINGS[to]}", rendered.content, rendered.warnings)


def problem_file(entries: Entries, opened: str) -> Download:
    """It need not be solvable, so that unfinished work can be saved."""
    stem = slug(Settings(entries).text("title")) or "problem"
    return Download(f"{stem}.toml", file_text(entries, opened).encode(errors="replace"))


def variants(problem: Problem, series: Settings) -> Download:
    count = series.whole("count", 1, MAX_PAGE_VARIANTS)
    if count is None:
        raise series.error("count", "say how many variants to make.")
    files = variant_files(problem, count, series.text("seed") or 1)
    with ZipFile(content := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for path, file in files.items():
            archive.writestr(path, file)
    return Download(f"{problem.name}-variants.zip", content.getvalue())
