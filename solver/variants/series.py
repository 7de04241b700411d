"""A series of distinct variants, each turned into what its caller needs."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from solver.errors import ProblemError
from solver.limits import MAX_POINTS_IN_ALL, MAX_VARIANTS
from solver.problem.reading import Problem
from solver.progress import Progress
from solver.sharing import shared_map
from solver.variants.making import Maker, Variant, figures_of
from solver.variants.roster import ids_for

Product = TypeVar("Product")


class Series:
    def __init__(
        self, problem: Problem, count: int | None, seed: int | str, roster: Sequence[str] | None = None
    ) -> None:
        if (count is None) == (roster is None):
            raise ProblemError("Give either a count of variants or a roster.")
        size = len(roster) if roster is not None else count
        if not isinstance(size, int) or not 1 <= size <= MAX_VARIANTS:
            raise ProblemError(f"The number of variants must be from 1 to {MAX_VARIANTS:,}, not {size}.")
        self.students = ids_for(roster) if roster else {f"v{number:03}": "" for number in range(1, size + 1)}
        """By the id of their variant."""
        self._maker = Maker(problem, seed)
        sizes = self._maker.constraints.ranges.get("n") if problem.sample.size else None
        if size * (sizes.high if sizes else problem.sample.size) > MAX_POINTS_IN_ALL:
            raise ProblemError(
                f"The variants would have over {MAX_POINTS_IN_ALL:,} points in all, the limit."
            )
        self.warnings = list(self._maker.warnings)

    def map(
        self, finish: Callable[[Variant], Product], progress: Progress = iter, in_parallel: bool = False
    ) -> Iterator[Product]:
        taken: set[str] = set()

        def made(id: str) -> tuple[str, Product]:
            variant = self._maker.make(id, self.students[id], taken)
            return figures_of(variant.worksheet.problem), finish(variant)

        ids = list(self.students)
        # A worker cannot see the earlier variants, so a repeat of one is made again here.
        first_tries = shared_map(made, ids, batch=8) if in_parallel else map(made, ids)
        for id, (figures, product) in zip(progress(ids), first_tries, strict=True):
            if figures in taken:
                figures, product = made(id)
            taken.add(figures)
            yield product
