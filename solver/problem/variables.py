"""The two variables: their names and units, and their values from a list or a data file."""

import sys
from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import compress
from numbers import Real
from operator import not_
from pathlib import Path
from typing import Literal, cast

from msgspec import Struct

from solver.algebra.typed import TypedNumbers
from solver.errors import ProblemError
from solver.limits import MAX_DATA_BYTES, MAX_ROWS
from solver.loading import read_bytes
from solver.missing import Codes, code_warnings, left_out_warning
from solver.problem.settings import Settings, clean_text
from solver.problem.typed_numbers import read_decimal

DATA_KEYS = ("data", "sheet", "decimal", "missing")
STANDARD_INPUT = Path("-")
_VARIABLE_KEYS = ("name", "unit", "unit_singular", "count", "symbol", "values", "column")


class Variable(Struct, frozen=True):
    name: str = ""
    unit: str = ""
    unit_singular: str = ""
    count: bool | None = None
    """Whether it counts whole things. None leaves that to its values and its unit."""
    values: TypedNumbers = TypedNumbers.of(())


class Sample(Struct, frozen=True):
    x: Variable
    y: Variable
    left_out: int = 0
    file: Path | None = None
    warnings: tuple[str, ...] = ()
    """What the author should hear about how the data were read."""

    @property
    def size(self) -> int:
        return len(self.x.values)


def read_sample(settings: Settings, folder: Path, misplaced: Mapping[str, str]) -> Sample:
    x, y = (settings.table(name).allow(_VARIABLE_KEYS, misplaced) for name in "xy")
    if "data" in settings:
        return _from_file(settings, x, y, folder)
    for table in (x, y):
        if "column" in table:
            raise table.error("column", 'name the file at the top, as in data = "staff.csv".')
    return _from_lists(settings, x, y)


def _variable(table: Settings, values: TypedNumbers, name: str = "", unit: str = "") -> Variable:
    if "name" not in table:
        with table.blaming("name"):
            # A column headed "x" has no name beyond its symbol.
            name = "" if name.lower() in ("x", "y") else clean_text(name)
    return Variable(
        table.text("name") or name,
        table.text("unit") if "unit" in table else unit,
        table.text("unit_singular"),
        table.flag("count"),
        values,
    )


def _from_lists(settings: Settings, x: Settings, y: Settings) -> Sample:
    codes = Codes(_codes(settings))
    (xs, x_codes), (ys, y_codes) = _values(x, codes), _values(y, codes)
    if len(xs) != len(ys):
        raise settings.error("", f"x has {len(xs)} values but y has {len(ys)}. They must pair up.")
    complete = [each_x is not None and each_y is not None for each_x, each_y in zip(xs, ys, strict=True)]
    if xs and not any(complete):
        raise settings.error("", "no pair has both an x and a y.")
    kept_x, kept_y = (
        TypedNumbers.of(cast(Iterator[Decimal], compress(values, complete))) for values in (xs, ys)
    )
    pairs = range(1, len(xs) + 1)
    left_out = list(compress(pairs, map(not_, complete)))
    kept = list(compress(pairs, complete))
    remarks = [
        *([left_out_warning("pair", left_out)] if left_out else []),
        *code_warnings("x", kept_x, "pair", kept),
        *code_warnings("y", kept_y, "pair", kept),
        *(codes.unused_warnings(x_codes | y_codes) if xs else []),
    ]
    warnings = tuple(f"{settings.place() or 'The data'}: {remark}" for remark in remarks)
    return Sample(_variable(x, kept_x), _variable(y, kept_y), len(left_out), warnings=warnings)


def _codes(settings: Settings) -> list[str]:
    with settings.blaming("missing"):
        return [
            clean_text(str(code) if isinstance(code, Real) else code) for code in settings.list("missing")
        ]


def _values(table: Settings, codes: Codes) -> tuple[list[Decimal | None], set[str]]:
    """Also gives the codes that were among them."""
    typed = table.list("values")
    if len(typed) > MAX_ROWS:
        raise table.error("values", f"there are more than the limit of {MAX_ROWS:,} values.")
    if len(typed) == 1 and isinstance(typed[0], str):
        raise table.error("values", "write a list of numbers, as in values = [6, 12, 14].")
    values: list[Decimal | None] = []
    try:
        for each in typed:
            values.append(None if codes and each in codes else read_decimal(each))
    except ProblemError as error:
        raise table.error(f"value {len(values) + 1}", str(error)) from None
    if not codes:
        return values, set()
    found = {str(each) for each, value in zip(typed, values, strict=True) if value is None}
    found |= {f"{code:f}" for code in codes.numbers.intersection(values)}
    return [None if value in codes.numbers else value for value in values], found


def _from_file(settings: Settings, x: Settings, y: Settings, folder: Path) -> Sample:
    from solver.datafiles import read_pairs

    for table in (x, y):
        if "values" in table:
            raise table.error("values", "give values or a data file, not both.")
    file = None if settings.entries["data"] is STANDARD_INPUT else settings.path("data", folder)
    source = str(file or "standard input")
    content = read_bytes(file, MAX_DATA_BYTES) if file else sys.stdin.buffer.read(MAX_DATA_BYTES + 1)
    pairs = read_pairs(
        content,
        source,
        x=x.text("column") or None,
        y=y.text("column") or None,
        sheet=settings.text("sheet") or None,
        decimal=cast(Literal["point", "comma"] | None, settings.choice("decimal", ("point", "comma"))),
        missing=_codes(settings),
        names=(x.text("name"), y.text("name")),
    )
    return Sample(
        _variable(x, pairs.x.values, pairs.x.name or "", pairs.x.unit or ""),
        _variable(y, pairs.y.values, pairs.y.name or "", pairs.y.unit or ""),
        pairs.left_out,
        file,
        pairs.warnings,
    )
