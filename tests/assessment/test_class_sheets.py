"""`solver grade`"""

import csv
import io
import json
import shutil
from pathlib import Path

import openpyxl
import pytest
from marking_helpers import STOCK_FILE, run_command
from outside import pdflatex_log

import solver
from solver.assessment.schemes.storing import stored_scheme


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def folder(tmp_path):
    for name, slope in (("001", 2), ("ann-lee", 3)):
        variant = tmp_path / "set" / name
        variant.mkdir(parents=True)
        (variant / "problem.toml").write_text(f'ask = "slope"\n[given]\nsxx = 10\nsxy = {10 * slope}\n')
        (variant / "marking.json").write_bytes(
            stored_scheme(solver.solve(variant / "problem.toml").worksheet)
        )
    return tmp_path / "set"


def grade(text, *options, problem=STOCK_FILE):
    Path("class.csv").write_text(text, encoding="utf-8")
    return run_command("grade", problem, "class.csv", *options)


def totals(result):
    return [(each["student"], each["total"]) for each in json.loads(result.stdout)["students"]]


@pytest.mark.parametrize(
    "text",
    [
        "student,slope,y_hat\nAnn Lee,38.76,432\nBo,,\n",
        "Week 3\n\n Student ;Slope;Y hat\nAnn Lee;38,76;431,9\nBo;;\nSource: the quiz\n",
        "student,slope,y_hat\n,(per year),(shares)\nAnn Lee,38.76,432\nBo,,\nTotal,38.76,432\n",
        "student,a.slope,(b).y_hat\nAnn Lee,3333 / 86,432 shares\nBo\n",
        "slope\tstudent\ty_hat\n38.8\tAnn Lee\t432\nslope\tstudent\ty_hat\n-\tBo\tNA\n",
    ],
)
def test_forms_of_a_sheet(text):
    assert totals(grade(text, "--to", "json")) == [("Ann Lee", 2), ("Bo", 0)]


def test_a_workbook():
    book = openpyxl.Workbook()
    for row in (["student", "slope", "r_squared"], [1001, 3333 / 86, 0.72], ["Bo", "#DIV/0!", "72%"]):
        book.active.append(row)
    book.active["C2"].number_format = "0%"
    book.save("class.xlsx")
    assert totals(run_command("grade", STOCK_FILE, "class.xlsx", "--to", "json")) == [("1001", 2), ("Bo", 1)]


def test_odd_rows_and_columns_are_reported_and_the_rest_is_marked():
    result = grade("student,slope,slop,p_r\nAnn,38.76,1,\nann,what,,\nBo,1,234.5,1,0.008\n", "--to", "json")
    assert totals(result) == [("Ann", 1), ("ann", 0), ("Bo", None)]
    for remark in (
        'column "slop" is not an answer',
        "repeated, in rows 2 and 3",
        'read slope "what"',
        "more cells",
    ):
        assert remark in result.stderr


def test_a_spreadsheet_of_marks_holds_no_formula():
    result = grade("student,variant,slope\n=SUM(A1),@x,+cmd\n-2+3,,38.76\n", "--to", "csv")
    first, second = csv.DictReader(io.StringIO(result.stdout))
    assert (first["student"], first["variant"], second["student"]) == ("'=SUM(A1)", "'@x", "'-2+3")
    assert (first["slope"], first["slope verdict"], second["total"]) == ("", "unreadable", "1")


def test_the_report_sums_up_the_class_and_keeps_text_as_text(tmp_path):
    sheet = "student,s_yx\n# $A_1$ *B*,79.22\nBo,79.2\nCy,\\input{x}\n"
    assert "**divided by n**: 2 students, in s_yx." in grade(sheet).stdout
    assert "# $A_1$ *B*: 0 of 1" in grade(sheet, "--to", "html").stdout
    assert "Output written" in pdflatex_log(grade(sheet, "--to", "latex").stdout, tmp_path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,slope\nAnn,1\n", 'no column called "student"'),
        ("student,gradient\nAnn,1\n", "no column for an answer"),
        ("student,slope,Slope\nAnn,1,2\n", "two columns are called"),
        ("student,slope\n", "no students"),
        ("", "is empty"),
    ],
)
def test_a_bad_sheet_is_refused(text, message, tmp_path):
    result = grade(text, "-o", "marks.csv")
    assert (result.exit_code, (tmp_path / "marks.csv").exists()) == (2, False)
    assert message in result.stderr


def test_the_sheet_is_never_overwritten():
    assert "is an input" in grade("student,slope\nAnn,1\n", "-o", "class.csv").stderr


def test_each_student_is_marked_on_their_own_variant(folder):
    result = grade(
        "student,variant,slope\nBo,1,2\nAnn Lee,,3\nCy,001,3\nDi,9,2\n", "--to", "json", problem=folder
    )
    assert totals(result) == [("Bo", 1), ("Ann Lee", 1), ("Cy", 0), ("Di", None)]
    assert 'variant "9" is unknown' in result.stderr


def test_a_folder_is_marked_from_what_it_stores(folder):
    shutil.copy(folder / "ann-lee" / "marking.json", folder / "001")
    (folder / "001" / "problem.toml").unlink()
    assert totals(grade("student,variant,slope\nBo,1,3\n", "--to", "json", problem=folder)) == [("Bo", 1)]


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("problem.toml", "20", "25", "has been edited"),
        ("marking.json", '"schema":2', '"schema":3', "needs a newer"),
        ("marking.json", '"items"', '"things"', "is damaged"),
        ("problem.toml", "ask", '# Checked.\ntitle = "New"\nask', ""),
    ],
)
def test_a_changed_folder(folder, name, old, new, message):
    file = folder / "001" / name
    file.write_text(file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    result = grade("student,variant,slope\nBo,1,2\n", problem=folder)
    assert (result.exit_code, message in result.stderr) == (2 if message else 0, True)


def test_a_bare_name_means_the_first_of_several_x():
    Path("p.toml").write_text(
        'ask = [{find = "prediction", at = [2, 5]}]\ngiven = {slope = 3, intercept = 1}'
    )
    result = grade("student,y_hat,y_hat_at_5\nAnn,7,16\nBo,16,16\n", "--to", "json", problem="p.toml")
    assert totals(result) == [("Ann", 2), ("Bo", 1)]
    assert 'column "y_hat" was marked as y_hat_at_2' in result.stderr


def test_a_class_report_is_titled_after_the_problem():
    Path("p.toml").write_text('title = "Quiz 3"\nask = "slope"\ngiven = {sxx = 41.5, sxy = 97.3}')
    run_command("variants", "p.toml", "--count", 2, "-o", "quiz")
    assert grade("student,variant,slope\nAnn,v002,1\n", problem="quiz").stdout.startswith("# Quiz 3: marks\n")
