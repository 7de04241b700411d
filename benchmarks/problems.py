"""Fresh random problems, and the plain figures that the peers need as their inputs."""

import random

AT = 10
ASKS = [
    "line",
    "prediction",
    "mean_interval",
    "prediction_interval",
    "correlation",
    "determination",
    "correlation_test",
    "slope_test",
    "f_test",
]
T_FOR_6_DF = 2.446911851


def random_sample(chance: random.Random, size: int = 8) -> tuple[list[int], list[int]]:
    x = [2, 18, *(chance.randint(2, 18) for _ in range(size - 2))]
    return x, [round(45 + 38 * each + chance.gauss(0, 90)) for each in x]


def peer_inputs(x: list[int], y: list[int]) -> dict[str, float]:
    """The peers have no tables and no distributions, so they are handed the sums, SSE and t."""
    n, sum_x, sum_y = len(x), sum(x), sum(y)
    sum_xy = sum(a * b for a, b in zip(x, y, strict=True))
    sum_x2, sum_y2 = sum(a * a for a in x), sum(b * b for b in y)
    sse = sum_y2 - sum_y**2 / n - (sum_xy - sum_x * sum_y / n) ** 2 / (sum_x2 - sum_x**2 / n)
    sums = {"S_x": sum_x, "S_y": sum_y, "S_xy": sum_xy, "S_xx": sum_x2, "S_yy": sum_y2}
    return {"n": n, **sums, "SSE": sse, "t_c": T_FOR_6_DF, "x_0": AT}
