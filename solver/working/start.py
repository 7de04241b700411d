"""Sets a calculation up: the data, the givens once they have been checked, and the routes to avoid."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from solver.algebra.figures import Figure, exactly, told_apart
from solver.algebra.numbers import Rational
from solver.algebra.numerals import PLAIN
from solver.algebra.rounding import Rounding
from solver.algebra.typed import DataColumn
from solver.errors import ProblemError, blaming, how_to_set
from solver.formulas.declarations import Formula
from solver.problem.notation import Preferences
from solver.problem.reading import Problem
from solver.working.calculation import Calculation
from solver.working.consistency import Relations, unsafe_count_formulas
from solver.working.known import Known
from solver.working.overlap import Overlap
from solver.working.scope import Scope, home_scopes

_SUMS_OF_THE_DATA = ("n", "sum_x", "sum_y", "sum_xy", "sum_x2", "sum_y2")


def data_in_hand(problem: Problem) -> list[Known]:
    sample = problem.sample
    if not sample.size:
        return []
    return [
        *(Known(name, DataColumn(name, values)) for name, values in problem.data.items()),
        Known.stated("n", exactly(Rational(sample.size))),
    ]


def checked_overlap(problem: Problem) -> Overlap:
    data = data_in_hand(problem)
    likelier, *others = home_scopes(problem)
    with blaming(problem.source, "[given]"):
        try:
            return _checked(problem, data, likelier)
        except ProblemError:
            for other in others:
                with suppress(ProblemError):
                    return _checked(problem, data, other)
            raise


def ruined_by_rounded_means(problem: Problem, start: Sequence[Known], home: Scope) -> frozenset[Formula]:
    """Σxy − n·x̄·ȳ can lose every digit to a rounded mean, so a teacher then works from the sums."""
    rounding = problem.style.rounding
    if not (rounding.carries("mean_x") or rounding.carries("mean_y")):
        return frozenset()
    exact = Calculation(problem.catalogue, Preferences(), Rounding(), start, home)
    means = {name: exact.exact_value(name, home) for name in ("mean_x", "mean_y") if name not in exact.given}
    rounded = {name for name, mean in means.items() if mean and not rounding.figure(mean, name).is_exact}
    return frozenset(
        formula
        for name in ("sxx", "sxy", "syy")
        for formula in problem.catalogue.formulas_for[name]
        if rounded
        and formula.route == "means"
        and (problem.sample.size or not rounded.isdisjoint(formula.inputs))
    )


def _checked(problem: Problem, data: list[Known], home: Scope) -> Overlap:
    catalogue, givens = problem.catalogue, problem.givens
    if not givens:
        return Overlap(catalogue, data, givens, home, frozenset())
    if problem.states_a_line:
        givens = _without_a_rival_line(problem, data, home)
    from_data = Calculation(catalogue, Preferences(), Rounding(), data, home)
    exact = {name: known.number for name, known in home.known.items() if not known.is_column}
    if data:
        exact |= {name: from_data.find(name, home).number for name in _SUMS_OF_THE_DATA}
    situation = from_data.situation(home)
    situation = situation._replace(barred=unsafe_count_formulas(situation, givens, exact))
    overlap = Overlap(catalogue, data, givens, home, situation.barred)
    if strays := overlap.strays(overlap.best):
        # A book may have worked one given from others that it had already rounded.
        relations = Relations(situation, givens, exact)
        if data:
            _check_against_data(problem, overlap, strays, relations)
        elif not all(overlap.allows(name, overlap.best) for name in strays):
            relations.check_agreement()
    Relations(situation, {name: givens[name] for name in givens if name in overlap.best}, exact).check()
    return overlap


def _without_a_rival_line(problem: Problem, data: list[Known], home: Scope) -> Mapping[str, Figure]:
    """A stated line need not be the fitted one, where the data or the other givens fix that."""
    coefficients = problem.catalogue.topics["line"].answers
    others = {name: figure for name, figure in problem.givens.items() if name not in coefficients}
    overlap = Overlap(problem.catalogue, data, others, home, frozenset())
    return others if overlap.follows(coefficients[0], frozenset(others)) else problem.givens


def _check_against_data(problem: Problem, overlap: Overlap, strays: list[str], relations: Relations) -> None:
    unexplained = list(strays)
    while explained := [name for name in unexplained if relations.explains(name, unexplained)]:
        unexplained = [name for name in unexplained if name not in explained]
    if not unexplained:
        return
    name, figure = unexplained[0], overlap.givens[unexplained[0]]
    value = overlap.value(name, overlap.best)
    if value is None:
        found = f"the data give {name} no value"
    else:
        found = f"the data give {name} = {PLAIN.text(told_apart(Rounding().figure(value), figure)[0])}"
    message = f"the givens contradict the data: {name} = {PLAIN.text(figure)} is given, but {found}."
    coefficients = problem.catalogue.topics["line"].answers
    if name in coefficients and value is not None and overlap.givens.keys() >= set(coefficients):
        slope, *intercept = (overlap.value(each, overlap.best) or Rational(0) for each in coefficients)
        advice = how_to_set(
            "line", 'To work estimates, residuals or sse from the stated line, set line = "stated".'
        )
        message += f" Least squares gives the line {_line_text(slope, *intercept)}. {advice}"
    raise ProblemError(message)


def _line_text(slope: Rational, intercept: Rational | None = None) -> str:
    def text(value: Rational) -> str:
        return PLAIN.text(Rounding().figure(value))

    if intercept is None:
        return f"{text(slope)}x"
    return f"{text(intercept)} {'-' if slope < 0 else '+'} {text(abs(slope))}x"
