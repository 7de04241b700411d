"""The checker must pass what is true and catch what is false, or the property test proves nothing."""

import pytest

from reading_back import faults_in, read_back

TRUE_LINES = [
    r"b_0 = \bar{y} - b_1\,\bar{x} \approx 451.25 - 38.75581 \times 10.5 \approx 44.3140",
    r"E \approx 2.447 \cdot 91.4789 \cdot 0.35764 \approx 80.057",
    r"b = \frac{41238 - 8(10.5)(451.25)}{968 - 84^2/8} = \frac{3333}{86} \approx 38.7558",
    r"b = \frac{2.01}{2} \approx 1.01",
    r"b = \frac{-2.01}{2} \approx -1.01",
    r"b = \frac{\sqrt{2} \times \sqrt{2}}{16} \approx 0.13",
    r"b = \frac{2}{6} = \frac{1}{3}",
    r"t = \frac{1}{\sqrt{0.09}} = \frac{1}{0.3} \approx 3.33",
    r"a = 3.2 - 2.3(-2) = 7.8",
    r"s = (-3)^2 - 3^2 = 0",
    r"y = 44.314 + 387.558 = 431.872 \approx 432",
    r"s = 1{,}000{,}000 + 2\,000 = 1002000",
    r"b = \frac{1}{3 \times 10^{9}} \approx 3.33 \times 10^{-10}",
    r"r = -\sqrt{0.25} = -\frac{1}{2} = -0.5",
    r"d = \lvert 2 - 5 \rvert = 3",
    r"u = \ln(10) \approx 2.3026",
    r"u = 2 e^{-0.5} \approx 1.2131",
    r"u = 2^{0.5} \approx 1.4142",
    r"u = \tanh\left(0.5\right) \approx 0.4621",
    r"u = \tanh^{-1}(0.5) \approx 0.5493",
    r"z_{\alpha/2} = z_{0.025} \approx 1.9600",
    r"t_{\alpha/2} = t_{0.025,\,6} \approx 2.4469118511",
    r"F_{\alpha} = F_{0.05;\,1;\,6} \approx 5.9874",
    r"p = P(Z > 1.96) \approx 0.02500",
    r"p = 2\,P(T_{\mathrm{df}} > \lvert t \rvert) \approx 2\,P(T_{6} > 3.9288) \approx 0.007723",
    r"p = P(T_1 < -1) = 0.25",
    r"p = P(F_{1,\,6} > 15.4358) \approx 0.007723",
    r"\lvert t \rvert \approx 3.9288 > 2.4469",
    r"\left(-1.5,\; 2\right)",
]

FALSE_LINES = [
    # The three lines of the company stock example's source that fail on a calculator.
    (r"b_0 \approx 451.25 - 38.7558 \cdot 10.5 \approx 44.3140", "misses its result"),
    (r"E \approx 2.447 \cdot 91.4789 \cdot 0.3576 \approx 80.057", "misses its result"),
    (r"E \approx 2.447 \cdot 91.4789 \cdot 1.0620 \approx 237.734", "misses its result"),
    (r"b = \frac{2.01}{2} \approx 1.00", "misses its result"),
    (r"b = \frac{-2.01}{2} \approx -1.00", "misses its result"),
    (r"b \approx \frac{1}{3.1} \approx \frac{1}{3} \approx 0.33", "misses its result"),
    (r"y \approx 44.314 + 387.558 \approx 431.871 \approx 432", "misses its result"),
    (r"b = \frac{2008}{2} \approx 1000", "misses its result"),
    (r"b = \frac{1}{3 \times 10^{9}} \approx 3.34 \times 10^{-10}", "misses its result"),
    (r"t = t_{0.025,\,7} \approx 2.4469", "misses its result"),
    (r"p = P(T_{6} > 3.9288) \approx 0.007723", "misses its result"),
    (r"b = \frac{1}{3} = 0.3333", "not exactly equal"),
    (r"b = \sqrt{2} = 1.41421356237", "not exactly equal"),
    (r"b = \frac{1}{2} = \frac{1}{2} = 0.5", "repeated line"),
    (r"a = 3 - -2 = 5", "two bare signs"),
    (r"\hat{y} = 3.4667 + -0.5 x", "two bare signs"),
    (r"a = 3 \times -2 = -6", "two bare signs"),
    (r"a \approx -0.00", "negative zero"),
    (r"s = -3^2 = -9", "unbracketed negative base"),
    (r"a = \cosh(1) \approx 1.5431", "unreadable"),
    (r"a = 2\frac{1}{2} = 1", "unreadable"),
    (r"a = 6/2(3) = 9", "unreadable"),
    (r"a = 2^10 = 1024", "unreadable"),
    (r"a = 2 3 = 6", "unreadable"),
    (r"a = 451.25 - b_1 \times 10.5 \approx 44.3", "unreadable"),
    (r"p = P(T_{6} \gg 3) \approx 0.01", "unreadable"),
    (r"t = t_{0.025} \approx 2.4469", "unreadable"),
    (r"a = \frac{1}{0} = 0", "calculator error"),
    (r"a = \sqrt{1 - 2} = 1", "calculator error"),
    (r"a = \ln(-1) = 1", "calculator error"),
    (r"t \approx 2.4469 > 2.4469", "false comparison"),
    (r"\left(2,\; 1\right)", "false comparison"),
]

SYMBOLIC_LINES = [
    r"y_i = \beta_0 + \beta_1 x_i + \varepsilon_i",
    r"\hat{y} = 44.3140 - 38.7558 x",
    r"t = \frac{r}{\sqrt{(1 - r^2)/(n - 2)}}",
    r"H_0\colon \rho = 0 \qquad\text{against}\qquad H_1\colon \rho \ne 0",
]


def kinds(latex, **settings):
    return [fault.partition(":")[0] for fault in faults_in(latex, **settings)]


def table(lead_in, *cells):
    rows = "".join(f"{name} & {cell} \\\\\n" for name, cell in zip(["i", 1, 2, "Total"], cells, strict=True))
    return f"{lead_in}\n\n\\begin{{tabular}}{{rr}}\n{rows}\\end{{tabular}}"


@pytest.mark.parametrize("line", TRUE_LINES)
def test_a_true_line_is_checked_and_passes(line):
    reading = read_back(rf"\[ {line} \]")
    assert reading.faults == []
    assert reading.lines_checked >= 1


@pytest.mark.parametrize("wrapping", [r"\[ %s \]", "Since $%s$, we stop."])
@pytest.mark.parametrize(("line", "kind"), FALSE_LINES)
def test_a_false_line_is_caught_for_the_right_reason(line, kind, wrapping):
    assert kind in kinds(wrapping % line)


@pytest.mark.parametrize("line", SYMBOLIC_LINES)
def test_a_symbolic_line_is_neither_a_fault_nor_counted(line):
    reading = read_back(rf"\[ {line} \]")
    assert (reading.faults, reading.lines_checked) == ([], 0)


def test_a_chain_runs_over_rows_until_the_next_left_side():
    rows = r"a &\approx 1/3.1 \\[2pt] &\approx 1/3 \approx 0.33 \\ b &= 1 + 1 = 2 \\ &n - 2 \\ &= 6"
    reading = read_back(rf"\begin{{align*}} {rows} \end{{align*}}")
    assert [fault.split(" gives")[0] for fault in reading.faults] == ["misses its result: 1/3.1"]
    assert reading.lines_checked == 2


@pytest.mark.parametrize(
    ("line", "settings", "expected"),
    [
        (r"b = 1\,000{,}5/2 = 500{,}25", {"decimal_comma": True}, []),
        (r"t = t_{0{,}025;\,6} \approx 2{,}447", {"decimal_comma": True}, []),
        (r"b = 1{,}001/2 \approx 0{,}500", {"decimal_comma": True}, ["misses its result"]),
        (r"b = 0.5", {"decimal_comma": True}, ["unreadable"]),
        (r"b = 2008/2 \approx 1000", {"significant": True}, []),
        (r"b = 2008/2 \approx 1000", {"significant": 3}, []),
        (r"b = 2010/2 \approx 1000", {"significant": 3}, ["misses its result"]),
        (r"b = 2008/2 \approx 1010", {"significant": True}, ["misses its result"]),
    ],
)
def test_numerals_are_read_in_the_stated_style(line, settings, expected):
    assert kinds(f"${line}$", **settings) == expected


def test_prose_is_searched_for_negative_zero_and_a_dollar_sign_opens_no_maths():
    assert kinds(r"From \$3 to \$4, it falls by $-$0.00 or $-$0.001.") == ["negative zero"]


@pytest.mark.parametrize(
    ("lead_in", "cells", "expected"),
    [
        ("The data.", ["1,000.5", "$-$2", "998.5"], []),
        ("The data.", [r"$4 \times 10^{-12}$", "0", r"$4 \times 10^{-12}$"], []),
        ("The data.", ["1", r"$\vdots$", "50"], []),
        ("The data.", ["0.33", "0.33", "0.67"], ["wrong total"]),
        ("The data.", [r"$\frac{1}{3}$", r"$\frac{2}{3}$", "1"], []),
        ("The data.", ["1", "one", "2"], ["unreadable"]),
        ("Each entry is rounded.", ["0.33", "0.33", "0.67"], []),
        ("Each entry is rounded.", ["0.33", "0.33", "0.68"], ["wrong total"]),
    ],
)
def test_a_column_adds_up_to_its_total(lead_in, cells, expected):
    assert kinds(table(lead_in, "$x$", *cells)) == expected
