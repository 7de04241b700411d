"""Published examples, from their own givens, in every notation."""

import tomllib
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest
from reading_back import faults_in

import solver
from solver.problem.notation import preset_names

CASES = tomllib.loads(
    Path(__file__).with_name("published_cases.toml").read_text("utf-8"), parse_float=Decimal
)


@pytest.mark.parametrize("notation", preset_names())
@pytest.mark.parametrize("name", CASES)
def test_reaches_every_reference_value(name, notation):
    problem, reference = CASES[name]["problem"], CASES[name]["reference"]
    solution = solver.solve(**problem, notation=notation, ask=list(reference))
    for quantity, expected in reference.items():
        assert abs(solution[quantity].exact - Fraction(expected)) <= abs(Fraction(expected)) / 10**17, (
            quantity
        )
    assert faults_in(solution.latex()) == []
