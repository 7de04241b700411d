"""Tells a part's steps in order, each with the sentence that leads into it."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from solver.document import equations, tables
from solver.document.story import Story
from solver.document.typesetting import Typesetter
from solver.formulas.declarations import Role
from solver.working.known import Known
from solver.working.parts import Part
from solver.working.steps import Step
from solver.working.tables import work_table

_GIVEN = -1
_LONGEST_IN_TEXT = 45


class Lead(NamedTuple):
    """What a lead-in sentence knows about the steps that follow it."""

    names: Sequence[str]
    terms: Sequence[str]
    operands: dict[str, Known]
    is_backward: bool
    reduced_in: str
    """The earlier part that has already reduced the whole formula, if one has."""


class Source(NamedTuple):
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
        positions = [index for index, step in enumerate(self._waiting) if step.known in results]
        count = max(positions, default=-1) + 1
        steps, self._waiting = self._waiting[:count], self._waiting[count:]
        earlier = [known for known in results if all(step.known is not known for step in steps)]
        told = [self._references(earlier, ())] if earlier else []
        for _, group in groupby(steps, self._group_of):
            told.append(self._group(view, list(group)))
        return " ".join(told)

    def tell_the_rest(self, view: Any) -> str:
        return self.tell(view, [step.known for step in self._waiting])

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
        used = [operand for step in steps for operand in self._results_used(step.known)]
        used = [known for known in dict.fromkeys(used) if self._is_from_earlier_part(known)]
        involved = [name for step in steps for name in (step.known.name, *step.known.operands)]
        families = [self._quantities[name].family for name in involved if name in self._quantities]
        told = " ".join(self.introduce(view, family) for family in families if family)
        told += f" {self._references(used, steps)}"
        for step in steps:
            self._story.told_in[step.known] = self._part.index
        names = [step.known.name for step in steps]
        lead = Lead(
            names,
            [self._typesetter.term(name) for name in names],
            {name: operand for step in steps for name, operand in step.known.operands.items()},
            formula.is_backward,
            self._place(steps[0].recalled[0].part) if len(steps) == 1 and _is_all_recalled(steps[0]) else "",
        )
        if formula.table:
            return f"{told} {self._table(view, steps, lead, formula.table)}"
        if pieces := [piece for step in steps for piece in step.all_pieces]:
            told += f" {self._wording['pieces'](view, lead, len(pieces))}{self._display(pieces)}"
        choices = (f"{names[0]}__{formula.route}", names[0]) if len(names) == 1 else ()
        if formula.route == "definition":
            choices = ()
        group = "" if lead.is_backward else self._quantities[names[0]].group
        sentence = next(self._wording[key] for key in (*choices, group, "step") if key in self._wording)
        remark = self._wording.get(f"after_{names[-1]}")
        return f"{told} {sentence(view, lead)}{self._display(steps)}{remark(view, lead) if remark else ''}"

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
            each.formula is None or each in story.told_in for each in self._results_used(known)
        )

    def _results_used(self, known: Known) -> Iterator[Known]:
        for operand in known.operands.values():
            if operand.is_column:
                yield from self._results_used(operand)
            else:
                yield operand

    def _is_from_earlier_part(self, known: Known) -> bool:
        told_in = self._story.told_in.get(known, self._part.index)
        is_notable = told_in != self._part.index and self._quantities[known.name].role is Role.RESULT
        return is_notable and known not in self._mentioned

    def _references(self, results: Sequence[Known], steps: Sequence[Step]) -> str:
        self._mentioned.update(results)
        by_part: dict[int, list[str]] = {}
        for known in results:
            by_part.setdefault(self._story.told_in.get(known, _GIVEN), []).append(self._fact(known))
        recalling = [step for step in steps if step.recalled or step.pieces]
        for step in () if len(steps) == 1 and _is_all_recalled(steps[0]) else recalling:
            for expression, figure, part in (
                each for piece in (*step.all_pieces, step) for each in piece.recalled
            ):
                fact = self._typesetter.equation(self._typesetter.latex(expression), figure)
                by_part.setdefault(part, []).append(fact)
        sources = [Source(self._place(part), list(dict.fromkeys(by_part[part]))) for part in sorted(by_part)]
        return self._wording["references"](sources) if sources else ""

    def _place(self, part: int) -> str:
        return {_GIVEN: "given", self._part.index: "above"}.get(part) or self._story.labels[part]

    def _fact(self, known: Known) -> str:
        return self._typesetter.equation(self._typesetter.symbols[known.name], known.stated_figure)


def _is_all_recalled(step: Step) -> bool:
    return bool(step.recalled) and not step.lines
