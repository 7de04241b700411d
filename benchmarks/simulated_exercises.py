"""Random regression exercises for the simulated class. Nothing here imports the solver."""

import math
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from random import Random
from statistics import correlation, covariance, fmean, linear_regression, stdev, variance
from typing import Any

ANSWERS = {
    "line": ("slope", "intercept"),
    "prediction": ("y_hat",),
    "correlation": ("r",),
    "determination": ("r_squared",),
    "standard_error": ("s_yx",),
    "mean_interval": ("mean_lower", "mean_upper"),
    "prediction_interval": ("individual_lower", "individual_upper"),
    "slope_interval": ("slope_lower", "slope_upper"),
    "slope_test": ("t_slope", "p_slope", "slope_decision"),
    "correlation_test": ("t_r", "p_r", "r_decision"),
    "f_test": ("f", "p_f", "f_decision"),
}
# In each of these lists, an entry is repeated to make it more common.
KINDS = ("ordinary", "ordinary", "ordinary", "years", "r near ±1", "large", "tiny")
MODELS = ("line", "line", "line", "line", "origin", "exponential", "power", "logarithmic")
SIZES = (4, 5, 6, 6, 7, 8, 8, 10, 10, 12, 15, 20, 25, 30, 36, 45, 60)
FORMS = {
    "line": ("data", "data", "data", "sums", "squares", "variances", "deviations", "output", "anova"),
    "origin": ("data", "data", "sums"),
}
CURVE_FORMS = ("data", "data", "data", "data", "anova")
LOGGED_X = ("power", "logarithmic")
LOGGED_Y = ("exponential", "power")
LARGEST_ON_A_CALCULATOR = 1e99
NOTATIONS = ("business", "hat", "a+bx", "ss")


def to_places(value: float, places: int) -> Decimal:
    """Halves go up, as by hand. The float's own noise is dropped first."""
    return Decimal(f"{value:.14g}").quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP, Context(prec=400))


def to_digits(value: float, digits: int) -> Decimal:
    return to_places(value, digits - 1 - math.floor(math.log10(abs(value)))) if value else Decimal(0)


@dataclass(frozen=True)
class Exercise:
    kind: str
    form: str
    settings: dict[str, Any]
    """As in a problem file."""

    @property
    def model(self) -> str:
        return str(self.settings["model"])

    @property
    def n(self) -> int:
        return len(self.settings["x"]) if self.form == "data" else int(self.settings["given"]["n"])

    @property
    def answers(self) -> list[str]:
        line = {"origin": ("slope",), **dict.fromkeys(LOGGED_Y, ("multiplier", "slope"))}
        answers = ANSWERS | {"line": line.get(self.model, ANSWERS["line"])}
        return [name for topic in self.settings["ask"] for name in answers[topic]]


def random_exercise(random: Random) -> Exercise:
    kind = random.choice(KINDS)
    model = random.choice(("line", "line", "line", "exponential") if kind == "years" else MODELS)
    form = random.choice(FORMS.get(model, CURVE_FORMS))
    x, y, r = _points(random, kind, model, random.choice(SIZES))
    topics = [each for each in _topics(model, form) if each == "line" or random.random() < 0.7]
    alternative = random.choice(["two-sided", "two-sided", "greater" if r > 0 else "less"])
    settings = {
        **_presented(x, y, model, form, digits=6 if abs(r) > 0.99 else random.choice([4, 5, 6])),
        "model": model,
        "notation": random.choice(NOTATIONS),
        "at": (min(x) + (max(x) - min(x)) * Decimal(random.uniform(0, 1.1))).quantize(x[0]),
        "level": random.choice(["0.90", "0.95", "0.95", "0.99"]),
        "alpha": random.choice(["0.10", "0.05", "0.05", "0.01"]),
        "alternative": alternative,
        "ask": topics or ["slope_test"],
    }
    return Exercise(kind, form, settings)


def _topics(model: str, form: str) -> list[str]:
    """Those that the exercise can answer, and does not state."""
    barred = {
        "deviations": {"correlation"},
        "output": {"line", "determination", "standard_error"},
        "anova": {"line", "mean_interval", "prediction_interval"},
    }.get(form, set())
    if model == "origin":
        barred = {"correlation", "correlation_test"}
    return [each for each in ANSWERS if each not in barred]


def _points(random: Random, kind: str, model: str, n: int) -> tuple[list[Decimal], list[Decimal], float]:
    """Data as a book would print them, and the correlation of their straight-line form."""
    while True:
        x = _x_values(random, kind, model, n)
        u = _straightened(x, model in LOGGED_X)
        if len(set(u)) < 4:
            continue
        y = _y_values(random, kind, model, u)
        v = _straightened(y, model in LOGGED_Y)
        if len(set(v)) < 3:
            continue
        r = correlation(u, v)
        least, most = (0.99, 0.99995) if kind == "r near ±1" else (0.02, 0.99)
        largest_exponent = max(map(abs, linear_regression(u, v))) if model in LOGGED_Y else 0
        if least < abs(r) < most and largest_exponent < math.log(LARGEST_ON_A_CALCULATOR):
            return x, y, r


def _x_values(random: Random, kind: str, model: str, n: int) -> list[Decimal]:
    if kind == "years":
        last = random.randint(2005, 2025)
        years = range(last - random.choice([n, n, n + n // 2]), last)
        return [Decimal(each) for each in sorted(random.sample(years, n))]
    spread = 10 ** random.uniform(*random.choice([(0, 2), _powers(kind, (0, 2))]))
    places = _places(spread, random.choice([1, 2]))
    if model in LOGGED_X:
        return [to_places(3 * spread * math.exp(random.uniform(-1, 1.2)), places) for _ in range(n)]
    centre = spread * random.uniform(2, 6)
    return [to_places(centre + spread * random.gauss(0, 1), places) for _ in range(n)]


def _y_values(random: Random, kind: str, model: str, u: list[float]) -> list[Decimal]:
    is_close = kind == "r near ±1"
    rho = 1 - 10 ** random.uniform(-4, -2) if is_close else random.uniform(0.3, 0.97)
    rho *= 1 if model == "origin" else random.choice([-1, 1])
    middle, width = fmean(u), stdev(u)
    scores = [rho * (each - middle) / width + math.sqrt(1 - rho**2) * random.gauss(0, 1) for each in u]
    spread = 10 ** random.uniform(*_powers(kind, (0, 2.5)))
    places = _places(spread, 3 if is_close else 2)
    if model in LOGGED_Y:
        growth = width * random.uniform(0.02, 0.08) if kind == "years" else random.uniform(0.15, 0.8)
        return [to_places(5 * spread * math.exp(growth * each), places) for each in scores]
    centre = rho * middle / width if model == "origin" else random.uniform(1, 8)
    return [to_places(spread * (centre + each), places) for each in scores]


def _powers(kind: str, usual: tuple[float, float]) -> tuple[float, float]:
    return {"large": (3.5, 6.5), "tiny": (-4, -1.5)}.get(kind, usual)


def _places(spread: float, digits: int) -> int:
    return max(0, digits - 1 - math.floor(math.log10(spread)))


def _straightened(values: list[Decimal], is_logged: bool) -> list[float]:
    return [math.log(each) if is_logged else float(each) for each in values]


def _presented(x: list[Decimal], y: list[Decimal], model: str, form: str, digits: int) -> dict[str, Any]:
    n = len(x)
    if form == "data":
        return {"x": x, "y": y}
    if form == "sums":
        sums = {
            "sum_x2": sum(each * each for each in x),
            "sum_y2": sum(each * each for each in y),
            "sum_xy": sum(a * b for a, b in zip(x, y, strict=True)),
        }
        return {
            "given": {"n": n, **({} if model == "origin" else {"sum_x": sum(x), "sum_y": sum(y)}), **sums}
        }
    u, v = _straightened(x, model in LOGGED_X), _straightened(y, model in LOGGED_Y)
    sxx, syy, sxy = ((n - 1) * each for each in (variance(u), variance(v), covariance(u, v)))
    slope, intercept = linear_regression(u, v)
    r, sse = correlation(u, v), syy - slope * sxy
    s = math.sqrt(sse / (n - 2))
    means, line = {"mean_x": fmean(u), "mean_y": fmean(v)}, {"slope": slope, "intercept": intercept}
    figures = {
        "squares": {**means, "sxx": sxx, "syy": syy, "sxy": sxy},
        "variances": {**means, "var_x": variance(u), "var_y": variance(v), "cov_xy": covariance(u, v)},
        "deviations": {**means, "sd_x": stdev(u), "sd_y": stdev(v), "r": r},
        "output": {**line, "se_slope": s / math.sqrt(sxx), "s_yx": s, "r_squared": r * r, "mean_x": fmean(u)},
        "anova": {**line, "ssr": syy - sse, "sse": sse},
    }[form]
    # A book prints more digits where x is far from 0, or the line would miss its own data.
    digits += 2 * (abs(fmean(u)) > 20 * stdev(u))
    return {
        "given": {"n": n, **{name: Decimal(f"{to_digits(each, digits):f}") for name, each in figures.items()}}
    }
