"""Classic mistakes that right working, once rounded, could pass for."""

from collections.abc import Collection
from typing import TypeAlias

from solver.assessment.schemes.scheme import Scheme
from solver.phrases import listed

Confusion: TypeAlias = tuple[str, str]
"""An answer's column, and the mistake's title."""


def confusions(scheme: Scheme) -> frozenset[Confusion]:
    return frozenset(
        (item.column, mistake.title)
        for item in scheme.items
        for mistake in item.near_mistakes
        if not mistake.is_slight
    )


def confusion_warning(found: Collection[Confusion]) -> str:
    """One for the whole problem, since the cause is usually one too, such as years for x."""
    columns = listed(sorted({column for column, _ in found}))
    titles = listed(sorted({f'"{title}"' for _, title in found}), "or")
    return (
        f"On figures like these, rounding can move {columns} as far as the mistake {titles} would. "
        "A mistake's value is not accepted, so a student who rounds early may lose the mark. "
        "Change the data, or ask for more digits with digits and carried_digits under [marking]."
    )
