"""Shorthand for the tests of variants and of exports."""

from pathlib import Path

from click.testing import CliRunner
from examples import GOLDEN

from solver.cli import main
from solver.problem.reading import read_problem
from solver.problem.toml_files import parse_settings

STOCK_FILE = GOLDEN / "company-stock" / "problem.toml"
DATA = """
x = { name = "years", values = [6, 12, 14, 6, 9, 13, 15, 9] }
y = { name = "shares", values = [300, 408, 560, 252, 288, 650, 630, 522] }
"""
LINE = f'{DATA}ask = ["line"]\n'


def problem_of(text):
    return read_problem(parse_settings(text, "quiz.toml"), Path())


def command(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
