"""Answers as students type them."""

from random import Random

import pytest

from solver.assessment.typed_answers import read_bounds, read_decision, read_number


@pytest.mark.parametrize(
    ("cell", "values"),
    [
        ("3333/86", [3333 / 86]),
        ("3333 / 86 = 38.76", [38.76]),
        ("72%", [0.72, 72]),
        ("72 percent", [0.72, 72]),
        ("1,234.5", [1234.5]),
        ("1 234,5", [1234.5]),
        ("38,76", [38.76]),
        ("1,234", [1234, 1.234]),
        ("1.234", [1.234]),
        ("−0.85", [-0.85]),
        ("- .85", [-0.85]),
        ("(44.3)", [-44.3]),
        ("-$5.20", [-5.2]),
        ("432 shares", [432]),
        ("221.67 EUR", [221.67]),
        ("38.8 shares/year", [38.8]),
        ("12.5 m²", [12.5]),
        ("21.5°C", [21.5]),
        ("b1 ≈ 38.76.", [38.76]),
        ("about 432", [432]),
        ("t = -8.96, df = 6", [-8.96]),
        ("t(6) = -8.96", [-8.96]),
        ("b = 4.5 * 2 = 9", [9]),
        ("5.58 (3 s.f.)", [5.58]),
        ("5.58 to 2dp", [5.58]),
        ("5.577…", [5.577]),
        ("0.003**", [0.003]),
        ("(-0.172)", [-0.172]),
        ("minus 0.172", [-0.172]),
        ("½", [0.5]),
        ("1.2E-5", [1.2e-5]),
        ("1.2 × 10⁻⁵", [1.2e-5]),
        ("1.2*10^(-5)", [1.2e-5]),
        ("３８.８\u200b", [38.8]),
    ],
)
def test_numbers(cell, values):
    assert [each.value for each in read_number(cell)] == pytest.approx(values)


@pytest.mark.parametrize(
    "cell",
    [
        "dunno",
        "38 or 40",
        "44.3 + 38.8x",
        "(194, 670)",
        "432 ± 80",
        "1/0",
        "1e999999999",
        "9**9**9",
        "#DIV/0!",
        "2027-01-02",
        "12:30",
        "3½",
        "t = 2.5, p = 0.03",
        "r = 0.9 so r² = 0.81",
        "p < 0.01",
        "9" * 400,
    ],
)
def test_what_is_not_one_number(cell):
    assert read_number(cell) == ()


@pytest.mark.parametrize(
    ("cell", "bounds"),
    [
        ("p < 0.01", (0, 0.01)),
        ("<.001", (0, 0.001)),
        ("P-value ≤ 5%", (0, 0.05)),
        ("p > 0.10", (0.1, 1)),
        ("0.005 < p < 0.01", (0.005, 0.01)),
        ("between 0.02 and 0.05", (0.02, 0.05)),
        ("less than 0.01", (0, 0.01)),
        ("0.05 > p < 0.01", None),
    ],
)
def test_bracketed_p_values(cell, bounds):
    assert read_bounds(cell) == bounds


@pytest.mark.parametrize(
    ("reject", "cells"),
    [
        (
            True,
            [
                "reject",
                "Reject H₀.",
                "significant",
                "accept H1",
                "H1 is accepted",
                "reject the null hypothesis of no correlation",
                "Reject H0: no linear relationship",
                "Reject H0 as the slope is not zero",
                "reject because p is not above 0.05",
                "Reject H0 in favour of H1",
                "do not accept H0",
                "significantly different from zero",
                "reject the null and accept the alternative",
            ],
        ),
        (
            False,
            [
                "do not reject",
                "Fail to reject H0",
                "don’t reject",
                "accept H0",
                "not significant",
                "insignificant",
                "FTR",
                "Ha rejected",
                "H0 is not rejected",
                "Accept H0 (no relationship)",
                "Accept H0 at the 5% significance level",
                "Retain H0 as there is no evidence",
                "Since t is not in the critical region we accept H0",
                "There is not enough evidence that we can reject H0",
                "No, do not reject",
                "doesnt reject",
                "rejection failed",
                "reject H0? no",
            ],
        ),
        (
            None,
            [
                "yes",
                "0.05",
                "reject or do not reject",
                "reject/accept",
                "reject: no",
                "p > 0.05 at the 5% significance level",
            ],
        ),
    ],
)
def test_decisions(reject, cells):
    assert {cell: read_decision(cell) for cell in cells} == dict.fromkeys(cells, reject)


def test_any_text_gives_finite_numbers_or_nothing():
    random, pieces = Random(1), [*"0123456789.,-+/ %()<>=ep$^²", "10^", "e400", "٣", "between ", " and "]
    for _ in range(5000):
        cell = "".join(random.choices(pieces, k=random.randint(1, 8)))
        values = [*(each.value for each in read_number(cell, True)), *(read_bounds(cell) or ())]
        assert all(abs(value) < float("inf") for value in values), cell
