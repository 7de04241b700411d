"""Random data sets of the kinds that break rounding, and their exact summaries."""

from fractions import Fraction
from random import Random

from reading_back import keys
from reading_back.numerals import rounded

Column = list[Fraction]


def random_sample(random: Random) -> tuple[Column, Column]:
    """Neither variable is constant."""
    while True:
        n = random.choice([3, 4, 5, 8, random.randint(3, 12), random.randint(3, 20), random.randint(3, 60)])
        x = _random_x(random, n)
        if len(set(x)) == 1:
            continue
        y = random.choice([_scattered] * 4 + [_unrelated, _tied, _tied, _perfect, _nearly_perfect])(random, x)
        if len(set(y)) > 1:
            return _rescaled(random, x), _rescaled(random, y)


def summaries(x: Column, y: Column) -> dict[str, Fraction]:
    n, sum_x, sum_y = len(x), sum(x), sum(y)
    sum_x2, sum_y2, sum_xy = _dot(x, x), _dot(y, y), _dot(x, y)
    sxx, syy, sxy = sum_x2 - sum_x**2 / n, sum_y2 - sum_y**2 / n, sum_xy - sum_x * sum_y / n
    ssr = sxy**2 / sxx
    mse = (syy - ssr) / (n - 2)
    return {
        "sum_x": sum_x,
        "sum_y": sum_y,
        "sum_x2": sum_x2,
        "sum_y2": sum_y2,
        "sum_xy": sum_xy,
        "mean_x": sum_x / n,
        "mean_y": sum_y / n,
        "sxx": sxx,
        "syy": syy,
        "sxy": sxy,
        "var_x": sxx / (n - 1),
        "var_y": syy / (n - 1),
        "cov_xy": sxy / (n - 1),
        "sd_x": keys.root(sxx / (n - 1)),
        "sd_y": keys.root(syy / (n - 1)),
        "r": sxy / keys.root(sxx * syy),
        "slope": sxy / sxx,
        "se_slope": keys.root(mse / sxx),
        "ssr": ssr,
        "sse": syy - ssr,
        "sst": syy,
        "mse": mse,
    }


def _dot(left: Column, right: Column) -> Fraction:
    return sum(a * b for a, b in zip(left, right, strict=True))


def _random_x(random: Random, n: int) -> Column:
    kind = random.choice(["counts", "counts", "signed", "decimals", "years", "steps", "offset"])
    if kind in ("years", "steps"):
        first = random.randint(1950, 2020) if kind == "years" else random.choice([0, 1, -(n // 2)])
        return [Fraction(first + index) for index in range(n)]
    if kind == "decimals":
        return [Fraction(random.randint(-200, 999), 100) for _ in range(n)]
    lowest = {"counts": 0, "signed": -15, "offset": 10 ** random.randint(3, 8)}[kind]
    return [Fraction(lowest + random.randint(0, 25)) for _ in range(n)]


def _perfect(random: Random, x: Column) -> Column:
    slope, height = Fraction(random.randint(-90, 90), 10), random.choice([0, random.randint(-50, 300)])
    return [height + slope * (each - x[0]) for each in x]


def _nearly_perfect(random: Random, x: Column) -> Column:
    y = _perfect(random, x)
    y[random.randrange(len(y))] += Fraction(1, 10 ** random.randint(1, 6))
    return y


def _scattered(random: Random, x: Column) -> Column:
    spread, step = random.choice([2, 10, 80]), Fraction(1, random.choice([1, 1, 10, 100]))
    return [rounded(each + Fraction(random.gauss(0, spread)), step) for each in _perfect(random, x)]


def _unrelated(random: Random, x: Column) -> Column:
    return [Fraction(random.randint(-3, 3)) for _ in x]


def _tied(random: Random, x: Column) -> Column:
    """The exact slope and intercept end in a 5, just past a place that answers are rounded to."""
    step = Fraction(1, 10 ** random.randint(1, 5))
    slope, intercept = ((10 * random.randint(-3000, 3000) + 5) * step for _ in range(2))
    y = [intercept + slope * each for each in x]
    # These three residuals sum to zero and are orthogonal to x, so they leave the line where it is.
    for index in range(3):
        y[index] += x[(index + 1) % 3] - x[(index + 2) % 3]
    return y


def _rescaled(random: Random, column: Column) -> Column:
    """Now and then, with the largest value anywhere from 1e-6 to 1e9."""
    if random.random() < 0.75:
        return column
    size = len(str(int(max(map(abs, column))))) - 1
    scale = Fraction(10) ** (random.randint(-6, 9) - size)
    return [each * scale for each in column]
