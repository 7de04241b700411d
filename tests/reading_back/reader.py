"""Puts every check to a whole document."""

from dataclasses import dataclass

from reading_back import chains, equations, page, totals
from reading_back.numerals import plain_maths
from reading_back.signs import sign_faults, text_sign_faults


@dataclass(frozen=True)
class Reading:
    faults: list[str]
    lines_checked: int
    """The lines of arithmetic, comparisons and column totals that were checked and held."""


def read_back(latex: str, *, decimal_comma: bool = False, significant: bool | int = False) -> Reading:
    """`significant` may be the number of figures, which is stricter: at 3, 1000 is right to the ten."""
    verdicts: list[str | None] = []
    faults = text_sign_faults(latex)
    for printed in page.statements(latex):
        statement = plain_maths(printed, decimal_comma)
        faults += sign_faults(statement)
        verdicts += chains.verdicts(statement, significant)
    for table in page.tables(latex):
        verdicts += totals.verdicts(table, decimal_comma, significant)
    verdicts += equations.verdicts(latex, decimal_comma, significant)
    return Reading([*faults, *filter(None, verdicts)], verdicts.count(None))


def faults_in(latex: str, *, decimal_comma: bool = False, significant: bool | int = False) -> list[str]:
    return read_back(latex, decimal_comma=decimal_comma, significant=significant).faults
