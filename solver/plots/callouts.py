"""Puts each point's label in the nearest clear space."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from solver.plots.geometry import Box
from solver.plots.lettering import Lettering
from solver.plots.pens import LEADER
from solver.plots.sheet import Sheet
from solver.plots.specs import Label

_BESIDE = (5.0, 9.0)
_ON_A_LEADER = (16.0, 26.0, 38.0, 52.0, 70.0, 90.0, 120.0)
_DIRECTIONS = ((1, 1), (-1, 1), (1, -1), (-1, -1), (1, 0), (-1, 0), (0, 1), (0, -1))
_CLEARANCE = 1.5
_LEADER_START = 4.5


class Callouts:
    """Keeps a map of the ink inside the frame, with a cell for each square point."""

    def __init__(self, sheet: Sheet, frame: Box) -> None:
        self._sheet, self._frame = sheet, frame
        self._ink = np.zeros((math.ceil(frame.right) + 1, math.ceil(frame.top) + 1), dtype=bool)
        self._labels: list[Box] = []

    def avoid_dots(self, x: ArrayLike, y: ArrayLike, radius: float) -> None:
        cells = np.array([x, y], dtype=np.float64)
        cells = cells[:, np.isfinite(cells).all(axis=0)]
        centres = np.zeros_like(self._ink)
        np.put(
            centres, np.ravel_multi_index(tuple(cells.round().astype(int)), centres.shape, mode="clip"), True
        )
        reach = range(-round(radius), round(radius) + 1)
        for axis in (0, 1):
            centres = np.logical_or.reduce([np.roll(centres, shift, axis) for shift in reach])
        self._ink |= centres

    def avoid_line(self, x: ArrayLike, y: ArrayLike) -> None:
        corners = np.arange(np.size(x))
        along = np.linspace(0, corners[-1], 1000)
        across, up = (np.interp(along, corners, np.asarray(each, dtype=np.float64)) for each in (x, y))
        self.avoid_dots(across, up, 0)

    def place(self, label: Label, x: float, y: float, is_essential: bool) -> None:
        """With no clear space near, an essential label takes the clearest, and another is left off."""
        lettering = self._sheet.letter(label, 0.8 * (self._frame.right - self._frame.left))
        if not lettering.lines:
            return
        distances = _BESIDE + (_ON_A_LEADER if is_essential else _ON_A_LEADER[:2])
        options = [box for distance in distances for box in self._around(lettering, x, y, distance)]
        free = [
            box for box in options if not any(box.grown(_CLEARANCE).overlaps(each) for each in self._labels)
        ]
        box = min(free or options, key=self._ink_under)
        if is_essential or (free and not self._ink_under(box)):
            self._write(lettering, box, x, y)

    def _write(self, lettering: Lettering, box: Box, x: float, y: float) -> None:
        end_x, end_y = box.grown(1).nearest_to(x, y)
        length = math.hypot(end_x - x, end_y - y)
        if length > max(_BESIDE):
            start = _LEADER_START / length
            leader = [x + start * (end_x - x), end_x], [y + start * (end_y - y), end_y]
            self._sheet.stroke(*leader, LEADER)
            self.avoid_line(*leader)
        self._labels.append(self._sheet.write(lettering, (box.left + box.right) / 2, box.top))

    def _around(self, lettering: Lettering, x: float, y: float, distance: float) -> Iterator[Box]:
        inside = self._frame.grown(-2 * _CLEARANCE)
        for across, up in _DIRECTIONS:
            step = distance / math.hypot(across, up)
            left = x + across * step + (across - 1) * lettering.width / 2
            bottom = y + up * step + (up - 1) * lettering.height / 2
            left = max(min(left, inside.right - lettering.width), inside.left)
            bottom = max(min(bottom, inside.top - lettering.height), inside.bottom)
            yield Box(left, bottom, left + lettering.width, bottom + lettering.height)

    def _ink_under(self, box: Box) -> int:
        left, bottom, right, top = map(round, box.grown(_CLEARANCE))
        return int(np.count_nonzero(self._ink[left : right + 1, bottom : top + 1]))
