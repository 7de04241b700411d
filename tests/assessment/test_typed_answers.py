"""Answers as students type them, which typed_answers.txt lists."""

import re
from pathlib import Path
from random import Random

import pytest

from solver.assessment.typed_answers import read_bounds, read_decision, read_number

_, *PARTS = re.split(
    r"\n\[(\w+)\]\n", Path(__file__).with_name("typed_answers.txt").read_text(encoding="utf-8")
)
CASES = {
    name: [line.split(" | ", 1) for line in lines.splitlines()]
    for name, lines in zip(PARTS[::2], PARTS[1::2], strict=True)
}


def numbers(meaning):
    return pytest.approx([float(each) for each in meaning.split() if each != "?"], rel=1e-12, abs=0)


@pytest.mark.parametrize(("meaning", "cell"), CASES["decisions"])
def test_decisions(meaning, cell):
    assert read_decision(cell) is {"reject": True, "keep": False, "?": None}[meaning]


@pytest.mark.parametrize(("meaning", "cell"), CASES["beyond_the_grammar"])
def test_other_words_are_never_misread(meaning, cell):
    assert read_decision(cell) in (None, meaning == "reject")


@pytest.mark.parametrize(("meaning", "cell"), [*CASES["numbers"], ("?", "9" * 400), ("38.8", "38.8\u200b")])
def test_numbers(meaning, cell):
    assert [each.value for each in read_number(cell)] == numbers(meaning)


@pytest.mark.parametrize(("meaning", "cell"), CASES["bounds"])
def test_bracketed_p_values(meaning, cell):
    assert list(read_bounds(cell) or ()) == numbers(meaning)


@pytest.mark.parametrize(("cell", "places"), [("3.427 481", 6), ("1.20-04", 6), ("38.40%", 4), ("1200", -2)])
def test_the_place_of_the_last_digit(cell, places):
    assert read_number(cell)[0].places == places


def test_any_text_gives_finite_numbers_or_nothing():
    random, pieces = Random(1), [*"0123456789.,-+/ %()<>=ep$^²", "10^", "e400", "٣", "between ", " and "]
    for _ in range(5000):
        cell = "".join(random.choices(pieces, k=random.randint(1, 8)))
        values = [*(each.value for each in read_number(cell, True)), *(read_bounds(cell) or ())]
        assert all(abs(value) < float("inf") for value in values), cell
