import pytest
from sample_documents import LONG_SUM

from solver.document.blocks import Display, Row
from solver.writers.line_breaks import fitted, lines, margin_warnings


@pytest.mark.parametrize(
    ("latex", "width", "expected"),
    [
        ("11 + 22 = 33 + 44", 20, ["11 + 22 = 33 + 44"]),
        ("11 + 22 = 33 + 44", 5, ["11 + 22 ", "= 33 + 44"]),
        ("11 + 22 = -33", 1, ["11 ", "+ 22 ", "= -33"]),
        ("(1 + 2) + (3 + 4)", 5, ["(1 + 2) ", "+ (3 + 4)"]),
        ("(1 + 2)", 1, ["(1 ", "+ 2)"]),
        (r"\frac{1 + 2}{3} \left[1 + 2\right)", 1, [r"\frac{1 + 2}{3} \left[1 + 2\right)"]),
    ],
)
def test_a_formula_breaks_at_the_best_place_that_it_has(latex, width, expected):
    assert lines(latex, width) == expected


def test_a_long_sum_is_carried_on_without_loss():
    display = fitted(Display([Row("", f"S = {LONG_SUM}")]))
    assert [row.left for row in display.rows] == ["S", "", ""]
    assert " ".join(row.right.removeprefix(r"\qquad {}") for row in display.rows) == f"= {LONG_SUM}"
    assert margin_warnings(display) == []


def test_the_rows_of_an_environment_are_measured_one_by_one():
    rows = r" \\ ".join(["a &= 1000.5 + 2000.5"] * 12)
    assert margin_warnings(Display([Row("", rf"\begin{{aligned}} {rows} \end{{aligned}}")])) == []
