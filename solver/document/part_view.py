"""One part, as its wording sees it: the `p` of every template."""

from solver.algebra.figures import Figure, exactly
from solver.algebra.numbers import Rational
from solver.document.column_view import ColumnView
from solver.document.line_view import LineView
from solver.document.own_sentence import own_sentence
from solver.document.range_view import RangeView
from solver.document.story import Story
from solver.document.vocabulary import Vocabulary
from solver.document.working_out import WorkingOut
from solver.working.decisions import Comparison
from solver.working.known import Known
from solver.working.parts import Part
from solver.working.tables import adding_up, adds_up


class PartView(Vocabulary):
    def __init__(self, story: Story, part: Part) -> None:
        symbols = story.typesetter.symbols
        subject = part.topic.answers[0].partition("_")[2]
        null = symbols.get(f"null_{subject}", symbols["null_slope"])
        super().__init__(story, story.typesetter.in_scope(part.scope).with_symbols({"null": null}))
        self._part = part
        self._calculation = part.calculation
        self._working = WorkingOut(story, part, self._typesetter)
        self.typesetter = self._typesetter
        self._introduced: set[str] = set()
        self.topic = part.topic.name
        self.answers = tuple(part.answers)
        self.is_undefined = part.undefined is not None
        self.family = story.problem.catalogue.quantities[part.topic.answers[0]].family
        self.answer = part.topic.answers[0]
        self.options = part.scope.options
        self.test = part.topic.test
        self.decision = part.decision
        self.unusual = part.unusual
        self.at_each_x = part.at_each_x
        self.cautions = story.worksheet.cautions[part]
        self.uses_stated_line = part.uses_stated_line
        self.is_own = part.ask.find in story.problem.own_quantities

    @property
    def line(self) -> LineView:
        return LineView(self._story, self._part, self._typesetter, self.figure)

    @property
    def data(self) -> RangeView:
        return RangeView(self._story, self._typesetter)

    @property
    def columns(self) -> ColumnView:
        return ColumnView(self._story, self._part, self._typesetter, self._working)

    def _known(self, name: str) -> Known | None:
        if name in self._part.results or name not in self._story.problem.catalogue.quantities:
            return self._part.results.get(name)
        known = self._calculation.lookup(name, self._part.scope)
        in_hand = known and (known.formula is None or known in self._story.told_in or known.is_column)
        return known if in_hand or any(step.known is known for step in self._part.steps) else None

    def _require(self, name: str) -> Known:
        known = self._known(name)
        assert known, f"the wording uses {name}, which has not been worked"
        return known

    def has(self, name: str) -> bool:
        return self._known(name) is not None

    def is_given(self, name: str) -> bool:
        return name in self._calculation.given

    @property
    def is_beside_a_stated_line(self) -> bool:
        """Whether another part asks the same of a stated line."""
        rivals = (each for each in self._story.worksheet.parts if each.ask.options.line == "stated")
        return not self.uses_stated_line and any(
            each.uses_stated_line and each.topic == self._part.topic for each in rivals
        )

    @property
    def home_level(self) -> Figure:
        """That of a given interval."""
        return self._calculation.home.options.level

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

    def general_formula(self, name: str) -> str:
        """The formula that was used, with nothing written out."""
        formula = self._require(name).formula
        assert formula
        return f"{self.sym[name]} = {self._typesetter.latex(formula.expression)}"

    def is_worked_from(self, name: str, operand: str) -> bool:
        return any(step.known.name == name and operand in step.known.operands for step in self._part.steps)

    def depends_on(self, option: str) -> bool:
        return option in self._story.problem.catalogue.quantities[self._part.topic.answers[0]].options

    def is_first_use(self, option: str) -> bool:
        """True once in a part, where the option's symbol has to be introduced."""
        is_first = option not in self._introduced
        self._introduced.add(option)
        return is_first

    def introduce(self, family: str) -> str:
        return self._working.introduce(self, family)

    def is_worked_here(self, name: str) -> bool:
        return any(step.known.name == name for step in self._part.steps)

    def route_of(self, name: str) -> str:
        formula = self._require(name).formula
        return formula.route if formula else ""

    def options_in_use(self, *names: str) -> list[str]:
        """An equation for each of these options that has not dropped out of the formulas."""
        known = self._part.scope.known
        return [self.eq(name, known[name].figure) for name in names if name not in self._part.scope.neutral]

    def adding_up(self, names: list[str], total: str) -> list[Figure]:
        """These figures, with digits enough to add up to the total where a few more will do that."""
        return adding_up([self.figure(name) for name in names], self.figure(total))

    def adds_up(self, figures: list[Figure], total: Figure) -> bool:
        return adds_up(figures, total)

    def own_sentence(self) -> str:
        own = self._story.problem.own_quantities.get(self.answer)
        return own_sentence(own, self._require(own.name), self._story, self._part) if own else ""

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

    def other_interval(self) -> "PartView | None":
        """For a confidence interval for the mean, the earlier prediction interval; and the reverse."""
        return self.earlier_part(
            "mean_interval" if self.topic == "prediction_interval" else "prediction_interval"
        )

    @property
    def label(self) -> str:
        return self._story.labels[self._part.index]

    def is_own_tail(self, tail: Known) -> bool:
        return bool(self.test) and tail.value == self._part.scope.known["tail"].value

    def two_tails(self, tail: Known) -> tuple[Figure, Figure]:
        """The alpha and the confidence level that leave this area in each tail."""
        return exactly(2 * tail.number), exactly(1 - 2 * tail.number)
