"""The [given] table: quantities that the exercise states."""

from collections.abc import Mapping

from solver.algebra.figures import Figure, exactly
from solver.algebra.numbers import Rational
from solver.algebra.numerals import PLAIN
from solver.formulas.catalogue import Catalogue
from solver.formulas.declarations import Range
from solver.formulas.summaries import DIVISOR_N
from solver.limits import MAX_SAMPLE_SIZE
from solver.problem.percentages import read_amount
from solver.problem.settings import Settings
from solver.problem.variables import Sample

GIVEN_SETTINGS = ("divisor", "direction")
_DIRECTIONS = {"positive": 1, "negative": -1, "direct": 1, "inverse": -1}


def read_givens(
    table: Settings, catalogue: Catalogue, sample: Sample, misplaced: Mapping[str, str]
) -> dict[str, Figure]:
    table.allow((*catalogue.askable, *GIVEN_SETTINGS), misplaced)
    divisor_is_n = table.choice("divisor", ("n", "n-1", "n - 1")) == "n"
    givens = {}
    for key in table:
        if key in GIVEN_SETTINGS:
            continue
        name = DIVISOR_N + key if divisor_is_n and DIVISOR_N + key in catalogue.quantities else key
        if name in givens:
            raise table.error(key, f'with divisor = "n" this gives {name} a second time.')
        with table.blaming(key):
            figure = read_amount(
                table.entries[key], catalogue.quantities[name].unit_of, sample, is_given=True
            )
        allowed = catalogue.quantities[name].range
        if allowed is Range.PROBABILITY and figure.value == 0 and not figure.places:
            raise table.error(key, "a p-value is never exactly 0. Give it as it was printed, such as 0.000.")
        if not allowed.holds(figure.value) or (allowed is Range.COUNT and figure.value.denominator != 1):
            raise table.error(key, f"{PLAIN.text(figure)} is impossible: {key} must be {allowed.value}.")
        if allowed is Range.COUNT:
            table.whole(key, 1 if key == "n" else 0, MAX_SAMPLE_SIZE)
            figure = exactly(figure.value)
        givens[name] = figure
    if direction := table.choice("direction", _DIRECTIONS):
        if "direction" not in catalogue.quantities:
            raise table.error("direction", f'this has no use with model = "{catalogue.model}".')
        givens["direction"] = exactly(Rational(_DIRECTIONS[direction]))
    return givens
