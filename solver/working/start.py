"""Sets a calculation up: the data, the givens once they have been checked, and the routes to avoid."""

from contextlib import suppress

from solver.algebra.figures import exactly
from solver.algebra.numbers import Rational
from solver.algebra.rounding import Rounding
from solver.algebra.typed import DataColumn
from solver.errors import ProblemError, blaming
from solver.formulas.declarations import Formula
from solver.problem.notation import Preferences
from solver.problem.reading import Problem
from solver.working.calculation import Calculation
from solver.working.consistency import check_givens
from solver.working.known import Known
from solver.working.scope import Scope, home_scopes

_SUMS_OF_THE_DATA = ("n", "sum_x", "sum_y", "sum_xy", "sum_x2", "sum_y2")


def starting_calculation(problem: Problem) -> Calculation:
    data, style = data_in_hand(problem), problem.style
    with blaming(problem.source, "[given]"):
        home, barred = _home_of_the_givens(problem, data)
    start = [*data, *(Known.stated(name, figure) for name, figure in problem.givens.items())]
    if style.rounding.carries("mean_x") or style.rounding.carries("mean_y"):
        barred |= _ruined_by_rounded_means(problem, start, home)
    answers = {ask.find for ask in problem.asks}
    return Calculation(
        problem.catalogue, style.notation.preferences, style.rounding, start, home, barred, answers
    )


def data_in_hand(problem: Problem) -> list[Known]:
    sample = problem.sample
    if not sample.size:
        return []
    return [
        *(Known(name, DataColumn(name, values)) for name, values in problem.data.items()),
        Known.stated("n", exactly(Rational(sample.size))),
    ]


def _home_of_the_givens(problem: Problem, data: list[Known]) -> tuple[Scope, frozenset[Formula]]:
    likelier, *others = home_scopes(problem)
    try:
        return likelier, _checked_givens(problem, data, likelier)
    except ProblemError:
        for other in others:
            with suppress(ProblemError):
                return other, _checked_givens(problem, data, other)
        raise


def _ruined_by_rounded_means(problem: Problem, start: list[Known], home: Scope) -> frozenset[Formula]:
    """Σxy − n·x̄·ȳ can lose every digit to a rounded mean, so a teacher then works from the sums."""
    exact = Calculation(problem.catalogue, Preferences(), Rounding(), start, home)
    means = {
        name: exact.exact_value(name, home) for name in ("mean_x", "mean_y") if name not in problem.givens
    }
    rounded = {
        name
        for name, mean in means.items()
        if mean and not problem.style.rounding.figure(mean, name).is_exact
    }
    return frozenset(
        formula
        for name in ("sxx", "sxy", "syy")
        for formula in problem.catalogue.formulas_for[name]
        if rounded
        and formula.route == "means"
        and (problem.sample.size or not rounded.isdisjoint(formula.inputs))
    )


def _checked_givens(problem: Problem, data: list[Known], home: Scope) -> frozenset[Formula]:
    if not problem.givens:
        return frozenset()
    from_data = Calculation(problem.catalogue, Preferences(), Rounding(), data, home)
    exact = {name: known.number for name, known in home.known.items() if not known.is_column}
    if data:
        exact |= {name: from_data.find(name, home).number for name in _SUMS_OF_THE_DATA}
    situation = from_data.situation(home)._replace(given=frozenset(problem.givens))
    return check_givens(situation, problem.givens, exact)
