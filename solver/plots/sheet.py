"""A matplotlib figure that is drawn on in points, and is as tall as what it holds.

Axes objects are not used: labels that mix fonts have to be measured and placed here in any case,
and Axes would take longer to build than the whole figure does.
"""

import math
from typing import Any, Literal, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch, Polygon
from matplotlib.text import Text
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike

from solver.plots.fonts import font, main_face
from solver.plots.geometry import POINTS_PER_INCH, Box
from solver.plots.labels import plain_texts
from solver.plots.lettering import Lettering, letter, width_of
from solver.plots.maths import outline
from solver.plots.pens import SMALL_SIZE, Marker, Shade, Stroke
from solver.plots.specs import Label, Spec

_MARGIN = 2.0
MOST_VECTOR_MARKERS = 2000


class Written(NamedTuple):
    lettering: Lettering
    box: Box


class Sheet:
    """Later marks cover earlier ones. `left` and `right` are the margins; heights have no bounds."""

    def __init__(self, spec: Spec) -> None:
        self.left = _MARGIN
        self.right = spec.width_inches * POINTS_PER_INCH - _MARGIN
        self.width = self.right - self.left
        self.bottom = self.top = 0.0
        self.written: list[Written] = []
        self._face = main_face(plain_texts(spec))
        self._figure = Figure(figsize=(spec.width_inches, 1), dpi=POINTS_PER_INCH)
        self._to_inches = Affine2D()
        self._transform = self._to_inches + self._figure.dpi_scale_trans

    def letter(self, label: Label, widest: float = math.inf, size: float = SMALL_SIZE) -> Lettering:
        return letter(label, self._face, size, min(widest, self.width))

    def stroke(self, x: ArrayLike, y: ArrayLike, pen: Stroke) -> None:
        dashes = (0, pen.dashes) if pen.dashes else None
        line = Line2D(np.asarray(x), np.asarray(y), linewidth=pen.width, color=pen.grey, linestyle=dashes)
        self._add(line, y)

    def dots(self, x: ArrayLike, y: ArrayLike, pen: Marker) -> None:
        look: dict[str, Any] = {"marker": pen.shape, "markersize": pen.size, "markerfacecolor": pen.fill}
        look |= {"markeredgewidth": pen.edge_width, "markeredgecolor": "0", "alpha": pen.opacity}
        dots = Line2D(np.asarray(x), np.asarray(y), linestyle="none", **look)
        dots.set_rasterized(np.size(x) > MOST_VECTOR_MARKERS)
        self._add(dots, y)

    def shade(self, x: ArrayLike, lower: ArrayLike, upper: ArrayLike, pen: Shade) -> None:
        there, back = (np.column_stack(np.broadcast_arrays(x, edge)) for edge in (lower, upper))
        outline = np.concatenate([there, back[::-1]])
        self._add(Polygon(outline, facecolor=pen.grey, linewidth=0), outline[:, 1])

    def write(
        self, lettering: Lettering, x: float, top: float, align: Literal["left", "centre", "right"] = "centre"
    ) -> Box:
        """Moves sideways if it must, to stay within the margins."""
        share = {"left": 0.0, "centre": 0.5, "right": 1.0}[align]
        left = max(min(x - share * lettering.width, self.right - lettering.width), self.left)
        box = Box(left, top - lettering.height, left + lettering.width, top)
        self._write_lines(lettering, box, share, Affine2D().translate(left, top), 0)
        return box

    def write_upwards(self, lettering: Lettering, left: float, middle: float) -> None:
        box = Box(left, middle - lettering.width / 2, left + lettering.height, middle + lettering.width / 2)
        self._write_lines(lettering, box, 0.5, Affine2D().rotate_deg(90).translate(left, box.bottom), 90)

    def finished(self) -> Figure:
        height = math.ceil(self.top - self.bottom + 2 * _MARGIN)
        self._to_inches.clear().translate(0, _MARGIN - self.bottom).scale(1 / POINTS_PER_INCH)
        self._figure.set_figheight(height / POINTS_PER_INCH)
        return self._figure

    def _write_lines(self, lettering: Lettering, box: Box, share: float, onto: Affine2D, angle: int) -> None:
        for line, depth in zip(lettering.lines, lettering.baselines, strict=True):
            along = share * (lettering.width - width_of(line))
            for run in line:
                artist: Artist
                if run.is_maths:
                    placing = Affine2D().translate(along, -depth) + onto
                    artist = PathPatch(
                        outline(run.content, lettering.size).transformed(placing), fc="0", lw=0
                    )
                else:
                    x, y = onto.transform((along, -depth))
                    look: dict[str, Any] = {"rotation": angle, "rotation_mode": "anchor", "parse_math": False}
                    artist = Text(x, y, run.content, fontproperties=font(run.face, lettering.size), **look)
                self._add(artist, (box.bottom, box.top))
                along += run.width
        if lettering.lines:
            self.written.append(Written(lettering, box))

    def _add(self, artist: Artist, heights: ArrayLike) -> None:
        finite = np.asarray(heights)[np.isfinite(heights)]
        if finite.size:
            self.bottom, self.top = min(self.bottom, float(finite.min())), max(self.top, float(finite.max()))
            artist.set_transform(self._transform)
            artist.set_zorder(1)
            self._figure.add_artist(artist)
