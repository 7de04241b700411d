"""The same 23 equations in efficalc and in handcalcs. Run as a script, it solves one problem cold."""

import random
import sys

from problems import peer_inputs, random_sample

EQUATIONS = """\
x_m = S_x / n
y_m = S_y / n
b_1 = (S_xy - n * x_m * y_m) / (S_xx - n * x_m**2)
b_0 = y_m - b_1 * x_m
y_h = b_0 + b_1 * x_0
s = sqrt(SSE / (n - 2))
df = n - 2
E_m = t_c * s * sqrt(1 / n + (x_0 - x_m)**2 / (S_xx - S_x**2 / n))
L_m = y_h - E_m
U_m = y_h + E_m
E_p = t_c * s * sqrt(1 + 1 / n + (x_0 - x_m)**2 / (S_xx - S_x**2 / n))
L_p = y_h - E_p
U_p = y_h + E_p
r = (S_xy - n * x_m * y_m) / sqrt((S_xx - n * x_m**2) * (S_yy - n * y_m**2))
SST = S_yy - n * y_m**2
SSR = SST - SSE
R_2 = SSR / SST
t_r = r / sqrt((1 - R_2) / (n - 2))
s_b = s / sqrt(S_xx - n * x_m**2)
t_b = b_1 / s_b
MSR = SSR / 1
MSE = SSE / (n - 2)
F = MSR / MSE"""
_COMPILED = [
    (name, compile(text, name, "eval"))
    for name, text in (line.split(" = ") for line in EQUATIONS.split("\n"))
]


def with_efficalc(inputs: dict[str, float]) -> str:
    from efficalc import Calculation, Input, sqrt
    from efficalc.report_builder import ReportBuilder

    def sheet() -> None:
        names = {name: Input(name, value) for name, value in inputs.items()} | {"sqrt": sqrt}
        for name, code in _COMPILED:
            names[name] = Calculation(name, eval(code, names))

    return ReportBuilder(sheet).get_html_as_str()


def with_handcalcs(inputs: dict[str, float]) -> str:
    from math import sqrt

    from handcalcs.handcalcs import LatexRenderer

    names = inputs | {"sqrt": sqrt}
    for name, code in _COMPILED:
        names[name] = eval(code, names)
    options = {"override": "long", "precision": 4, "sci_not": None}
    return LatexRenderer(EQUATIONS, names, options).render()


PEERS = {"efficalc": with_efficalc, "handcalcs": with_handcalcs}

if __name__ == "__main__":
    print(PEERS[sys.argv[1]](peer_inputs(*random_sample(random.Random()))))
