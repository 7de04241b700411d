"""What a problem asks for."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from solver.formulas.catalogue import MODELS, Catalogue, catalogue_for
from solver.formulas.declarations import Topic
from solver.limits import MAX_ASKS
from solver.problem.options import OPTION_KEYS, Options, read_options
from solver.problem.points import observed_at
from solver.problem.settings import Settings
from solver.problem.style import read_figures
from solver.problem.variables import Sample

_ASK_KEYS = ("find", "label", "question", "figures", "marking", *OPTION_KEYS)


class Ask(Struct, frozen=True):
    find: str
    topic: Topic
    options: Options
    label: str = ""
    place: str = ""
    """Where it was written, for messages."""
    own_options: frozenset[str] = frozenset()
    """The options set on the ask itself, rather than for the whole problem."""
    question: str = ""
    """The author's own wording of it."""
    figures: tuple[str, ...] | None = None


def read_asks(
    settings: Settings, defaults: Options, catalogue: Catalogue, sample: Sample, misplaced: Mapping[str, str]
) -> tuple[Ask, ...]:
    tables = settings.tables("ask", short_for="find")
    if len(tables) > MAX_ASKS:
        raise settings.error("ask", f"a problem may have at most {MAX_ASKS} asks.")
    asks: list[Ask] = []
    for table in tables:
        find = _read_find(table.allow(_ASK_KEYS, misplaced), catalogue)
        # An ask that names a point keeps its x, without which its y would mean nothing.
        is_at_a_point = "point" in table or "observed" in table
        table = table.without(settings.set_on_command_line - ({"at"} if is_at_a_point else set()))
        label = table.text("label")
        if label and any(label == ask.label for ask in asks):
            raise table.error("label", f'"{label}" is already the label of another ask.')
        topic, options = catalogue.topic(find), read_options(table, defaults, sample)
        if "observed" in catalogue.options_of(topic) and "observed" not in options.numbers and options.at:
            with table.blaming("at"):
                observed = observed_at(options.at, sample)
            options = options.changed({"observed": observed} if observed else {})
        own_options = frozenset(table).union(("at", "observed") if "point" in table else ())
        asks.append(
            Ask(
                find,
                topic,
                options,
                label,
                table.place(),
                own_options,
                table.passage("question"),
                read_figures(table),
            )
        )
    return with_fisher_where_needed(asks, catalogue)


def _read_find(table: Settings, catalogue: Catalogue) -> str:
    typed = table.text("find")
    if typed in catalogue.findable:
        return typed
    if not typed:
        raise table.error("", 'say what to find, as in find = "line".')
    if others := [each for each in map(catalogue_for, MODELS) if typed in each.findable]:
        raise table.error("find", f'model = "{catalogue.model}" has no {typed}; "{others[0].model}" has.')
    return table.choice("find", catalogue.findable) or ""


def with_fisher_where_needed(asks: Sequence[Ask], catalogue: Catalogue) -> tuple[Ask, ...]:
    return tuple(_by_fisher_if_needed(ask, asks, catalogue) for ask in asks)


def _by_fisher_if_needed(ask: Ask, asks: Sequence[Ask], catalogue: Catalogue) -> Ask:
    """The t test of ρ holds only against 0. A problem-wide null is a coefficient's, if one is tested."""
    null = ask.options.null.value
    if ask.find != "correlation_test" or not null:
        return ask
    tests_a_coefficient = any("null" in catalogue.options_of(each.topic) for each in asks)
    if "null" in ask.own_options or (abs(null) < 1 and not tests_a_coefficient):
        return replace(ask, topic=catalogue.topics["fisher_test"])
    return ask
