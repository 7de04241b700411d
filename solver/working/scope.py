"""The option values under which a quantity is worked: at which x, at what level, against which null."""

from solver.algebra.figures import exactly
from solver.algebra.numbers import Rational
from solver.formulas.catalogue import OPTIONS
from solver.formulas.declarations import Topic
from solver.formulas.rescaling import CODED, CODING
from solver.formulas.significance import NULL_IS_ZERO, against_zero
from solver.problem.options import NEUTRAL, Options
from solver.problem.reading import Problem
from solver.working.known import Known

_NEUTRAL = {name: Known.stated(name, figure) for name, figure in NEUTRAL.items()}
_NEUTRAL_VALUES = {name: int(figure.value) for name, figure in NEUTRAL.items()}


class Scope:
    def __init__(self, options: Options, for_test: bool = False) -> None:
        self.options = options
        self.is_one_sided = for_test and options.alternative != "two-sided"
        self.alpha = options.alpha if for_test else exactly(1 - options.level.value)
        tail = self.alpha if self.is_one_sided else exactly(self.alpha.value / 2)
        self.known = _NEUTRAL | {
            "alpha": Known.stated("alpha", options.alpha),
            "tail": Known.stated("tail", tail),
        }
        self.neutral = dict(_NEUTRAL_VALUES)
        """The options that are at the value at which they drop out of formulas."""
        for name, figure in options.numbers.items():
            if name not in NEUTRAL or figure.value != NEUTRAL[name].value:
                self.known[name] = Known.stated(name, figure)
                self.neutral.pop(name, None)
        if options.without:
            self.known["without"] = Known("without", tuple(map(Rational, options.without)))
        circumstances = [options.alternative, *[CODED] * bool(set(CODING) - self.neutral.keys())]
        if "null" in self.neutral:
            circumstances += [NULL_IS_ZERO, against_zero(options.alternative)]
        self.circumstances = frozenset(circumstances)
        self._keys: dict[tuple[str, ...], tuple[str, ...]] = {}

    def key(self, option_names: tuple[str, ...]) -> tuple[str, ...]:
        """What tells apart the values of a quantity that depends on these options."""
        key = self._keys.get(option_names)
        if key is None:
            key = self._keys[option_names] = tuple(map(self._setting, option_names))
        return key

    def _setting(self, name: str) -> str:
        """As text, which keeps its hash where a ratio works its own out every time."""
        if name == "alternative":
            return self.options.alternative
        return str(self.known[name].value) if name in self.known else ""


def scope_for(topic: Topic, options: Options) -> Scope:
    if topic.test and not topic.test.has_direction:
        options = options.changed({"alternative": "two-sided"})
    if topic.test and not topic.test.has_null:
        options = options.changed({"null": NEUTRAL["null"]})
    if topic.test and topic.test.method:
        options = options.changed({"method": topic.test.method})
    return Scope(options, for_test=topic.test is not None)


def home_scopes(problem: Problem) -> list[Scope]:
    """The scope of the givens: the problem's own options, or those on which all its asks agree.

    A given critical value may be a test's or an interval's, and a given t or p may be software's or the
    exercise's own. Then there are two, the likelier first.
    """
    # Beside a coefficient, a given t is computer output, which tests against zero whatever is asked.
    is_output = not problem.givens.keys().isdisjoint(("slope", "intercept"))
    options, stated_options, all_asks = problem.beside_givens
    open_keys = {*OPTIONS, "level", "alpha", "alternative"} - stated_options
    # Nobody asks for the very interval that they gave, so such an ask is at another level or x.
    asks = [ask for ask in all_asks if ask.topic.test or not problem.givens.keys() >= set(ask.topic.answers)]
    shared = {}
    for key in open_keys - {"null", "alternative"} if is_output else open_keys:
        values = {ask.options.get(key) for ask in asks if key in ask.own_options}
        if len(values) == 1:
            shared[key] = values.pop()
    unset = {key: value for key, value in problem.options.numbers.items() if key not in options.numbers}
    options, catalogue = options.changed(unset | shared), problem.catalogue
    with_tail = {name for name in problem.givens if "tail" in catalogue.quantities[name].options}
    if not with_tail or not all(catalogue.quantities[name].is_tabled for name in with_tail):
        as_software = {"null": NEUTRAL["null"], "alternative": "two-sided"}
        has_a_test = any(as_software.keys() & catalogue.quantities[name].options for name in problem.givens)
        return [Scope(options.changed(as_software))] * (is_output and has_a_test) + [Scope(options)]
    topics = [ask.topic for ask in all_asks]
    has_interval = any(not topic.test and "tail" in catalogue.options_of(topic) for topic in topics)
    is_for_test = not has_interval and (
        options.alternative != "two-sided" or any(topic.test for topic in topics)
    )
    return [Scope(options, is_for_test), Scope(options, not is_for_test)]
