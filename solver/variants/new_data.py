"""Draws a table of data like the original's."""

from decimal import Decimal
from itertools import pairwise

from solver.formulas.transformations import logged_variables
from solver.problem.reading import Problem
from solver.variants import scatter
from solver.variants.constraints import Constraints
from solver.variants.dice import Dice
from solver.variants.ruler import Ruler, ruler_for
from solver.variants.tidying import tidied

Columns = tuple[list[Decimal], list[Decimal]]
_TOPICS_OF_POINTS = ("diagnostics", "point_influence", "point_residual", "refit", "autocorrelation")


class DataDrawer:
    def __init__(self, problem: Problem, constraints: Constraints) -> None:
        self._problem = problem
        self._constraints = constraints
        self._x, old_x = self._rulers("x")
        self._y, old_y = self._rulers("y")
        xs = [old_x.tick_of(each) for each in problem.sample.x.values]
        self._anchors = [old_x.position(each) for each in xs]
        self._is_sorted = xs == sorted(xs)
        self._is_distinct = len(set(xs)) == len(xs)
        # Evenly spaced values, such as years or doses, are the design of the study.
        levels = sorted(set(xs))
        is_even = len({after - before for before, after in pairwise(levels)}) == 1
        self._design = xs if is_even and "x" not in constraints.ranges else None
        self._pattern = None
        if any(ask.find in _TOPICS_OF_POINTS or _names_a_point(problem, ask.find) for ask in problem.asks):
            self._pattern = [old_y.position(old_y.tick_of(each)) for each in problem.sample.y.values]
            if set(constraints.ranges.get("n", ())) - {len(xs)}:
                raise constraints.table.error("n", "n cannot change: the problem is about single points.")

    def _rulers(self, name: str) -> tuple[Ruler, Ruler]:
        """For the variants, and for the original."""
        values, bounds = getattr(self._problem.sample, name).values, self._constraints.ranges.get(name)
        is_logged = name in logged_variables(self._problem.model)
        if bounds and is_logged and bounds.low <= 0:
            raise self._constraints.table.error(name, f"this model needs every {name} to be above 0.")
        if not bounds and min(values) == max(values):
            raise self._constraints.table.error(name, f"{name} is constant, so give it a range here.")
        return ruler_for(values, is_logged, bounds), ruler_for(values, is_logged)

    def draw(self, dice: Dice, size: int, r: float, is_loose: bool) -> Columns:
        xs = self._draw_x(dice, size, is_loose)
        ys = self._draw_y(dice, xs, r, is_loose)
        if self._constraints.tidy:
            xs, ys = tidied(self._problem, (self._x, self._y), xs, ys, dice, self._design is None)
        return list(map(self._x.value, xs)), list(map(self._y.value, ys))

    def _draw_x(self, dice: Dice, size: int, is_loose: bool) -> list[int]:
        ruler, design = self._x, self._design
        if design and size == len(design):
            return design
        if design and self._is_distinct and self._is_sorted:
            return [design[0] + row * (design[1] - design[0]) for row in range(size)]
        low, high = ruler.ends
        anchors = scatter.stretched(self._anchors_for(size), low, high)
        ticks = list(map(ruler.tick_at, anchors))
        reach = (high - low) * max(1 / (size - 1), 0.1) * (1.3 if is_loose or not self._pattern else 0.8)
        reach = min(reach, (high - low) * 0.2)
        reach = reach if ruler.is_logarithmic else max(reach, 1)
        taken = set(ticks)
        for row, anchor in enumerate(anchors):
            tick = ruler.tick_at(dice.between(max(anchor - reach, low), min(anchor + reach, high)))
            if not (self._is_distinct and tick in taken):
                taken.discard(ticks[row])
                taken.add(tick)
                ticks[row] = tick
        return sorted(ticks) if self._is_sorted else ticks

    def _anchors_for(self, size: int) -> list[float]:
        """The original's x, or for another n, as many values with the same spread."""
        if size == len(self._anchors):
            return self._anchors
        ordered, anchors = sorted(self._anchors), []
        for row in range(size):
            index, share = divmod(row * (len(ordered) - 1), size - 1)
            above = ordered[min(index + 1, len(ordered) - 1)]
            anchors.append(ordered[index] + (above - ordered[index]) * share / (size - 1))
        return anchors

    def _draw_y(self, dice: Dice, xs: list[int], r: float, is_loose: bool) -> list[int]:
        ruler, (low, high) = self._y, self._y.ends
        span, is_bounded = high - low, "y" in self._constraints.ranges
        inward, outward = 0.2 * span, 0 if is_bounded else (0.6 if is_loose else 0.12) * span
        low += dice.between(-outward, inward)
        high += dice.between(-inward, outward)
        if not is_bounded:
            least, most = map(ruler.position, _natural_ends(ruler))
            low, high = max(low, least), min(high, most)
        if self._problem.model == "origin":
            heights = scatter.heights(xs, r, dice, self._pattern)
            scale = max(abs(ruler.tick_at(low)), abs(ruler.tick_at(high))) / (max(map(abs, heights)) or 1)
            return [round(each * scale) for each in heights]
        heights = scatter.heights(list(map(self._x.position, xs)), r, dice, self._pattern)
        return list(map(ruler.tick_at, scatter.stretched(heights, low, high)))


def _names_a_point(problem: Problem, find: str) -> bool:
    return not problem.catalogue.options_of(problem.catalogue.topic(find)).isdisjoint(("observed", "without"))


def _natural_ends(ruler: Ruler) -> tuple[int, int]:
    """A variable keeps its sign, and a mark out of 10 or a percentage stays one."""
    span = ruler.high - ruler.low
    low, high = ruler.low - span, ruler.high + span
    if ruler.low >= 0:
        low = max(low, min(ruler.low, 1))
        ceilings = (ruler.tick_of(Decimal(each)) for each in (1, 10, 100))
        high = min(high, next((each for each in ceilings if each >= ruler.high), high))
    elif ruler.high <= 0:
        high = min(high, max(ruler.high, -1))
    return low, high
