"""Goldens guard presentation. `make goldens` rewrites them; read the diff before you commit it."""

import pytest
from examples import GOLDEN
from outside import pdflatex_log
from reading_back import faults_in

import solver
from solver.assessment.reports.key import render_key
from solver.exports import export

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


@each_case
def test_the_sandbox_of_an_authors_templates_changes_nothing(case, tmp_path):
    def outputs(file):
        solution = solver.solve(file)
        yield from (solution.markdown(edition) for edition in ("solutions", "questions", "answers"))
        yield solution.render("macros").content
        yield render_key(solution.worksheet, "markdown").content
        yield from (export(solution.worksheet.problem, to).content for to in ("moodle", "qti"))

    (tmp_path / "own").mkdir()
    text = (case / "problem.toml").read_text(encoding="utf-8")
    (tmp_path / "problem.toml").write_text(f'templates = "own"\n{text}', encoding="utf-8")
    assert list(outputs(tmp_path / "problem.toml")) == list(outputs(case / "problem.toml"))
