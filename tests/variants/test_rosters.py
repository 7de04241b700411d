"""Class lists as people keep them."""

import json
from pathlib import Path

import pytest
from variant_support import LINE, command

import solver
from solver.variants import read_roster

CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (101)\n,,,,,Manual Posting\n"
    '    Points Possible,,,,,10.00\n"Lee, Ann",11,s1,alee,A,\n"Student, Test",13,,abc,A,\n'
)
BOTH = ["Ann Lee", "Bo Lin"]


@pytest.fixture(autouse=True)
def beside_a_problem(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("line.toml").write_text(LINE)


def read(text, column=None):
    Path("class.csv").write_text(text, encoding="utf-8-sig")
    warnings = []
    return read_roster("class.csv", column, warnings.append), " ".join(warnings)


@pytest.mark.parametrize(
    ("text", "students"),
    [
        ("Ada Lovelace\nAlan M. Turing\n", ["Ada Lovelace", "Alan M. Turing"]),
        ("Name\r\nAda Lovelace\r\n\r\nAlan\r\n", ["Ada Lovelace", "Alan"]),
        ("Lovelace, Ada\nLast, James\nNom, Kim\n", ["Lovelace, Ada", "Last, James", "Nom, Kim"]),
        ('Student\n"Ann\nLee"\nBo Lin\n', BOTH),
        ("Student 1\nStudent 2\n", ["Student 1", "Student 2"]),
        ("Name,Role\nAnn Lee,Student\nBo Lin,Student\n", BOTH),
        ("Max\nSuma\nSoma\n", ["Max", "Suma", "Soma"]),
        ("Name,Surname\nAnn Lee,Lee\nBo Lin,Lin\n", BOTH),
    ],
)
def test_a_plain_roster_needs_no_warning(text, students):
    assert read(text) == (students, "")


@pytest.mark.parametrize(
    "heading",
    [
        *("Student Names", "Pupil", "PUPILS:", "Student's name", "Name of student", "Learner", "Full_Name"),
        *("Candidate name", "Students (2027)", "Name and surname", "Class list", "Students in Stats 101"),
    ],
)
def test_a_heading_is_not_a_student(heading):
    students, said = read(f"{heading}\nAnn Lee\nBo Lin\n")
    assert students == BOTH and f'"{heading}"' in said


@pytest.mark.parametrize(
    ("text", "students", "choice"),
    [
        (CANVAS, ["Lee, Ann"], 'row 2 is passed over, as not data: "Manual Posting"'),
        (CANVAS.replace(",,,,,Manual Posting\n", ""), ["Lee, Ann"], '"Student, Test 13'),
        ("LastName,FirstName,ID\nPoints Possible,,\nLee,Ann,1\nStudent,Test,2\nLin,Bo,3\n", BOTH, "row 4"),
        (
            "Last Name,First Name,Username\nLee,Ann,a\nLin,Bo,b\nX_PreviewUser,Al,x_previewuser\n",
            BOTH,
            "row 4",
        ),
        ("Lee, Ann\nStudent, Test\nLin, Bo\n", ["Lee, Ann", "Lin, Bo"], "row 2"),
        ("Name,Quiz\nAnn Lee,7\nBo Lin,9\nClass average,8\n", BOTH, "row 4"),
        ("Statistics 101\nFirst name;Last name;ID\nAnn;Lee;7\nBo;Lin;9\n", BOTH, '"Statistics 101"'),
        ("Name,Surname\nAnn,Lee\nBo,Lin\n", BOTH, '"Name" and "Surname"'),
        ("Surname,Name\nLee,Ann\nLin,Bo\n", BOTH, '"Name" and "Surname"'),
        ("Pupil,Surname\nAnn,Lee\nBo,Lin\n", BOTH, '"Pupil" and "Surname"'),
        ("Name;Vorname\nLee;Ann\nLin;Bo\n", BOTH, '"Vorname" and "Name"'),
        ("Nom;Prénom\nLee;Ann\nLin;Bo\n", BOTH, '"Prénom" and "Nom"'),
        ("Surname,Forename,Form\nLee,Ann,7B\nLin,Bo,7B\n", BOTH, '"Forename" and "Surname"'),
        ("Student,Name\n1001,Ann Lee\n1002,Bo Lin\n", BOTH, 'under "Name"'),
        ("Student ID,Email\n1001,a@x.org\n1002,b@x.org\n", ["1001", "1002"], 'under "Student ID"'),
        ("Elever\nAnn Lee\nBo Lin\n", ["Elever", *BOTH], '"Elever" is taken for a student'),
        ("Student,ID\nAda,007\nBo,8\nada,009\n", ["Ada (007)", "Bo", "ada (009)"], 'their "ID" added'),
        ("Name,ID,Email\nAda,,a@x.org\nAda,9,b@x.org\n", ["Ada (a@x.org)", "Ada (b@x.org)"], '"Email"'),
        ("Name,ID,Section\nAda,7,A\nAda,7,B\n", ["Ada"], "same ID in rows 2 and 3"),
    ],
)
def test_each_choice_is_said(text, students, choice):
    found, said = read(text)
    assert found == students and choice in said


@pytest.mark.parametrize(("column", "students"), [("id", ["11"]), ("4", ["alee"]), ("Student", ["Lee, Ann"])])
def test_a_chosen_column_holds_only_students(column, students):
    assert read(CANVAS, column)[0] == students


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Student,Section\nAda,A\nAda,B\n", 'row 3: "Ada" is also in row 2'),
        ("Student,ID\nAda,\nAda,\n", 'row 3: "Ada" is also in row 2'),
        ("Student,ID\nAda,007\n,009\n", "row 3: the student's name is missing"),
        ("Student,Email\n,a@x.org\nAda,b@x.org\n", "row 2: the student's name is missing"),
        ("Ada,7,A\nAlan,9,B\n", "--column"),
        ("Student\n", "has no students"),
        ("Student,ID\nPoints Possible,\n", "has no students"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(solver.ProblemError, match=message):
        read(text)


@pytest.mark.parametrize(
    "sheet",
    [
        "student,slope\nJohn Smith (1042),{}\njohn smith 2077,{}\n",
        "student,ID,slope\nPoints Possible,,1\nJohn Smith,1042,{}\nJohn Smith,2077,{}\n",
    ],
)
def test_namesakes_get_their_own_papers_and_marks(sheet):
    Path("class.csv").write_text("Student,ID\nJohn Smith,1042\nJohn Smith,2077\n")
    made = command("variants", "line.toml", "--roster", "class.csv", "-o", "quiz")
    assert '2 students are called "John Smith"' in made.stderr
    folders = [Path("quiz/john-smith-1042"), Path("quiz/john-smith-2077")]
    assert "John Smith (2077)" in (folders[1] / "question.md").read_text(encoding="utf-8")
    Path("sheet.csv").write_text(sheet.format(*(solver.solve(e / "problem.toml")["slope"] for e in folders)))
    students = json.loads(command("grade", "quiz", "sheet.csv", "--to", "json").stdout)["students"]
    assert [each["answers"]["slope"]["verdict"] for each in students] == ["correct", "correct"]
