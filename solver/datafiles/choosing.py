"""Picks a column or a sheet by its name or its number."""

import unicodedata
from collections.abc import Iterable, Sequence

from solver.datafiles.grid import quoted
from solver.errors import MOST_CHOICES_LISTED, ProblemError, suggestion


def name_key(name: str) -> str:
    """Equal for names that differ only in case and spaces, or in the marks around a label."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split()).strip("*`:=")


def holds_names(cells: Iterable[str], names: Sequence[str]) -> bool:
    return bool(names) and set(map(name_key, names)) <= set(map(name_key, cells))


def as_position(choice: str | int) -> int | None:
    text = str(choice).strip()
    return int(text) if text.isdecimal() and len(text) < 10 else None


def choose(choice: str | int, names: Sequence[str | None], kind: str, source: str) -> int:
    """The index of the `kind` of thing ("column", "sheet") with this name, or else this number."""
    key = name_key(str(choice))
    matches = [index for index, name in enumerate(names) if name and name_key(name) == key]
    exact = [index for index in matches if names[index] == choice]
    if len(exact) == 1 or len(matches) == 1:
        return (exact or matches)[0]
    if matches:
        numbers = " and ".join(str(index + 1) for index in matches)
        raise ProblemError(
            f"{source}: {kind}s {numbers} have the same name, {quoted(str(choice))}. Pick one by its number."
        )
    position = as_position(choice)
    if position is not None and 1 <= position <= len(names):
        return position - 1
    if position is not None:
        raise ProblemError(f"{source} has no {kind} {position}. Its {kind}s are: {listing(names)}.")
    known = [name for name in names if name]
    advice = (
        suggestion(str(choice), known)
        if known
        else f"No header with a name for each {kind} was found, so give a number from 1 to {len(names)}."
    )
    raise ProblemError(f"{source} has no {kind} named {quoted(str(choice))}. {advice}")


def listing(names: Sequence[str | None]) -> str:
    numbered = enumerate(names[:MOST_CHOICES_LISTED], start=1)
    listed = ", ".join(f"{number} {quoted(name)}" if name else str(number) for number, name in numbered)
    return listed + ", and more" * (len(names) > MOST_CHOICES_LISTED)
