"""Exports, read back and marked as Moodle and Canvas would."""

import html
import re
from decimal import Decimal
from pathlib import Path

import pytest
from click.testing import CliRunner
from course_sites import import_canvas, import_moodle, read_gaps
from examples import GOLDEN, STOCK
from scipy import stats

import solver
from solver.cli import main
from solver.exports import export
from solver.exports.moodle import in_a_gap
from solver.variants import variant_problems

STOCK_FILE = GOLDEN / "company-stock" / "problem.toml"
DECISIONS = {True: "Reject the null hypothesis", False: "Do not reject the null hypothesis"}


def problem_of(**settings):
    return solver.solve(**settings).worksheet.problem


def clozes(problem, *more):
    return import_moodle(export(problem, "moodle", *more).content)[1]


def quizzes(problem, *more):
    return list(import_canvas(export(problem, "qti", *more).content).values())


def printed_data(text):
    rows = re.findall("<tr>(.*?)</tr>", text)[:2]
    return [[float(cell) for cell in re.findall(r">(\d+)<", row)] for row in rows]


def entries(solution):
    """What a student who copied the solution would enter."""
    for part in solution.parts:
        for answers in part.at_each_x.values() or [part.answers]:
            yield from (answers[name].shown for name in part.answers)
        if part.reject is not None:
            yield DECISIONS[part.reject]


def in_units_asked(entry, item):
    power = re.search(r"multiply your answer by \\\(10\^\{(\d+)\}", item.text)
    return str(Decimal(entry).scaleb(int(power[1]))) if power else entry


@pytest.mark.parametrize("file", sorted(GOLDEN.glob("*/problem.toml")), ids=lambda file: file.parent.name)
def test_the_solutions_own_answers_earn_full_marks(file):
    problem = solver.load(file)
    typed = list(entries(solver.solve(problem)))
    (cloze,), ((_, *items),) = clozes(problem), quizzes(problem)
    for entry, gap, item in zip(typed, cloze.gaps, items, strict=True):
        assert gap.mark(entry)[0] == 1 and item.is_right(in_units_asked(entry, item))
        assert "<h" in item.feedback["general_fb"]


def test_each_variant_is_marked_from_the_data_that_it_prints():
    problem = problem_of(**STOCK, ask=["line", "slope_test"])
    made = variant_problems(problem, 4, 9).values()
    for variant, cloze, (shown, *items) in zip(
        made, clozes(problem, 4, 9), quizzes(problem, 4, 9), strict=True
    ):
        data = printed_data(cloze.text)
        assert data == printed_data(shown.text) and data[1] == list(variant.sample.y.values)
        fit = stats.linregress(*data)
        right = [f"{value:.3g}" for value in (fit.slope, fit.intercept, fit.slope / fit.stderr, fit.pvalue)]
        wrong = [str(float(each) * 2 + 9) for each in right]
        for typed, decision, mark in ((right, fit.pvalue < 0.05, 1), (wrong, fit.pvalue > 0.05, 0)):
            for entry, gap, item in zip([*typed, DECISIONS[bool(decision)]], cloze.gaps, items, strict=True):
                assert gap.mark(entry)[0] == item.is_right(entry) == mark


def test_a_classic_mistake_gets_its_feedback_and_no_marks():
    problem = problem_of(**STOCK, ask=["line"])
    swapped = f"{stats.linregress(STOCK['y'], STOCK['x']).slope:.4g}"
    share, feedback = clozes(problem)[0].gaps[0].mark(swapped)
    assert share == 0 and "swapped" in feedback
    item = quizzes(problem)[0][1]
    assert not item.is_right(swapped) and "swapped" in item.feedback["general_incorrect_fb"]


def test_a_student_with_a_t_table_is_marked_right():
    problem = problem_of(**STOCK, at=10, ask=["prediction_interval"])
    assert clozes(problem)[0].gaps[0].mark("194.138")[0] == 1 and quizzes(problem)[0][1].is_right("194.138")


def test_canvas_asks_for_a_tiny_slope_in_other_units():
    _, slope, intercept = quizzes(problem_of(x=[10000, 20000, 30000], y=[1.1, 1.3, 1.4], ask=["line"]))[0]
    assert r"units of \(10^{-5}\)" in slope.text and "units" not in intercept.text
    assert slope.is_right("1.5") and not any(map(slope.is_right, ["0", "0.000015", "1.6"]))


@pytest.mark.parametrize("feedback", [r"Use \frac{a}{b}", "x ~ y # z", "a < b & c", "ends in \\"])
def test_feedback_cannot_end_a_gap(feedback):
    first, second = read_gaps(f"{{1:NUMERICAL:=1:0#{in_a_gap(feedback)}}} {{2:NUMERICAL:=2:0}}")
    assert first.mark("1") == (1, html.escape(feedback, quote=False)) and second.weight == 2


def test_users_text_stays_text():
    name = r"<b>R&D</b> ]]> {1:NM:=3} $$ \(x"
    problem = problem_of(
        title="A/B <test> & ]]>",
        x={"name": name, "values": STOCK["x"]},
        y=STOCK["y"],
        ask=[{"find": "slope", "label": "{9:NM:=1}", "question": "Find $b^{2:NM:=1}$ for {{x}}."}, "r"],
    )
    category, (cloze,) = import_moodle(export(problem, "moodle").content)
    assert category == "$course$/top/A//B <test> & ]]>" and len(cloze.gaps) == 2
    for text in (cloze.text, cloze.solution, quizzes(problem)[0][0].text):
        assert name in html.unescape(re.sub("</?span>", "", text))
        assert "<b>" not in text and "$$" not in text


def test_points_that_are_not_whole_keep_their_proportions():
    problem = problem_of(
        **STOCK, ask=[{"find": "line", "points": 3}, {"find": "r", "points": 2}, {"find": "sse", "points": 0}]
    )
    rendered = export(problem, "moodle")
    assert [gap.weight for gap in import_moodle(rendered.content)[1][0].gaps] == [3, 3, 4]
    assert "maximum mark to 5" in rendered.warnings[0]
    assert [item.points for item in quizzes(problem)[0]] == [0, 1.5, 1.5, 2]


def test_the_command_writes_the_same_bytes_each_time(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        return CliRunner().invoke(main, ["export", str(STOCK_FILE), *arguments], catch_exceptions=False)

    Path("class.txt").write_text("Ada Lovelace\nAlan Turing\n")
    for name in ("one.zip", "two.zip"):
        run("--roster", "class.txt", "-o", name)
    assert Path("one.zip").read_bytes() == Path("two.zip").read_bytes()
    assert "Alan Turing" in list(import_canvas(Path("one.zip").read_bytes()))[1]
    assert len(import_moodle(run("--to", "moodle", "--count", "2").stdout_bytes)[1]) == 2
    for arguments in (["--to", "qti"], ["-o", "quiz.pdf"], ["--count", "0", "-o", "quiz.xml"]):
        assert run(*arguments).exit_code == 2
    assert not list(Path().glob("quiz*"))
