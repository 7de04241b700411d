"""Goldens guard presentation. `make goldens` rewrites them; read the diff before you commit it."""

import pytest
from examples import GOLDEN
from outside import pdflatex_log
from reading_back import faults_in

import solver

CASES = sorted(problem.parent for problem in GOLDEN.glob("*/problem.toml"))
each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)


@each_case
def test_output_is_as_pinned(case):
    solution = solver.solve(case / "problem.toml")
    assert solution.markdown() == (case / "solution.md").read_text(encoding="utf-8")
    assert solution.latex() == (case / "solution.tex").read_text(encoding="utf-8")


@each_case
def test_compiles_with_no_overfull_line(case, tmp_path):
    assert "Overfull" not in pdflatex_log((case / "solution.tex").read_text(encoding="utf-8"), tmp_path)


@each_case
def test_keeps_the_calculator_rule(case):
    style = solver.load(case / "problem.toml").style
    faults = faults_in(
        (case / "solution.tex").read_text(encoding="utf-8"),
        decimal_comma=style.numerals.decimal_mark == ",",
        significant=bool(style.rounding.significant),
    )
    assert faults == []
