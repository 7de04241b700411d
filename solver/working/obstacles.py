"""Why a quantity has no value."""

from solver.formulas.declarations import Obstacle
from solver.problem.symbols import PLACEHOLDER


class NoValueError(Exception):
    def __init__(self, name: str, reason: str, obstacle: Obstacle | None = None) -> None:
        self.name = name
        self.reason = reason
        self.obstacle = obstacle

    @property
    def plain_reason(self) -> str:
        return PLACEHOLDER.sub(r"\1", self.reason)


class OutOfReachError(NoValueError):
    def __init__(self, name: str) -> None:
        super().__init__(name, "the givens are not enough")


class UndefinedQuantityError(NoValueError):
    """A route leads to it, but fails on these values."""


class CarriedTooRoughlyError(UndefinedQuantityError):
    def __init__(self, name: str, cause: str) -> None:
        advice = "when rounded values are carried; carry fewer of them, or show more places"
        super().__init__(name, f"{cause} {advice}")
