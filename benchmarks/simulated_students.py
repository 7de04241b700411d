"""Simulated exercises and simulated students, who work in floats with SciPy's tables.

Nothing here imports the solver: the formulas and the mistakes are written out afresh from a textbook's.
"""

import math
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from random import Random
from typing import Any

from scipy.special import ndtr, ndtri, stdtr, stdtrit

FORMS = ("data", "data", "sums", "variances", "deviations")
NOTATIONS = ("business", "hat", "a+bx", "ss")
MISTAKES = (
    "swapped",
    "square_of_sum",
    "intercept_sign",
    "r_for_r_squared",
    "r_without_sign",
    "variance_for_deviation",
    "root_left_out",
    "intervals_mixed_up",
    "divided_by_n",
    "divided_by_n_minus_1",
    "z_for_t",
    "one_tail",
    "two_tails",
    "looked_up_n_minus_1",
)
# What is kept of each intermediate result. With so many places, a student still keeps 3 digits.
HABITS = {
    "calculator": {},
    "4 places": {"places": 4},
    "3 places": {"places": 3},
    "2 places": {"places": 2},
    "5 digits": {"digits": 5},
    "4 digits": {"digits": 4},
    "mixed": {"places": 4},
}
ANSWERS = {
    "line": ("slope", "intercept"),
    "prediction": ("y_hat",),
    "correlation": ("r",),
    "determination": ("r_squared",),
    "standard_error": ("s_yx",),
    "mean_interval": ("mean_lower", "mean_upper"),
    "prediction_interval": ("individual_lower", "individual_upper"),
    "slope_interval": ("slope_lower", "slope_upper"),
    "slope_test": ("t_slope", "p_slope"),
}


def to_places(value: float, places: int) -> Decimal:
    return Decimal(f"{value:.13g}").quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP, Context(prec=400))


def places_of(value: float, digits: int) -> int:
    return digits - 1 - math.floor(math.log10(abs(value))) if value else digits


@dataclass(frozen=True)
class Exercise:
    settings: dict[str, Any]
    """As in a problem file."""
    columns: list[str]


def random_exercise(random: Random) -> Exercise:
    n = random.choice([5, 6, 7, 8, 8, 10, 10, 12, 15, 20, 25, 30])
    x_spread, y_spread = 10 ** random.uniform(0, 2), 10 ** random.uniform(0, 2.5)
    x_centre, y_centre = x_spread * random.uniform(1, 5), y_spread * random.uniform(1, 6)
    rho = random.choice([-1, 1]) * random.uniform(0.4, 0.96)
    scores = [random.gauss(0, 1) for _ in range(n)]
    noisy = [rho * each + math.sqrt(1 - rho**2) * random.gauss(0, 1) for each in scores]
    x = [to_places(x_centre + x_spread * each, int(x_spread < 5)) for each in scores]
    y = [to_places(y_centre + y_spread * each, int(y_spread < 10)) for each in noisy]
    topics = ["line", *(topic for topic in list(ANSWERS)[1:] if random.random() < 0.7)]
    settings = {
        **_presented(x, y, random.choice(FORMS)),
        "notation": random.choice(NOTATIONS),
        "at": to_places(x_centre + x_spread * random.uniform(-1, 1), 0),
        "level": random.choice(["0.90", "0.95", "0.95", "0.99"]),
        "alternative": random.choice(["two-sided", "two-sided", "greater" if rho > 0 else "less"]),
        "ask": topics,
    }
    return Exercise(settings, [name for topic in topics for name in ANSWERS[topic]])


def _presented(x: list[Decimal], y: list[Decimal], form: str) -> dict[str, Any]:
    if form == "data":
        return {"x": x, "y": y}
    n, sums = len(x), _sums(x, y)
    if form == "sums":
        return {"given": {"n": n, **sums}}
    mean_x, mean_y = sums["sum_x"] / n, sums["sum_y"] / n
    var_x, var_y = (sums["sum_x2"] - n * mean_x**2) / (n - 1), (sums["sum_y2"] - n * mean_y**2) / (n - 1)
    cov = (sums["sum_xy"] - n * mean_x * mean_y) / (n - 1)
    given = {"mean_x": mean_x, "mean_y": mean_y}
    if form == "variances":
        given |= {"var_x": var_x, "var_y": var_y, "cov_xy": cov}
    else:
        given |= {"sd_x": var_x.sqrt(), "sd_y": var_y.sqrt(), "r": cov / (var_x * var_y).sqrt()}
    return {"given": {"n": n, **{name: to_places(float(value), 3) for name, value in given.items()}}}


def _sums(x: list[Any], y: list[Any]) -> dict[str, Any]:
    return {
        "sum_x": sum(x),
        "sum_y": sum(y),
        "sum_x2": sum(each * each for each in x),
        "sum_y2": sum(each * each for each in y),
        "sum_xy": sum(a * b for a, b in zip(x, y, strict=True)),
    }


@dataclass(frozen=True)
class Student:
    habit: str = "calculator"
    uses_table: bool = False
    answer_digits: int = 12
    squares_by: str = "shortcut"
    sse_by: str = "shortcut"
    r_squared_by: str = "r"
    mistake: str = ""

    def keep(self, value: float) -> float:
        habit = HABITS[self.habit]
        if self.habit == "mixed":
            habit = Random(f"{value:.6g}").choice(
                [HABITS[each] for each in ("4 places", "3 places", "4 digits", "calculator")]
            )
        if not habit:
            return value
        return float(
            to_places(value, max(habit.get("places", -99), places_of(value, habit.get("digits", 3))))
        )

    def writes(self, value: float) -> str:
        """No more digits than were kept."""
        kept = self.keep(value)
        places = places_of(value, self.answer_digits)
        if habit := HABITS[self.habit]:
            places = min(places, max(habit.get("places", -99), places_of(kept, habit.get("digits", 3))))
        return f"{to_places(value, places):f}"


def random_student(random: Random) -> Student:
    habit = random.choice(list(HABITS))
    return Student(
        habit,
        uses_table=habit != "calculator" or random.random() < 0.5,
        answer_digits=random.choice([3, 4, 4, 5, 6]),
        squares_by=random.choice(["shortcut", "means", "deviations"]),
        sse_by=random.choice(["shortcut", "residuals", "determination"]),
        r_squared_by=random.choice(["r", "variation"]),
    )


def worked(exercise: Exercise, student: Student) -> dict[str, float]:
    """The student's answers, before they are written down. Raises ValueError if the working breaks down."""
    settings, keep, mistake = exercise.settings, student.keep, student.mistake
    given = {name: float(value) for name, value in settings.get("given", {}).items()}
    x, y = ([float(each) for each in settings.get(name, ())] for name in "xy")
    if mistake == "swapped":
        x, y = y, x
        mirror = str.maketrans("xy", "yx")
        given = {name if "xy" in name else name.translate(mirror): value for name, value in given.items()}
    n, at = given.get("n", len(x)), float(settings["at"])
    mean_x, mean_y, sxx, syy, sxy = _summaries(given, x, y, student)

    if "r" in given:
        r, slope = given["r"], given["r"] * given["sd_y"] / given["sd_x"]
    elif "cov_xy" in given:
        r = given["cov_xy"] / math.sqrt(given["var_x"] * given["var_y"])
        slope = given["cov_xy"] / given["var_x"]
    else:
        r, slope = sxy / math.sqrt(sxx * syy), sxy / sxx
    b = keep(slope)
    intercept = mean_y + b * mean_x if mistake == "intercept_sign" else mean_y - b * mean_x
    y_hat = keep(intercept) + b * at
    kept_r = given.get("r", keep(r))

    if student.sse_by == "residuals" and x:
        sse = keep(sum((v - (keep(intercept) + b * u)) ** 2 for u, v in zip(x, y, strict=True)))
    elif student.sse_by == "determination":
        sse = keep((1 - keep(kept_r**2)) * syy)
    else:
        sse = keep(syy - b * sxy)
    r_squared = kept_r**2 if student.r_squared_by == "r" else keep(b * sxy) / syy
    mse = sse / {"divided_by_n": n, "divided_by_n_minus_1": n - 1}.get(mistake, n - 2)
    s_yx = mse if mistake == "variance_for_deviation" else math.sqrt(mse)
    s = keep(s_yx)

    df = n - 1 if mistake == "looked_up_n_minus_1" else n - 2
    tail = (1 - float(settings["level"])) / (1 if mistake == "one_tail" else 2)
    t = float(ndtri(1 - tail) if mistake == "z_for_t" else stdtrit(df, 1 - tail))
    t = float(to_places(t, 3)) if student.uses_table else t
    root = (lambda value: value) if mistake == "root_left_out" else math.sqrt
    leverage = 1 / n + (at - mean_x) ** 2 / sxx
    margins = [keep(t * s * root(leverage)), keep(t * s * root(1 + leverage))]
    mean_margin, individual_margin = margins[::-1] if mistake == "intervals_mixed_up" else margins
    se_slope = keep(s / root(sxx))
    t_slope = b / se_slope
    return {
        "slope": slope,
        "intercept": intercept,
        "y_hat": y_hat,
        "r": abs(r) if mistake == "r_without_sign" and "r" not in given else r,
        "r_squared": kept_r if mistake == "r_for_r_squared" else r_squared,
        "s_yx": s_yx,
        "mean_lower": keep(y_hat) - mean_margin,
        "mean_upper": keep(y_hat) + mean_margin,
        "individual_lower": keep(y_hat) - individual_margin,
        "individual_upper": keep(y_hat) + individual_margin,
        "slope_lower": b - keep(t * se_slope),
        "slope_upper": b + keep(t * se_slope),
        "t_slope": t_slope,
        "p_slope": _p_value(keep(t_slope), df, settings["alternative"], mistake),
    }


def _summaries(
    given: dict[str, float], x: list[float], y: list[float], student: Student
) -> tuple[float, ...]:
    """The two means, then Sxx, Syy and Sxy."""
    keep, n = student.keep, given.get("n", len(x))
    if "mean_x" in given:
        if "r" in given:
            spreads = given["sd_x"] ** 2, given["sd_y"] ** 2, given["r"] * given["sd_x"] * given["sd_y"]
        else:
            spreads = given["var_x"], given["var_y"], given["cov_xy"]
        return given["mean_x"], given["mean_y"], *(keep((n - 1) * each) for each in spreads)
    sums = _sums(x, y) if x else given
    mean_x, mean_y = keep(sums["sum_x"] / n), keep(sums["sum_y"] / n)
    is_confused = student.mistake == "square_of_sum"
    if student.squares_by == "deviations" and x and not is_confused:
        about = _sums([each - mean_x for each in x], [each - mean_y for each in y])
        return mean_x, mean_y, keep(about["sum_x2"]), keep(about["sum_y2"]), keep(about["sum_xy"])
    u, v = (mean_x, mean_y) if student.squares_by == "means" else (sums["sum_x"] / n, sums["sum_y"] / n)
    sxx = (sums["sum_x"] ** 2 if is_confused else sums["sum_x2"]) - n * u * u
    return mean_x, mean_y, keep(sxx), keep(sums["sum_y2"] - n * v * v), keep(sums["sum_xy"] - n * u * v)


def _p_value(t: float, df: float, alternative: str, mistake: str) -> float:
    def below(value: float) -> float:
        return float(ndtr(value) if mistake == "z_for_t" else stdtr(df, value))

    if alternative == "two-sided" or mistake == "two_tails":
        return below(-abs(t)) * (1 if mistake == "one_tail" else 2)
    return below(t if alternative == "less" else -t)
