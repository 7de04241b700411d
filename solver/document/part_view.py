"""One part, as its wording sees it: the `p` of every template."""

from solver.algebra.expression import Expr, names_in
from solver.algebra.figures import Figure, exactly
from solver.algebra.numbers import Rational
from solver.algebra.numerals import PLAIN
from solver.algebra.rounding import to_places_or_significant
from solver.document.story import Story
from solver.document.vocabulary import Vocabulary
from solver.document.working_out import WorkingOut
from solver.working.decisions import Comparison
from solver.working.known import Known
from solver.working.parts import Part

_FAR_IN_VARIANCES = Rational(9)
_ROUGH_LINE_ERROR = Rational(1, 100)


class PartView(Vocabulary):
    def __init__(self, story: Story, part: Part) -> None:
        symbols = story.typesetter.symbols
        subject = part.topic.answers[0].partition("_")[2]
        changes = {"null": symbols.get(f"null_{subject}", symbols["null_slope"])}
        if part.scope.is_one_sided:
            changes["t_crit"] = symbols["t_crit_one_sided"]
        super().__init__(story, story.typesetter.with_symbols(changes))
        self._part = part
        self._calculation = story.worksheet.calculation
        self._working = WorkingOut(story, part, self._typesetter)
        self.typesetter = self._typesetter
        self._introduced: set[str] = set()
        self.find = part.ask.find
        self.options = part.scope.options
        self.test = part.topic.test
        self.decision = part.decision
        self.x_range = story.x_range

    def _known(self, name: str) -> Known | None:
        known = self._part.results.get(name) or self._calculation.lookup(name, self._part.scope)
        in_hand = known and (known.formula is None or known in self._story.told_in or known.is_column)
        return known if in_hand or any(step.known is known for step in self._part.steps) else None

    def _require(self, name: str) -> Known:
        known = self._known(name)
        assert known, f"the wording uses {name}, which has not been worked"
        return known

    def has(self, name: str) -> bool:
        return self._known(name) is not None

    def is_given(self, name: str) -> bool:
        return name in self._story.problem.givens

    def figure(self, name: str) -> Figure:
        return self._require(name).stated_figure

    def value(self, name: str) -> Rational:
        return self._require(name).number

    def exact(self, name: str) -> Rational | None:
        """A value that the solution need not have worked; None if the givens do not fix it."""
        return self._calculation.exact_value(name, self._part.scope)

    def count(self, name: str) -> str:
        value = self.exact(name)
        return "" if value is None else self.number(exactly(value))

    def cell(self, name: str) -> str:
        return self.number(self.figure(name)) if self.has(name) else ""

    def eq(self, name: str, figure: Figure | None = None) -> str:
        """As in "b₁ ≈ 38.7558"."""
        return self._typesetter.equation(self.sym[name], figure or self.figure(name))

    def formula(self, name: str) -> str:
        return f"{self.sym[name]} = {self._typesetter.latex(self._require(name).expression)}"

    def general_formula(self, name: str) -> str:
        """The formula that was used, with nothing written out."""
        formula = self._require(name).formula
        assert formula
        return f"{self.sym[name]} = {self._typesetter.latex(formula.expression)}"

    @property
    def general_line(self) -> str:
        return f"{self.sym['fitted']} = {self._typesetter.latex(self._line)}"

    @property
    def _line(self) -> Expr:
        return self._story.problem.catalogue.formulas_for["fitted"][0].expression

    def is_worked_from(self, name: str, operand: str) -> bool:
        return any(step.known.name == name and operand in step.known.operands for step in self._part.steps)

    def depends_on(self, option: str) -> bool:
        return option in self._story.problem.catalogue.quantities[self._part.topic.answers[0]].options

    def is_first_use(self, option: str) -> bool:
        """True once in a part, where the option's symbol has to be introduced."""
        is_first = option not in self._introduced
        self._introduced.add(option)
        return is_first

    def pass_over(self, name: str) -> str:
        self._working.pass_over(name)
        return ""

    def compared(self, left: str, comparison: Comparison) -> str:
        equation = self._typesetter.equation(left, comparison.left).strip("$")
        return f"${equation} {comparison.relation} {self.latex(comparison.right)}$"

    def work(self, *names: str) -> str:
        return self._working.tell(self, [known for name in names if (known := self._known(name))])

    def work_the_rest(self) -> str:
        return self._working.tell_the_rest(self)

    def second_route(self, name: str) -> str:
        return self._working.second_route(name)

    def earlier_part(self, topic: str) -> "PartView | None":
        """The latest earlier part on that topic at the same x and level."""
        key = self._part.scope.key(("at", "tail"))
        for part in reversed(self._story.worksheet.parts[: self._part.index]):
            if part.topic.name == topic and part.scope.key(("at", "tail")) == key and part.answers:
                return PartView(self._story, part)
        return None

    @property
    def label(self) -> str:
        return self._story.labels[self._part.index]

    def is_own_tail(self, tail: Known) -> bool:
        return bool(self.test) and tail.value == self._part.scope.known["tail"].value

    def two_tails(self, tail: Known) -> tuple[Figure, Figure]:
        """The alpha and the confidence level that leave this area in each tail."""
        return exactly(2 * tail.number), exactly(1 - 2 * tail.number)

    def equation_of_line(self, rough: bool = False) -> str:
        """The fitted equation's right side. A rough one is empty unless it is shorter and still faithful."""
        figures = {name: self.figure(name) for name in names_in(self._line) if name != "x"}
        if rough:
            full, figures = figures, {name: self.rough(name) for name in figures}
            if all(figures[name].shown == full[name].shown for name in full):
                return ""
        printer = self._typesetter.printer
        return printer.typeset(
            self._line, {name: printer.number(each) for name, each in figures.items()}
        ).latex

    def rough(self, name: str) -> Figure:
        """A coefficient to one place, if the notation likes that and the line barely moves."""
        sample, notation = self._story.problem.sample, self._story.problem.style.notation
        if not (notation.rough_line and self.x_range and self.model == "line"):
            return self.figure(name)
        full = {each: self.figure(each) for each in ("intercept", "slope")}
        rough = {each: to_places_or_significant(figure.value, 1, 3) for each, figure in full.items()}
        rough = {
            each: min(full[each], rough[each], key=lambda figure: figure.printed_places) for each in full
        }
        shift, tilt = (rough[each].shown - full[each].value for each in full)
        drift = max(abs(shift + tilt * end.value) for end in self.x_range)
        rise = abs(full["slope"].value) * (self.x_range[1].value - self.x_range[0].value)
        return rough[name] if sample.size and drift <= _ROUGH_LINE_ERROR * rise else full[name]

    def is_outside_data(self, x: Rational) -> bool:
        return self.x_range is not None and not self.x_range[0].value <= x <= self.x_range[1].value

    def is_far_from_mean(self, x: Rational) -> bool:
        """Summaries give no range, but they can show that an x is most unlikely to lie within it."""
        if self.x_range:
            return False
        mean, variance, n = self.exact("mean_x"), self.exact("var_x"), self.exact("n")
        variance = self.exact("pop_var_x") if variance is None else variance
        if mean is None or variance is None:
            return False
        # No point of a sample lies more than (n − 1)/√n standard deviations from its mean.
        reach = _FAR_IN_VARIANCES if n is None else min(_FAR_IN_VARIANCES, (n - 1) ** 2 / n)
        return (x - mean) ** 2 > reach * variance

    def warn_of_extrapolation(self, at: Figure) -> str:
        where = "outside the data" if self.x_range else "far from the mean of x"
        self._story.warn(f"x = {PLAIN.text(at)} lies {where}, so results there are an extrapolation.")
        return ""
