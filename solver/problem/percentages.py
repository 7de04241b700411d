"""Reads a number that is in a variable's own unit, where "5%" may mean 5 or 0.05."""

import re

from solver.algebra.figures import Figure
from solver.errors import ProblemError
from solver.problem.typed_numbers import read_figure
from solver.problem.variables import Sample, Variable

_PERCENT = re.compile(r"%|\bper ?cent|\bpct\b", re.IGNORECASE)


def read_amount(typed: object, variable_name: str, sample: Sample, is_given: bool = False) -> Figure:
    """With no variable named, a percentage is so many hundredths. So it is where givens set the scale."""
    if not (variable_name and isinstance(typed, str) and typed.strip().endswith("%")):
        return read_figure(typed)
    variable: Variable = getattr(sample, variable_name)
    as_typed, values = read_figure(typed.strip()[:-1]), variable.values
    if values and all(abs(end.value) <= 1 for end in values.extremes()) and not variable.unit:
        return read_figure(typed)
    if _PERCENT.search(variable.unit or variable.name):
        return as_typed
    if is_given and not (values or variable.unit):
        return read_figure(typed)
    raise ProblemError(
        f'"{typed.strip()}" could mean {typed.strip()[:-1].strip()} or a hundredth of that. '
        f"Write the number as {variable_name} is written, without the % sign."
    )
