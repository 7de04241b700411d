"""Past a limit, the refusal is clear, and comes within a small allowance of memory and processor time."""

import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from examples import ROOT, STOCK

from solver import limits

resource = pytest.importorskip("resource")

MOST_BYTES = 1_500_000_000
MOST_SECONDS = 20
DATA = f"x.values = {STOCK['x']}\ny.values = {STOCK['y']}\n"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def refusal(*arguments):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
        resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))

    command = [sys.executable, "-m", "solver", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap)
    assert (done.returncode, done.stdout) == (2, ""), done.stderr[-500:]
    assert len(done.stderr) < 1000
    return done.stderr


def own(formula):
    return f'{DATA}ask = ["q"]\nquantities.q.formula = "{formula}"'


def each_the_square_of_the_last(count, first="r_squared"):
    formulas = "".join(f'quantities.q{n + 1}.formula = "q{n} * q{n}"\n' for n in range(count))
    return f'{DATA}ask = ["q{count}"]\nquantities.q0.formula = "{first}"\n{formulas}'


PROBLEM_FILES = {
    "an exponent": (f"{DATA}at = 1e999999999", "outside the accepted sizes"),
    "an exponent in quotes": (f'{DATA}at = "1e-999999999"', "outside the accepted sizes"),
    "an exponent of an exponent's length": (f"{DATA}at = 1e{'9' * 5000}", "too long"),
    "digits": (f"{DATA}at = 0.{'3' * 10**6}", "at most 40 digits"),
    "a whole number's digits": (f"{DATA}at = {'3' * 10**6}", "too long"),
    "hexadecimal digits": (f"{DATA}at = 0x{'f' * 10**6}", "too long"),
    "a title of hexadecimal digits": (f"{DATA}title = 0x{'f' * 10**6}", "too long"),
    "a fraction's digits": (f'{DATA}at = "1/{"3" * 10**6}"', "not a number"),
    "places": (f"{DATA}rounding.places = 1e9", "from 0 to 20"),
    "n": ("given = { n = 1e30, r = 0.5 }", "1,000,000,000"),
    "asks": (f"{DATA}ask = {['line'] * 10**5}", "at most 200 asks"),
    "values of at": (f"{DATA}at = {[1] * 10**5}", "at most 200 values"),
    "a title": (f"{DATA}title = '{'a' * 10**6}'", "limit of 500"),
    "a key": (f"{DATA}{'a' * 10**6} = 1", "unknown key"),
    "nesting": (f"{DATA}at = {'[' * 10**5}{']' * 10**5}", "nested too deeply"),
    "a dotted key": (f"{DATA}{'a.' * 10**5}a = 1", "nested too deeply"),
    "a tower of powers": (own("slope * 9**9**9"), "too large"),
    "a power of a power": (own("((((slope^99)^99)^99)^99)^99"), "too large"),
    "a small power of a power": (own("((((r_squared^99)^99)^99)^99)^99"), "too large or too small"),
    "an exponent in a formula": (own("slope * 1e999999999"), "too large"),
    "a formula's depth": (own("sqrt(" * 50 + "slope" + ")" * 50), "more than 20 operations"),
    "a result that shrinks": (each_the_square_of_the_last(45), "limit"),
    "a result that lengthens": (each_the_square_of_the_last(45, "1 + 1 / (n * 1e9)"), "limit"),
    "own quantities": (each_the_square_of_the_last(5000), "at most 50"),
    "a file's size": (f"{DATA}#{'a' * limits.MAX_SETTINGS_BYTES}", "larger than the limit"),
    "an endless data file": ('data = "/dev/zero"', "larger than the limit"),
}


@pytest.mark.parametrize("case", PROBLEM_FILES)
def test_a_problem_file(case):
    text, cause = PROBLEM_FILES[case]
    Path("p.toml").write_text(text)
    assert cause in refusal("solve", "p.toml", "--root", "/")


DATA_FILES = {
    "rows": (lambda: "1,2\n" * (limits.MAX_ROWS + 1000), "more than 2,000,000 rows"),
    "cells": (lambda: ("1," * 999 + "1\n") * 90_000, "more than 20,000,000 cells"),
    "one long line": (lambda: "x,y\n" + "1," * 30_000_000, "more than 20,000,000 cells"),
    "an exponent": (lambda: "x,y\n1,2\n2,1e999999999\n3,5\n", "too large or too small"),
    "digits": (lambda: f"x,y\n1,2\n2,{'7' * 10**5}\n3,5\n", "more than 40 digits"),
}


@pytest.mark.parametrize("case", DATA_FILES)
def test_a_data_file(case):
    text, cause = DATA_FILES[case]
    Path("d.csv").write_text(text())
    assert cause in refusal("solve", "d.csv")


def test_a_workbook_that_unpacks_too_far():
    with zipfile.ZipFile("d.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as workbook:
        workbook.writestr("xl/worksheets/sheet1.xml", b" " * (limits.MAX_DATA_BYTES + 1))
    assert "unpacks to more than" in refusal("solve", "d.xlsx")


def test_a_workbook_with_one_far_cell():
    import openpyxl

    workbook = openpyxl.Workbook()
    workbook.active["A1"] = workbook.active["XFD1048576"] = 1
    workbook.save("d.xlsx")
    assert re.search("too large|spans more than", refusal("solve", "d.xlsx"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["variants", "p.toml", "--count", "999999999", "-o", "quiz"], "from 1 to 5,000"),
        (["export", "p.toml", "--count", "999999999", "-o", "quiz.xml"], "from 1 to 5,000"),
        (["solve", "p.toml", "--places", "50"], "Error: --places: this must be a whole number from 0 to 20."),
        (["solve", "--given", "n=1e999999999"], "Error: --given n: 1e999999999 is outside"),
    ],
)
def test_an_option(arguments, cause):
    Path("p.toml").write_text(DATA)
    assert cause in refusal(*arguments)


def test_a_sheet_of_responses():
    Path("p.toml").write_text(DATA)
    Path("class.csv").write_text("student,slope\n" + "Ada,38.76\n" * (limits.MAX_STUDENTS + 1))
    assert "more than 100,000 students" in refusal("grade", "p.toml", "class.csv")


def test_a_tower_of_powers_in_a_template():
    Path("mine/wording").mkdir(parents=True)
    Path("mine/wording/opening.j2").write_text("<< 9 ** (9 ** 9) >>")
    Path("p.toml").write_text(f'{DATA}templates = "mine"')
    assert "line 1: this power is too large" in refusal("solve", "p.toml")


def test_the_manual_states_every_limit():
    manual = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")
    for name in filter(str.isupper, vars(limits)):
        value = getattr(limits, name)
        assert (f"{value // 10**6} MB" if name.endswith("BYTES") else f"{value:,}") in manual, name
