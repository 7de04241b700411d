"""Turns a figure into bytes that depend on nothing but the figure."""

import hashlib
import logging
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from solver.plots.specs import FileFormat

_PRINT_DPI = 300
_CROWD_DPI = 200
_SETTINGS: dict[Any, Any] = {
    "pdf.fonttype": 42,
    "svg.hashsalt": "solver",
    "text.hinting": "no_hinting",
    "lines.solid_capstyle": "butt",
    # Snapping to pixels would shift a point off the line that passes through it.
    "path.snap": False,
}
_NO_METADATA: dict[str, dict[str, Any]] = {
    "svg": dict.fromkeys(["Creator", "Date", "Format", "Type"]),
    "png": dict.fromkeys(["Software"]),
    "pdf": dict.fromkeys(["Creator", "Producer", "CreationDate"]),
}
# matplotlib's settings and its maths parser are shared by all threads.
_ONE_AT_A_TIME = threading.RLock()


@contextmanager
def house_settings() -> Iterator[None]:
    """Sets aside the user's matplotlibrc and style, and puts them back afterwards."""
    defaults = {key: value for key, value in matplotlib.rcParamsDefault.items() if key != "backend"}
    # Embedding a font logs complaints about the dates inside matplotlib's own font files.
    font_log = logging.getLogger("fontTools")
    with _ONE_AT_A_TIME, matplotlib.rc_context(defaults | _SETTINGS):
        level = font_log.level
        font_log.setLevel(logging.ERROR)
        try:
            yield
        finally:
            font_log.setLevel(level)


def saved(figure: Figure, file_format: FileFormat) -> bytes:
    file = BytesIO()
    dpi = _PRINT_DPI if file_format == "png" else _CROWD_DPI
    figure.savefig(file, format=file_format, dpi=dpi, metadata=_NO_METADATA[file_format])
    return _fit_for_a_page(file.getvalue()) if file_format == "svg" else file.getvalue()


def _fit_for_a_page(svg: bytes) -> bytes:
    """In HTML, ids and style sheets belong to the whole page, so an SVG needs its own ids and no sheet."""
    svg = re.sub(rb"<!--.*?-->|<style.*?</style>", b"", svg[svg.index(b"<svg") :], flags=re.DOTALL)
    svg = svg.replace(b"<svg", b'<svg stroke-linejoin="round"', 1)
    prefix = b"p" + hashlib.sha256(svg).hexdigest()[:8].encode()
    return re.sub(rb'( id="|href="#|url\(#)', rb"\1" + prefix + b"-", svg)
