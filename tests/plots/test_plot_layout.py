"""What is drawn, and where."""

from functools import cache
from itertools import combinations

import numpy as np
import pytest
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from msgspec.structs import replace
from plot_cases import CASES, curve, maths, scatter, text
from scipy import stats

from solver.plots import pens
from solver.plots.composing import composed
from solver.plots.densities import heights
from solver.plots.geometry import Box, spread
from solver.plots.saving import house_settings
from solver.plots.specs import Point, PointsApart


def drawn(spec):
    with house_settings():
        return composed(spec)


@cache
def case(name):
    return drawn(CASES[name])


def words(written):
    lines = ("".join(run.content for run in line) for line in written.lettering.lines)
    return "\n".join(lines).replace("${-}$", "−")


def texts(sheet):
    return [words(each) for each in sheet.written]


def box_of(sheet, content):
    return next(each.box for each in sheet.written if content in words(each))


def middle(box):
    return (box.left + box.right) / 2


def lines(sheet):
    return [each for each in sheet.finished().artists if isinstance(each, Line2D)]


def dots(sheet, pen):
    return next(each for each in lines(sheet) if each.get_marker() == pen.shape).get_xydata()


def strokes(sheet, pen):
    unmarked = [each for each in lines(sheet) if each.get_marker() == "None"]
    return [each.get_xydata() for each in unmarked if (each.get_linewidth(), each.get_color()) == pen[:2]]


def shades(sheet):
    return [each.get_xy() for each in sheet.finished().artists if isinstance(each, Polygon)]


def reading(sheet, first, second):
    """Reads a place off the horizontal axis, as a reader would, from two of its labels."""
    start, end = (middle(sheet.written[texts(sheet).index(str(tick))].box) for tick in (first, second))
    return lambda place: first + (place - start) * (second - first) / (end - start)


@pytest.mark.parametrize("name", CASES)
def test_text_stays_on_the_page_and_clear_of_other_text(name):
    sheet = case(name)
    for each in sheet.written:
        assert 0 <= each.box.left < each.box.right <= CASES[name].width_inches * 72
    for first, second in combinations(sheet.written, 2):
        assert not first.box.overlaps(second.box), (words(first), words(second))


@pytest.mark.parametrize("name", CASES)
def test_no_line_or_point_touches_text(name):
    sheet = case(name)
    for line in lines(sheet):
        ink = line.get_xydata()
        if line.get_marker() == "None":
            ink = np.linspace(ink[:-1], ink[1:], 200 if len(ink) == 2 else 5).reshape(-1, 2)
        for each in sheet.written:
            inside = (ink > each.box[:2]) & (ink < each.box[2:])
            assert not inside.all(axis=1).any(), words(each)


@pytest.mark.parametrize(
    ("name", "ticks"),
    [
        ("years", ["2019", "2020", "2021", "10,000"]),
        ("close", ["100\u202f000\u202f001", "100\u202f000\u202f003", r"$1.5 \times 10^{-6}$"]),
        ("extreme", [r"$2{,}5 \times 10^{9}$", r"$-1 \times 10^{-12}$", "0"]),
        ("constant", ["4", "5", "6"]),
        ("residuals", ["−30", "0", "30"]),
    ],
)
def test_ticks(name, ticks):
    assert set(ticks) <= set(texts(case(name)))


def test_ticks_take_the_decimal_mark():
    assert "0,30" in texts(drawn(scatter([0.1, 0.2, 0.4], [1, 2, 4], decimal_mark=",")))


def test_points_stand_over_their_ticks():
    sheet = case("bands")
    read = reading(sheet, 5, 20)
    assert read(dots(sheet, pens.DOT)[:, 0]) == pytest.approx(CASES["bands"].x)
    assert read(dots(sheet, pens.MARKED)[0, 0]) == pytest.approx(12.5)


def test_guides_join_the_marked_point_to_both_axes():
    sheet = case("bands")
    [(x, y)] = dots(sheet, pens.MARKED)
    left = max(each[0, 0] for each in strokes(sheet, pens.RULE) if each[1, 1] > 100 and each[0, 1] == 0)
    assert np.allclose(strokes(sheet, pens.GUIDE), [[[x, 0], [x, y]], [[left, y], [x, y]]])


def test_the_legend_is_under_the_axis_name():
    sheet = case("bands")
    assert box_of(sheet, "95% confidence band").top < box_of(sheet, "Temperature").bottom < 0


def test_a_point_in_the_corner_has_its_label_beside_it():
    sheet = case("line only")
    [point] = dots(sheet, pens.MARKED)
    assert np.hypot(*(point - box_of(sheet, "846.0312").nearest_to(*point))) < 12


def test_labels_of_crowded_points_are_left_off_rather_than_overprinted():
    pile = PointsApart("unusual", [Point(2, 5, text(f"row {number}")) for number in range(40)])
    sheet = drawn(scatter([1, 2, 3], [1, 2, 9], apart=[pile]))
    boxes = [each.box for each in sheet.written if "row" in words(each)]
    assert boxes
    assert not any(first.overlaps(second) for first, second in combinations(boxes, 2))


@pytest.mark.parametrize(
    "typed", ["$5 or $6", "hours_per_week", "R&D share (%)", "°C", "m²", r"a\$b \alpha <c>"]
)
def test_plain_text_stays_as_typed(typed):
    sheet = drawn(scatter([1, 2], [1, 2], x_label=text(typed), y_label=()))
    assert typed in texts(sheet)
    assert not any(run.is_maths for run in sheet.written[texts(sheet).index(typed)].lettering.lines[0])


@pytest.mark.parametrize(
    ("latex", "shown"),
    [
        (r"\hat{\beta}_1", r"$\hat{\beta}_1$"),
        (r"\lvert t\rvert \ge 2{,}4", r"$| t| \geq 2{,}4$"),
        (r"t \approx -3", r"$t \approx{-}3$"),
        (r"\boxed{\beta_{12}} \le \frac{a}{b}", "boxed β_(12) ≤ (a)/(b)"),
        (r"\mathrm{x", "x"),
        ("a$b", "a$b"),
    ],
)
def test_maths_is_typeset_or_else_readable(latex, shown):
    assert shown in texts(drawn(scatter([1, 2], [1, 2], x_label=maths(latex), y_label=())))


def test_a_long_name_wraps_and_loses_nothing():
    wrapped = [each for each in texts(case("years")) if "\n" in each]
    assert [each.replace("\n", " ") for each in wrapped] == [CASES["years"].x_label[0].content] * 2


def test_a_formula_too_wide_for_the_page_shrinks():
    spec = scatter([1, 2], [1, 2], width_inches=2.5, x_label=maths("123456.789 + " * 3 + "x"))
    assert box_of(drawn(spec), "123456").right <= 2.5 * 72


def test_intervals_are_to_scale_and_in_order():
    sheet = case("intervals")
    read = reading(sheet, 500, 600)
    upper, lower = sorted(strokes(sheet, pens.HEAVY), key=lambda each: -each[0, 1])
    assert read(upper[:, 0]) == pytest.approx([509.15, 557.35])
    assert read(lower[:, 0]) == pytest.approx([462.85, 603.65])


def test_regions_start_at_the_critical_values():
    sheet = case("t")
    read = reading(sheet, 0, 1)
    left, right, _legend = (read(each[:, 0]) for each in shades(sheet))
    assert (left.min(), left.max(), right.min(), right.max()) == pytest.approx((-4, -2.4469, 2.4469, 4))
    assert read(dots(sheet, pens.DOT)[0, 0]) == pytest.approx(3.4)


def test_a_far_statistic_gets_an_arrow_and_leaves_the_curve_alone():
    assert np.array_equal(strokes(case("t far"), pens.CURVE)[0], strokes(case("t"), pens.CURVE)[0])
    assert dots(case("t far"), pens.RIGHT_ARROWHEAD)[0, 0] > 330
    assert dots(case("t far left"), pens.LEFT_ARROWHEAD)[0, 0] < 15


@pytest.mark.parametrize(
    ("statistic", "rejects"), [(27, False), (161.4, False), (161.5, True), (1e300, True)]
)
def test_past_a_break_the_statistic_keeps_its_side_of_the_critical_value(statistic, rejects):
    sheet = drawn(curve("f", (1, 1), statistic, right=161.45))
    assert (dots(sheet, pens.DOT)[0, 0] > shades(sheet)[0][:, 0].min()) == rejects


@pytest.mark.parametrize("name", [name for name, spec in CASES.items() if hasattr(spec, "family")])
def test_the_curve_is_tall_and_wide(name):
    width, height = np.ptp(strokes(case(name), pens.CURVE)[0], axis=0)
    assert width > 180
    assert height > 85


@pytest.mark.parametrize(
    ("family", "degrees", "oracle", "x"),
    [
        ("z", (), stats.norm, [-2, 0, 3]),
        ("t", (1,), stats.t, [-2, 0, 3]),
        ("t", (1e6,), stats.t, [-2, 0, 3]),
        ("f", (1, 6), stats.f, [0.5, 1, 4]),
        ("f", (2, 6), stats.f, [0.5, 1, 4]),
        ("f", (1e6, 1e6), stats.f, [0.998, 1, 1.004]),
    ],
)
def test_curves_have_the_shape_of_the_density(family, degrees, oracle, x):
    spec = replace(CASES["t"], family=family, degrees_of_freedom=degrees)
    ratios = heights(spec, np.array(x, dtype=float)) / oracle.pdf(x, *degrees)
    assert ratios == pytest.approx(ratios[0])


@pytest.mark.parametrize(
    ("centres", "expected"),
    [([20, 80], [20, 80]), ([50, 50], [39, 61]), ([0, 1], [10, 32]), ([99, 100], [68, 90])],
)
def test_labels_move_apart_no_more_than_they_must(centres, expected):
    assert spread(centres, [20, 20], 0, 100, 2) == pytest.approx(expected)


def test_boxes_that_only_touch_do_not_overlap():
    assert Box(0, 0, 2, 2).overlaps(Box(1, 1, 3, 3))
    assert not Box(0, 0, 2, 2).overlaps(Box(2, 0, 3, 2))
