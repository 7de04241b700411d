"""Tells a part's steps in order, each with the sentence that leads into it."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from msgspec import Struct

from solver.algebra.figures import slack
from solver.document import equations, tables
from solver.document.story import Story
from solver.document.templating import Macro
from solver.document.typesetting import Typesetter
from solver.formulas.declarations import Role
from solver.working.known import Known
from solver.working.parts import Part
from solver.working.steps import Step
from solver.working.tables import work_table

_GIVEN = -1
_LONGEST_IN_TEXT = 45


class Lead(Struct, frozen=True):
    """What a lead-in sentence knows about the steps that follow it."""

    names: Sequence[str]
    terms: Sequence[str]
    operands: dict[str, Known]
    is_backward: bool
    reduced_in: str
    """The earlier part that has already reduced the whole formula, if one has."""


class Source(Struct, frozen=True):
    """Results that come from one earlier place."""

    place: str
    """A part's label, or "given", or "above"."""
    facts: Sequence[str]


class WorkingOut:
    def __init__(self, story: Story, part: Part, typesetter: Typesetter) -> None:
        self._story = story
        self._part = part
        self._typesetter = typesetter
        self._quantities = story.problem.catalogue.quantities
        self._waiting = [step for step in part.steps if not step.known.is_column]
        self._mentioned: set[Known] = set()
        self._wording = story.templates.macros("wording/steps")

    def tell(self, view: Any, results: Sequence[Known]) -> str:
        """Every step still untold, up to the last of these results; earlier results are referred to."""
        waiting = [step.known for step in self._waiting]
        earlier = [known for known in results if known not in waiting]
        told = [self._references(earlier, ())] if earlier else []
        if len(earlier) < len(results):
            count = 1 + max([waiting.index(known) for known in results if known in waiting])
            steps, self._waiting = self._waiting[:count], self._waiting[count:]
            told += [self._group(view, list(group)) for _, group in groupby(steps, self._group_of)]
        return " ".join(told)

    def tell_the_rest(self, view: Any) -> str:
        return self.tell(view, [self._waiting[-1].known]) if self._waiting else ""

    def table_of(self, results: Sequence[Known]) -> str:
        work = work_table(results, self._story.problem)
        blocks = tables.from_work_table(work, self._typesetter, self._wording["total_label"]())
        return self._wording["table_notes"](work) + self._story.composer.place(*blocks)

    def introduce(self, view: Any, family: str) -> str:
        """The passage that introduces a family of symbols, unless it has been told with the same options."""
        member = next((each for each in self._quantities.values() if family and each.family == family), None)
        if (
            member is None
            or (key := (family, self._part.scope.key(member.options))) in self._story.introduced
        ):
            return ""
        self._story.introduced.add(key)
        return self._story.templates.macros("wording/families")[family](view)

    def second_route(self, name: str) -> str:
        step = self._part.second_steps.get(name)
        return self._display([*step.all_pieces, step]) if step else ""

    def _group_of(self, step: Step) -> object:
        assert step.known.formula
        return step.known.formula.table or self._quantities[step.known.name].group or step

    def _group(self, view: Any, steps: list[Step]) -> str:
        formula = steps[0].known.formula
        assert formula
        story, quantities = self._story, self._quantities
        names = [step.known.name for step in steps]
        involved: list[str] = []
        used: list[Known] = []
        operands: dict[str, Known] = {}
        for step in steps:
            operands |= step.known.operands
            involved += step.known.name, *step.known.operands
            used += filter(self._is_from_earlier_part, _results_used(step.known))
        families = [quantities[name].family for name in involved if name in quantities]
        told = " ".join([self.introduce(view, family) for family in families if family])
        is_all_recalled = len(steps) == 1 and bool(steps[0].recalled) and not steps[0].lines
        told += f" {self._references(list(dict.fromkeys(used)), () if is_all_recalled else steps)}"
        for step in steps:
            story.told_in[step.known] = self._part.index
        place = self._place(steps[0].recalled[0].part) if is_all_recalled else ""
        lead = Lead(names, list(map(self._typesetter.term, names)), operands, formula.is_backward, place)
        if formula.table:
            return f"{told} {self._table(view, steps, lead, formula.table)}{self._beside_givens(steps)}"
        if pieces := [piece for step in steps if step.pieces for piece in step.all_pieces]:
            told += f" {self._wording['pieces'](view, lead, len(pieces))}{self._display(pieces)}"
        remark = self._wording.get(f"after_{names[-1]}")
        sentence = self._lead_in(lead, formula.route)(view, lead)
        told += f" {sentence}{self._display(steps)}{self._beside_givens(steps)}"
        return told + (remark(view, lead) if remark else "")

    def _beside_givens(self, steps: list[Step]) -> str:
        """Why a result is worked though it was given, or was taken from a stated line before."""
        story, scope, calculation = self._story, self._part.scope, self._part.calculation
        givens = story.problem.givens
        same: list[str] = []
        other: list[str] = []
        for known in (step.known for step in steps):
            options = self._quantities[known.name].options
            if known.name in givens and scope.key(options) == calculation.home.key(options):
                given = givens[known.name]
                fact = self._typesetter.equation(self._typesetter.symbols[known.name], given)
                (same if abs(known.figure.value - given.value) <= slack(given) else other).append(fact)
        stated = [
            story.labels[part.index]
            for part in story.worksheet.parts[: self._part.index]
            if part.uses_stated_line and not self._part.uses_stated_line
            if any(step.known.name in part.answers for step in steps)
        ]
        return self._wording["beside_givens"](same, other, stated[-1:]) if same or other or stated else ""

    def _lead_in(self, lead: Lead, route: str) -> Macro:
        """The most particular wording that there is."""
        macro, name = self._wording.get, lead.names[0]
        is_particular = len(lead.names) == 1 and route != "definition"
        own = (macro(f"{name}__{route}") or macro(name)) if is_particular else None
        shared = None if lead.is_backward else macro(self._quantities[name].group)
        return own or shared or self._wording["step"]

    def _display(self, steps: Sequence[Step]) -> str:
        chains = [equations.chain(step, self._typesetter) for step in steps]
        return self._story.composer.place(*equations.displays(chains))

    def _table(self, view: Any, steps: list[Step], lead: Lead, name: str) -> str:
        story, told = self._story, ""
        has_table = story.problem.style.detail != "answers"
        if has_table and any(step.known not in story.tabled_in for step in steps):
            results = [step.known for step in story.steps if self._belongs_in_table(step.known, name)]
            story.tabled_in |= dict.fromkeys(results, self._part.index)
            told = self._wording[f"{name}_table"](view) + self.table_of(results)
        part = story.tabled_in.get(steps[0].known, self._part.index)
        place = "" if part == self._part.index else story.labels[part]
        totals = [self._fact(step.known) for step in steps]
        symbols = self._typesetter.symbols
        are_bare_sums = all(
            self._typesetter.latex(step.expression) == symbols[step.known.name] for step in steps
        )
        if are_bare_sums and max(map(len, totals)) <= _LONGEST_IN_TEXT:
            return told + self._wording["totals"](has_table, place, totals)
        sentence = self._wording["named_totals"](view, has_table, place, None if are_bare_sums else lead)
        return told + sentence + self._display(steps)

    def _belongs_in_table(self, known: Known, name: str) -> bool:
        """Later parts' columns join the table too, if all that they are built from has been told."""
        story = self._story
        in_table = known.formula is not None and known.formula.table == name and known not in story.tabled_in
        return in_table and all(
            each.formula is None or each in story.told_in for each in _results_used(known)
        )

    def _is_from_earlier_part(self, known: Known) -> bool:
        return (
            self._story.told_in.get(known, self._part.index) != self._part.index
            and known not in self._mentioned
            and self._quantities[known.name].role is Role.RESULT
        )

    def _references(self, results: Sequence[Known], steps: Sequence[Step]) -> str:
        self._mentioned.update(results)
        by_part: dict[int, list[str]] = {}
        for known in results:
            by_part.setdefault(self._story.told_in.get(known, _GIVEN), []).append(self._fact(known))
        for step in steps:
            for piece in (*step.all_pieces, step) if step.pieces or step.recalled else ():
                for expression, figure, part in piece.recalled:
                    fact = self._typesetter.equation(self._typesetter.latex(expression), figure)
                    by_part.setdefault(part, []).append(fact)
        if not by_part:
            return ""
        sources = [Source(self._place(part), list(dict.fromkeys(by_part[part]))) for part in sorted(by_part)]
        return self._wording["references"](sources)

    def _place(self, part: int) -> str:
        return {_GIVEN: "given", self._part.index: "above"}.get(part) or self._story.labels[part]

    def _fact(self, known: Known) -> str:
        symbol = self._typesetter.symbols[known.name]
        if known.formula and known.formula.looked_up and symbol != self._symbol_when_told(known):
            # An interval's t for α/2 may be a test's t for α. Its place in the table joins the two.
            printer = self._typesetter.printer
            operands = {name: printer.number(each.figure) for name, each in known.operands.items()}
            place = printer.typeset(known.expression, operands).latex
            return self._typesetter.equation(f"{symbol} = {place}", known.figure)
        return self._typesetter.equation(symbol, known.stated_figure)

    def _symbol_when_told(self, known: Known) -> str:
        part = self._story.worksheet.parts[self._story.told_in.get(known, self._part.index)]
        return self._story.typesetter.in_scope(part.scope).symbols[known.name]


def _results_used(known: Known) -> list[Known]:
    """Its operands, and for a column among them, that column's."""
    used = []
    for operand in known.operands.values():
        used += _results_used(operand) if operand.is_column else [operand]
    return used
