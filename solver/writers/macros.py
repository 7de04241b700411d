"""Answers as LaTeX macros, so that running text cannot disagree with the solution."""

from collections.abc import Iterator, Mapping

from solver.algebra.numerals import PLAIN
from solver.document.templating import Templates
from solver.problem.settings import slug
from solver.working.known import Known
from solver.working.worksheet import Worksheet


def write(worksheets: Mapping[str, Worksheet], templates: Templates) -> str:
    """`worksheets` are by the name that \\answer takes."""
    entries = [(name, key, latex) for name, sheet in worksheets.items() for key, latex in _entries(sheet)]
    return templates.macros("formats/macros")["macros"](entries)


def _entries(worksheet: Worksheet) -> Iterator[tuple[str, str]]:
    """Every given and result by its name, unless parts differ on it; and each part's own as LABEL.name."""
    problem = worksheet.problem
    latex = problem.style.numerals.latex
    values = {name: {latex(figure)} for name, figure in problem.givens.items()}
    if problem.sample.size:
        values["n"] = {str(problem.sample.size)}
    for part, label in zip(worksheet.parts, worksheet.labels, strict=True):
        results: list[Known] = [*(step.known for step in part.steps), *part.results.values()]
        for known in dict.fromkeys(each for each in results if not each.is_column):
            values.setdefault(known.name, set()).add(latex(known.stated_figure))
            yield f"{slug(label) or part.index + 1}.{known.name}", latex(known.stated_figure)
        for at, results_there in part.at_each_x:
            for name, known in results_there.items():
                values[name].add(latex(known.stated_figure))
                yield f"{slug(label) or part.index + 1}.{name}@{PLAIN.text(at)}", latex(known.stated_figure)
    yield from ((name, shown.pop()) for name, shown in values.items() if len(shown) == 1)
