"""Draws candidates for a variant: problems like the original, within the author's constraints."""

from decimal import Decimal
from pathlib import Path
from typing import Any

from solver.algebra.figures import Figure
from solver.algebra.numbers import from_decimal, round_half_away
from solver.limits import MAX_POINTS
from solver.problem.reading import Problem, read_problem
from solver.problem.settings import Settings
from solver.problem.typed_numbers import read_figure
from solver.variants.constraints import Constraints
from solver.variants.dice import Dice
from solver.variants.facts import Facts
from solver.variants.new_data import DataDrawer
from solver.variants.new_givens import GivensDrawer, typed_givens, worked_givens
from solver.variants.ruler import ruler_for
from solver.variants.standalone import Entries, standalone_entries
from solver.variants.strength import Strength


class Drawer:
    def __init__(self, problem: Problem, constraints: Constraints, strength: Strength) -> None:
        if problem.sample.size > MAX_POINTS and "n" not in constraints.ranges:
            raise constraints.table.error(
                "n", f"a variant has at most {MAX_POINTS:,} points. Set a smaller n, as in n = 30."
            )
        self._problem = problem
        self._constraints = constraints
        self._strength = strength
        self.entries = standalone_entries(problem)
        self._drawer = (DataDrawer if problem.sample.size else GivensDrawer)(problem, constraints)
        size = Facts(problem).get("n")
        self._size = None if size is None else int(round_half_away(size, 0))

    def draw(self, dice: Dice, is_loose: bool, is_crowded: bool) -> Entries:
        """A loose draw strays further from the original. A crowded one may also change n."""
        problem, entries = self._problem, dict(self.entries)
        size, r = self._draw_size(dice, is_crowded), self._strength.draw(dice, is_loose)
        if "at" in self._constraints.ranges:
            entries = self._with_new_at(entries, dice)
        if isinstance(self._drawer, GivensDrawer):
            return entries | {"given": typed_givens(problem, self._drawer.draw(dice, size, r, is_loose))}
        columns = self._drawer.draw(dice, size or 0, r, is_loose)
        for name, values in zip("xy", columns, strict=True):
            entries[name] = entries[name] | {"values": values}
        if problem.givens:
            from_data = Facts(read_problem(Settings(entries | {"given": None}), Path()))
            entries["given"] = typed_givens(problem, worked_givens(problem, from_data))
        return entries

    def _draw_size(self, dice: Dice, is_crowded: bool) -> int | None:
        if bounds := self._constraints.ranges.get("n"):
            return dice.whole(int(bounds.low), int(bounds.high))
        if is_crowded and self._size and not self._problem.sample.size:
            return dice.whole(max(self._size * 3 // 4, min(self._size, 5)), self._size * 3 // 2)
        return self._size

    def _with_new_at(self, entries: Entries, dice: Dice) -> Entries:
        """Parts that shared an x still do."""
        bounds = self._constraints.ranges["at"]
        ruler = ruler_for(bounds)
        moved: dict[Any, Decimal] = {}

        def new(typed: object) -> Decimal:
            old = read_figure(typed).value
            free = (ruler.value(dice.whole(ruler.low, ruler.high)) for _ in range(20))
            if old not in moved:
                moved[old] = next((each for each in free if each not in moved.values()), bounds.low)
            return moved[old]

        def changed(table: Entries) -> Entries:
            if "at" not in table:
                return table
            return table | {
                "at": [*map(new, table["at"])] if isinstance(table["at"], list) else new(table["at"])
            }

        return changed(entries) | ({"ask": [*map(changed, entries["ask"])]} if "ask" in entries else {})


def places_asked(problem: Problem) -> list[tuple[str, Figure]]:
    """Each x and y at which the line is used, with the name of its variable."""
    places = []
    for options in [ask.options for ask in problem.asks] or [problem.options]:
        for name, figures in (
            ("x", (options.at, *options.further_at)),
            ("y", (options.numbers.get("at_y"),)),
        ):
            places += [(name, figure) for figure in figures if figure]
    return places


def within_data(problem: Problem) -> list[bool]:
    """For each of those places, whether the data reach it."""
    columns = {name: getattr(problem.sample, name).values for name in "xy"}
    return [
        from_decimal(min(columns[name])) <= figure.value <= from_decimal(max(columns[name]))
        for name, figure in places_asked(problem)
    ]
