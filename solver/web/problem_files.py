"""Opens a saved problem file in the form, and writes the form back as one."""

from decimal import Decimal
from itertools import takewhile

import tomli_w

from solver.problem.settings import Settings
from solver.problem.toml_files import parse_settings
from solver.variants.standalone import as_toml
from solver.web.entries import Entries, checked, for_page


def opened_state(text: str, name: str) -> Entries:
    entries = _entries_of(text, name)
    settings = Settings(entries)
    has_data = any("values" in settings.table(variable) for variable in "xy")
    source = "data" if "given" not in settings else "both" if has_data else "givens"
    return {"entries": for_page(entries), "source": source, "table": {}, "opened": text}


def file_text(entries: Entries, opened: str) -> str:
    """The file that was opened, if nothing has changed. Otherwise a new one, under its opening comments."""
    if opened and for_page(entries) == for_page(_entries_of(opened, "The opened file")):
        return opened
    comments = takewhile(lambda line: line.startswith("#"), opened.splitlines(keepends=True))
    values = [value for name in "xy" for value in Settings(entries).table(name).list("values")]
    # The compact writer knows only numbers, so it cannot mark a missing value.
    is_complete = all(isinstance(value, int | Decimal) and Decimal(value).is_finite() for value in values)
    return "".join(comments) + (as_toml if is_complete else tomli_w.dumps)(entries)


def _entries_of(text: str, name: str) -> Entries:
    """With each ask as a table, which is the one shape that the form edits."""
    settings = Settings(checked(parse_settings(text, name).entries), name)
    for key in ("x", "y", "given", "rounding"):
        settings.table(key)
    asks = [ask.entries for ask in settings.tables("ask", short_for="find")]
    return {**settings.entries, "ask": asks} if asks else dict(settings.entries)
