"""Simulated students, who work in floats with SciPy's distributions.

Nothing here imports the solver: the formulas and the mistakes are written out afresh from a textbook's.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from random import Random

from scipy.special import fdtrc, fdtri, ndtr, ndtri, stdtr, stdtrit
from simulated_exercises import LOGGED_X, LOGGED_Y, Exercise, to_digits, to_places

MISTAKES = """
    swapped square_of_sum sum_of_squares intercept_sign r_for_r_squared r_squared_for_r r_without_sign
    variance_for_deviation root_left_out root_left_out_of_t intervals_mixed_up divided_by_n
    variance_divided_by_n divided_by_n_minus_1 z_for_t one_tail two_tails other_tail looked_up_n_minus_1
    looked_up_n df_n_minus_1 df_n centred_r_squared
""".split()

# Where a person might round. A step is a result with a name of its own; a term is a piece of a formula.
STEPS = frozenset(
    {"logs", "means", "squares", "coefficients", "correlation", "errors", "fitted", "statistics"}
)
SITES = STEPS | {"terms", "totals"}
ROUTES = {
    "squares": ("shortcut", "means", "deviations"),
    "slope": ("squares", "squares", "totals", "covariance", "r"),
    "intercept": ("means", "means", "totals"),
    "r": ("squares", "squares", "totals", "covariance"),
    "sse": ("shortcut", "squares", "residuals", "determination", "totals", "variances"),
    "r_squared": ("r", "explained", "unexplained"),
    "estimate": ("equation", "curve", "centred"),
    "error": ("s", "s", "mse"),
    "f": ("mean squares", "mean squares", "t", "determination"),
}
# The rows that a t table has above 30 degrees of freedom, and its columns.
TABLE_ROWS = ((30, 40, 60, 120), (30, 40, 50, 60, 80, 100))
TABLE_TAILS = (0.1, 0.05, 0.025, 0.01, 0.005)
SMALLEST_P = 0.0001
BREAKDOWNS = (ValueError, ZeroDivisionError, OverflowError)
"""The root of a negative sum of squares, a divisor rounded to 0, or a result too large for a calculator."""


@dataclass(frozen=True)
class Precision:
    count: int
    unit: str = "digits"

    def __str__(self) -> str:
        return f"{self.count} {self.unit}"

    def write(self, value: float) -> str:
        rounded = (to_digits if self.unit == "digits" else to_places)(value, self.count)
        return f"{rounded:f}" if -8 < rounded.adjusted() < 12 else f"{rounded:e}"


@dataclass(frozen=True)
class Student:
    routes: dict[str, str]
    gives: Precision
    keeps: Precision | None = None
    rounds_at: frozenset[str] = frozenset()
    equation: Precision | None = None
    """How the fitted equation is rounded, when nothing before it is."""
    table: tuple[int, ...] = ()
    """The upper rows of the student's t table; none with a calculator."""
    takes_nearest_row: bool = False
    brackets_p: bool = False
    writes_tiny_p_as_0: bool = False
    gives_growth_factor: bool = False
    mistake: str = ""
    slip: str = ""
    slip_size: float = 0
    """From −1 to 1."""


EXACT = Student(
    {name: routes[0] for name, routes in ROUTES.items()} | {"squares": "deviations"}, Precision(12)
)


def rule_follower(random: Random, keep: int | None, give: int) -> Student:
    some = frozenset(each for each in sorted(SITES) if random.random() < 0.5)
    table = random.choice([(), (), *TABLE_ROWS])
    return Student(
        {name: random.choice(routes) for name, routes in ROUTES.items()},
        gives=Precision(give + random.choice([0, 0, 0, 1, 2])),
        keeps=Precision(keep) if keep else None,
        rounds_at=random.choice([SITES, STEPS, some, some]),
        table=table,
        takes_nearest_row=random.random() < 0.5,
        brackets_p=bool(table) and random.random() < 0.5,
        writes_tiny_p_as_0=random.random() < 0.5,
        gives_growth_factor=random.random() < 0.5,
    )


class Working:
    """One student's work on one exercise. A result is worked out only when an answer needs it."""

    def __init__(self, exercise: Exercise, student: Student) -> None:
        self.exercise, self.student, self.settings = exercise, student, exercise.settings
        self.routes, self.mistake, self.slip = student.routes, student.mistake, student.slip
        self.has_intercept = exercise.model != "origin"
        self.given = {name: float(value) for name, value in self.settings.get("given", {}).items()}
        self.x, self.y = ([float(each) for each in self.settings.get(name, ())] for name in "xy")
        if self.mistake == "swapped" and "slope" not in self.given:
            self.x, self.y = self.y, self.x
            mirror = str.maketrans("xy", "yx")
            self.given = {k if "xy" in k else k.translate(mirror): v for k, v in self.given.items()}
        if self.slip == "a point dropped" and self.x:
            dropped = int(abs(student.slip_size) * len(self.x))
            del self.x[dropped], self.y[dropped]
        self.n = len(self.x) or exercise.n
        self.df = {"df_n": self.n, "df_n_minus_1": self.n - 1}.get(
            self.mistake, self.n - 1 - self.has_intercept
        )
        self.has_totals = bool(self.x) or "sum_x2" in self.given
        self.is_output = "slope" in self.given

    def value(self, answer: str) -> float:
        """Before it is written down. A decision is 1 for "reject". Raises one of BREAKDOWNS."""
        quantity, _, end = answer.rpartition("_")
        if end == "decision":
            return self._rejects(quantity)
        if end in ("lower", "upper"):
            centre, margin = self.interval(quantity)
            limit = centre + margin if end == "upper" else centre - margin
            return limit if quantity == "slope" else self._in_units_of_y(limit)
        return self._p_value(end) if quantity == "p" else float(getattr(self, answer))

    def text(self, answer: str) -> str:
        student, value = self.student, self.value(answer)
        if answer.endswith("decision"):
            return "reject H0" if value else "do not reject H0"
        if answer in ("p_slope", "p_r") and student.brackets_p:
            return self._bracket(answer.removeprefix("p_"))
        if answer.startswith("p_") and value < SMALLEST_P and student.writes_tiny_p_as_0:
            return "0"
        if student.equation and answer in ("slope", "intercept", "multiplier", "growth_factor"):
            return student.equation.write(value)
        return student.gives.write(value)

    # Rounding

    def keep(self, site: str, value: float) -> float:
        keeps = self.student.keeps
        return float(keeps.write(value)) if keeps and site in self.student.rounds_at else value

    def term(self, value: float) -> float:
        return self.keep("terms", value)

    def total(self, terms: Iterable[float]) -> float:
        return self.keep("totals", math.fsum(map(self.term, terms)))

    def carried(self, site: str, name: str) -> float:
        """An earlier result, as later steps use it. What the exercise states is used as stated."""
        return self.given[name] if name in self.given else self.keep(site, getattr(self, name))

    def slipped(self, name: str, value: float) -> float:
        """From 1% to 4% off, if this is the student's slip."""
        size = self.student.slip_size
        return value * (1 + math.copysign(0.01, size) + 0.03 * size) if self.slip == f"{name} off" else value

    def root(self, value: float) -> float:
        return value if self.mistake == "root_left_out" else self.term(math.sqrt(value))

    # Summaries

    @cached_property
    def columns(self) -> dict[str, list[float]]:
        return {
            name: [self.keep("logs", math.log(each)) for each in values]
            if self.exercise.model in logged
            else values
            for name, values, logged in (("x", self.x, LOGGED_X), ("y", self.y, LOGGED_Y))
        }

    @cached_property
    def sums(self) -> dict[str, float]:
        if self.x:
            x, y = self.columns.values()
            sums = {name: self.keep("totals", math.fsum(column)) for name, column in self.columns.items()}
            for name, first, second in (("xx", x, x), ("yy", y, y), ("xy", x, y)):
                sums[name] = self.total(a * b for a, b in zip(first, second, strict=True))
        else:
            names = {"x": "sum_x", "y": "sum_y", "xx": "sum_x2", "yy": "sum_y2", "xy": "sum_xy"}
            sums = {short: self.given[name] for short, name in names.items() if name in self.given}
        if self.mistake == "square_of_sum" and "x" in sums:
            sums["xx"] = sums["x"] ** 2
        return sums

    def mean(self, name: str) -> float:
        if not self.has_totals:
            return self.given[f"mean_{name}"]
        return self.keep("means", self.slipped(f"mean of {name}", self.sums[name] / self.n))

    def _product_of_sums(self, pair: str) -> float:
        if pair == "xx" and self.mistake == "sum_of_squares":
            return self.sums["xx"]
        return (
            0
            if pair == "xy" and self.slip == "ΣxΣy left out"
            else self.term(self.sums[pair[0]] * self.sums[pair[1]])
        )

    def _squares(self, pair: str) -> float:
        if f"s{pair}" in self.given:
            return self.given[f"s{pair}"]
        if not self.has_totals:
            return self.keep("squares", (self.n - 1) * self.variance(pair))
        if not self.has_intercept:
            return self.sums[pair]
        # These errors can be made only in the shortcut formula.
        is_forced = self.mistake in ("square_of_sum", "sum_of_squares") or self.slip == "ΣxΣy left out"
        route = "shortcut" if is_forced else self.routes["squares"]
        if route == "deviations" and self.x:
            means = {name: self.mean(name) for name in pair}
            first, second = ([self.term(each - means[name]) for each in self.columns[name]] for name in pair)
            value = self.total(a * b for a, b in zip(first, second, strict=True))
        elif route == "means":
            value = self.sums[pair] - self.term(self.n * self.mean(pair[0]) * self.mean(pair[1]))
        else:
            value = self.sums[pair] - self.term(self._product_of_sums(pair) / self.n)
        return self.keep("squares", self.slipped(f"S{pair}", value))

    def _n_times_squares(self, pair: str) -> float:
        return self.keep("squares", self.term(self.n * self.sums[pair]) - self._product_of_sums(pair))

    @cached_property
    def sxx(self) -> float:
        if self.is_output:
            return self.keep("squares", self.term(self.s / self.given["se_slope"]) ** 2)
        return self._squares("xx")

    @cached_property
    def syy(self) -> float:
        return self.keep("squares", self.ssr + self.sse) if self.is_output else self._squares("yy")

    @cached_property
    def sxy(self) -> float:
        return self._squares("xy")

    def variance(self, pair: str) -> float:
        """For "xy", the covariance."""
        if "var_x" in self.given:
            return self.given["cov_xy" if pair == "xy" else f"var_{pair[0]}"]
        if "sd_x" in self.given:
            product = self.deviation(pair[0]) * self.deviation(pair[1])
            return self.keep("squares", product * self.given["r"] if pair == "xy" else product)
        divisor = self.n if self.mistake == "variance_divided_by_n" and self.has_totals else self.n - 1
        return self.keep("squares", getattr(self, f"s{pair}") / divisor)

    def deviation(self, name: str) -> float:
        if f"sd_{name}" in self.given:
            return self.given[f"sd_{name}"]
        variance = self.variance(name * 2)
        return (
            variance
            if self.mistake == "variance_for_deviation"
            else self.keep("squares", math.sqrt(variance))
        )

    def route(self, quantity: str) -> str:
        """The student's own route where the exercise allows it, or else the first."""
        route = self.routes[quantity]
        is_barred = (
            (route == "totals" and not self.has_totals)
            or (route == "residuals" and not self.x)
            or (route in ("totals", "covariance", "r", "variances", "centred") and not self.has_intercept)
            or (route == "centred" and self.is_output)
        )
        return ROUTES[quantity][0] if is_barred else route

    # The line

    @cached_property
    def slope(self) -> float:
        route = "r" if "r" in self.given else "covariance" if "cov_xy" in self.given else self.route("slope")
        if route == "r":
            slope = self.carried("correlation", "r") * self.term(self.deviation("y") / self.deviation("x"))
        elif route == "covariance":
            slope = self.variance("xy") / self.variance("xx")
        elif route == "totals":
            slope = self._n_times_squares("xy") / self._n_times_squares("xx")
        else:
            slope = self.sxy / self.sxx
        return self.slipped("slope", slope)

    @cached_property
    def b(self) -> float:
        return self.carried("coefficients", "slope")

    @cached_property
    def intercept(self) -> float:
        b = -self.b if self.mistake == "intercept_sign" else self.b
        if self.route("intercept") == "totals":
            return self.term(self.sums["y"] - self.term(b * self.sums["x"])) / self.n
        return self.mean("y") - self.term(b * self.mean("x"))

    @cached_property
    def a(self) -> float:
        return self.carried("coefficients", "intercept") if self.has_intercept else 0

    @property
    def multiplier(self) -> float:
        return math.exp(self.a)

    @property
    def growth_factor(self) -> float:
        return math.exp(self.b)

    @cached_property
    def at(self) -> float:
        at = float(self.settings["at"])
        if self.slip == "the wrong x":
            last_digit = 10.0 ** self.settings["at"].as_tuple().exponent
            at += last_digit * math.copysign(1 + int(5 * abs(self.student.slip_size)), self.student.slip_size)
        return self.keep("logs", math.log(at)) if self.exercise.model in LOGGED_X else at

    @cached_property
    def estimate(self) -> float:
        """On the straight line's scale."""
        if self.student.equation and not self.is_output:
            return self._from_rounded_equation(self.student.equation)
        if self.slip == "intercept left out":
            return self.b * self.at
        if self.route("estimate") == "centred" and self.mistake != "intercept_sign":
            return self.mean("y") + self.term(self.b * self.term(self.at - self.mean("x")))
        return self.a + self.term(self.b * self.at)

    def _from_rounded_equation(self, precision: Precision) -> float:
        def written(value: float) -> float:
            return float(precision.write(value))

        a = math.log(written(self.multiplier)) if self.exercise.model in LOGGED_Y else written(self.a)
        has_factor = self.exercise.model == "exponential" and self.student.gives_growth_factor
        return a + (math.log(written(self.growth_factor)) if has_factor else written(self.b)) * self.at

    def _in_units_of_y(self, value: float) -> float:
        return math.exp(self.keep("fitted", value)) if self.exercise.model in LOGGED_Y else value

    @property
    def y_hat(self) -> float:
        is_direct = self.route("estimate") == "curve" and not (self.student.equation or self.slip)
        if is_direct and self.exercise.model in LOGGED_Y:
            # From the curve's own equation, as a·x^b, a·b^x or a·e^(bx).
            if self.exercise.model == "power":
                growth = float(self.settings["at"]) ** self.b
            elif self.student.gives_growth_factor:
                growth = self.keep("coefficients", self.growth_factor) ** self.at
            else:
                growth = math.exp(self.term(self.b * self.at))
            return self.keep("coefficients", self.multiplier) * self.term(growth)
        return self._in_units_of_y(self.estimate)

    # How well it fits

    @cached_property
    def r(self) -> float:
        route = "covariance" if "cov_xy" in self.given else self.route("r")
        if self.is_output:
            r = math.copysign(math.sqrt(self.carried("correlation", "r_squared")), self.b)
        elif route == "covariance":
            r = self.variance("xy") / self.term(self.deviation("x") * self.deviation("y"))
        elif route == "totals":
            xx, yy, xy = map(self._n_times_squares, ("xx", "yy", "xy"))
            r = xy / self.term(self.root(xx) * self.root(yy))
        else:
            r = self.sxy / self.root(self.term(self.sxx * self.syy))
        return {"r_without_sign": abs(r), "r_squared_for_r": r * r}.get(self.mistake, r)

    @cached_property
    def r_squared(self) -> float:
        route = self.route("r_squared")
        if "r" in self.given or (route == "r" and self.has_intercept and not self.is_output):
            r_squared = self.carried("correlation", "r") ** 2
        elif route == "unexplained" and self.route("sse") != "determination":
            r_squared = 1 - self.term(self.sse / self.syy)
        else:
            r_squared = self.ssr / self.syy
        if self.mistake == "centred_r_squared" and not self.has_intercept and self.x:
            xx, yy, xy = map(self._n_times_squares, ("xx", "yy", "xy"))
            return xy**2 / (xx * yy)
        if self.mistake == "r_for_r_squared" and self.has_intercept and not self.is_output:
            return math.copysign(math.sqrt(r_squared), self.b)
        return r_squared

    @cached_property
    def ssr(self) -> float:
        if self.is_output:
            return self.given["ssr"]
        is_direct = self.route("sse") == "squares"
        return self.keep("errors", self.term(self.sxy**2) / self.sxx if is_direct else self.b * self.sxy)

    @cached_property
    def sse(self) -> float:
        if self.is_output:
            return self.given["sse"]
        route = self.route("sse")
        if route == "residuals":
            x, y = self.columns.values()
            fitted = (self.keep("fitted", self.a + self.term(self.b * each)) for each in x)
            sse = self.total(self.keep("fitted", v - fit) ** 2 for v, fit in zip(y, fitted, strict=True))
        elif route == "determination":
            sse = self.term(1 - self.carried("correlation", "r_squared")) * self.syy
        elif route == "totals":
            sse = self.sums["yy"] - self.term(self.a * self.sums["y"]) - self.term(self.b * self.sums["xy"])
        elif route == "variances":
            explained = self.term(self.term(self.variance("xy") ** 2) / self.variance("xx"))
            sse = (self.n - 1) * self.term(self.variance("yy") - explained)
        else:
            sse = self.syy - self.ssr
        if sse < 0:
            raise ValueError("a negative sum of squares")
        return self.keep("errors", sse)

    @cached_property
    def divisor(self) -> int:
        return {"divided_by_n": self.n, "divided_by_n_minus_1": self.n - 1}.get(self.mistake, self.df)

    @cached_property
    def mse(self) -> float:
        return self.keep("errors", self.sse / self.divisor)

    @cached_property
    def s_yx(self) -> float:
        return (
            self.mse if self.mistake == "variance_for_deviation" else self.slipped("s", math.sqrt(self.mse))
        )

    @cached_property
    def s(self) -> float:
        return self.carried("errors", "s_yx")

    # Intervals and tests

    def _standard_error(self, factor: float) -> float:
        """s√factor."""
        if self.route("error") == "mse" and not (self.is_output or self.mistake or self.slip):
            return self.keep("errors", math.sqrt(self.term(self.mse * factor)))
        return self.keep("errors", self.s * self.root(factor))

    @cached_property
    def se_slope(self) -> float:
        if "se_slope" in self.given:
            return self.given["se_slope"]
        sxx = self.keep("squares", self.ssr / self.term(self.b**2)) if self.is_output else self.sxx
        if self.route("error") == "mse" and not (self.mistake or self.slip):
            return self.keep("errors", math.sqrt(self.term(self.mse / sxx)))
        return self.keep("errors", self.s / self.root(sxx))

    def interval(self, name: str) -> tuple[float, float]:
        """The centre and the margin, on the straight line's scale."""
        t = self._critical_t((1 - float(self.settings["level"])) / (1 if self.mistake == "one_tail" else 2))
        if name == "slope":
            return self.b, self.keep("errors", t * self.se_slope)
        distance = self.term(self.at - self.mean("x")) if self.has_intercept else self.at
        pieces = {
            "1/n": self.term(1 / self.n) if self.has_intercept else 0,
            "distance": self.term(self.term(distance**2) / self.sxx),
            "1": (name == "individual") != (self.mistake == "intervals_mixed_up"),
        }
        factor = self.term(sum(value for piece, value in pieces.items() if self.slip != f"{piece} left out"))
        return self.keep("fitted", self.estimate), self.keep("errors", t * self._standard_error(factor))

    @cached_property
    def t_slope(self) -> float:
        return self.b / self.se_slope

    @cached_property
    def t_r(self) -> float:
        r = self.carried("correlation", "r")
        unexplained = self.term(1 - self.given.get("r_squared", self.term(r * r)))
        if self.mistake == "root_left_out_of_t":
            return r / self.term(unexplained / self.divisor)
        if self.route("error") == "mse":
            return r / self.keep("errors", math.sqrt(self.term(unexplained / self.divisor)))
        return self.term(r * self.term(math.sqrt(self.divisor))) / self.term(math.sqrt(unexplained))

    @cached_property
    def f(self) -> float:
        route = self.route("f")
        if route == "determination":
            r_squared = self.carried("correlation", "r_squared")
            if r_squared > 1:
                raise ValueError("r² is over 1")
            return r_squared / self.term(self.term(1 - r_squared) / self.divisor)
        if route == "t" or "se_slope" in self.given:
            return self.carried("statistics", "t_slope") ** 2
        return self.ssr / self.mse

    @cached_property
    def looked_up_df(self) -> int:
        return {"looked_up_n": self.n, "looked_up_n_minus_1": self.n - 1}.get(self.mistake, self.df)

    @cached_property
    def row(self) -> int:
        df, rows = self.looked_up_df, self.student.table
        if df <= 30 or not rows:
            return df
        if self.student.takes_nearest_row:
            return min(rows, key=lambda row: abs(row - df))
        return max(row for row in rows if row <= df)

    def _critical_t(self, tail: float) -> float:
        t = float(ndtri(1 - tail) if self.mistake == "z_for_t" else stdtrit(self.row, 1 - tail))
        return float(to_places(t, 3)) if self.student.table else self.keep("statistics", t)

    def _evidence(self, test: str) -> tuple[float, int]:
        """How far t lies towards the alternative, and the number of tails that the student counts."""
        t, alternative = self.carried("statistics", f"t_{test}"), self.settings["alternative"]
        if alternative == "two-sided" or self.mistake == "two_tails":
            return abs(t), 1 if self.mistake == "one_tail" else 2
        return t if (alternative == "greater") != (self.mistake == "other_tail") else -t, 1

    def _p_value(self, test: str) -> float:
        if test == "f":
            if self.f < 0:
                raise ValueError("a negative F")
            return float(fdtrc(1, self.looked_up_df, self.carried("statistics", "f")))
        t, tails = self._evidence(test)
        return tails * float(ndtr(-t) if self.mistake == "z_for_t" else stdtr(self.looked_up_df, -t))

    def _bracket(self, test: str) -> str:
        t, tails = self._evidence(test)
        above = [tails * each for each in TABLE_TAILS if t > self._critical_t(each)]
        below = [tails * each for each in TABLE_TAILS if t <= self._critical_t(each)]
        if above and below:
            return f"{max(below):g} < p < {min(above):g}"
        return f"p < {min(above):g}" if above else f"p > {max(below):g}"

    def _rejects(self, test: str) -> bool:
        alpha = float(self.settings["alpha"])
        if not self.student.table:
            return self._p_value(test) <= alpha
        if test == "f":
            return self.carried("statistics", "f") >= float(to_places(fdtri(1, self.row, 1 - alpha), 2))
        t, tails = self._evidence(test)
        return t >= self._critical_t(alpha / tails)
