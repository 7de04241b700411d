"""Marks any number of papers against a scheme."""

from collections.abc import Mapping

from solver.assessment.marking.bench import Bench
from solver.assessment.marking.paper import Paper
from solver.assessment.marking.verdicts import Mark
from solver.assessment.marking.weighing import (
    odds_from_the_whole_paper,
)
from solver.assessment.schemes.scheme import Scheme


class Marker:
    def __init__(self, scheme: Scheme) -> None:
        self.scheme = scheme
        self._bench = Bench(scheme)
        # An answer is marked after all that it can follow from.
        self._in_order = sorted(scheme.items, key=lambda item: (item.test is not None, item.position))

    def mark(self, cells: Mapping[str, str], has_decimal_commas: bool = False) -> dict[str, Mark]:
        """`cells` holds what was typed, by column. An item that has no cell is not marked."""
        items = [item for item in self._in_order if item.column in cells]
        marks = Paper(self._bench, cells, has_decimal_commas, {}).marks(items)
        if odds := odds_from_the_whole_paper(items, marks):
            marks = Paper(self._bench, cells, has_decimal_commas, odds).marks(items)
        return {item.column: marks[item.column] for item in self.scheme.items if item.column in marks}
