"""A caution goes wherever its number goes."""

import json

import pytest
from examples import STOCK
from outside import pdflatex_log

import solver
from solver.assessment.reports.key import render_key
from solver.exports import export

BEYOND = {"x": [10, 20, 50, 150], "y": [22, 17, 11, 4], "ask": ["line", "prediction"]}


def everywhere(at):
    solution = solver.solve(**BEYOND, at=at)
    yield from (solution.markdown(edition) for edition in ("solution", "solutions", "answers"))
    yield json.dumps(json.loads(solution.json())["parts"][1])
    yield str(solution.parts[1].cautions)
    yield solution.render("macros").content.decode()
    yield from (str(solution.render(to, "questions").warnings) for to in ("markdown", "macros"))
    yield from (render_key(solution.worksheet, to).content.decode() for to in ("markdown", "csv", "json"))
    exported = export(solution.worksheet.problem, "moodle")
    yield from (exported.content.decode(), str(exported.warnings))


def test_an_extrapolation_is_marked_in_every_output():
    assert all("extrapolation" in each for each in everywhere(250))
    assert not any("extrapolation" in each for each in everywhere(100))


def test_only_the_x_beyond_the_data_is_marked():
    solution = solver.solve(**BEYOND, at=[100, 250])
    assert [bool(item.caution) for item in solver.key(solution).items] == [False, False, False, True]
    assert [len(each["cautions"]) for each in json.loads(solution.json())["parts"][1]["at_each_x"]] == [0, 1]


@pytest.mark.parametrize(
    "problem",
    [
        STOCK | {"ask": {"find": "point_residual", "at": 30, "observed": 900}},
        STOCK | {"ask": {"find": "reverse_line", "at_y": 2000}},
        STOCK | {"ask": {"find": "inverse_prediction", "at_y": 2000}},
        {"model": "power", "n": 30, "mean_x": 2, "mean_y": 3, "sxx": 1, "sxy": 1, "at": 900},
    ],
)
def test_every_use_of_the_line_beyond_the_data_is_marked(problem):
    assert "extrapolation" in solver.solve(**problem).markdown("answers")


def test_a_drift_from_carrying_is_said_beside_the_answer():
    solution = solver.solve(sxx=30, sxy=1, mean_x=2000, mean_y=70, carry="all", places=2, ask="line")
    assert r"exact arithmetic gives $b_0 \approx 3.3333$" in solution.markdown("answers")


def test_a_macro_warns_when_it_is_used_and_can_print_its_caution(tmp_path):
    macros = solver.solve(**BEYOND, at=250, id="far").render("macros").content.decode()
    body = r"\answer{far}{y_hat} \answer{far}{slope} \typeout{[\answercaution{far}{b.y_hat}]}"
    log = pdflatex_log(
        rf"\documentclass{{article}}{macros}\begin{{document}}{body}\end{{document}}", tmp_path
    )
    assert log.count("worked-solver Warning") == 1
    assert "[an extrapolation]" in log
