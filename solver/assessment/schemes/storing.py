"""A scheme as a file, so that a folder of variants is marked from what was set, by any later release."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from solver.assessment.reworking.derivation import Node, Route
from solver.assessment.reworking.intervals import Interval
from solver.assessment.schemes.scheme import Intermediate, Item, Mistake, Scheme, Test, marking_scheme
from solver.errors import ProblemError
from solver.limits import MAX_SETTINGS_BYTES
from solver.problem.settings import Settings, load_settings, read_bytes
from solver.working.worksheet import Worksheet

SCHEMA = 1
SCHEME_FILE = "marking.json"
PROBLEM_FILE = "problem.toml"
_ONLY_WORDING = ("title", "statement", "question", "name", "unit")


def stored_scheme(worksheet: Worksheet, scheme: Scheme | None = None) -> bytes:
    """Pass the worksheet's scheme if it is in hand, to save drawing it up again."""
    scheme = scheme or marking_scheme(worksheet)
    record = {"schema": SCHEMA, "problem": _fingerprint(worksheet.problem.layers[-1]), **asdict(scheme)}
    return json.dumps(record, default=asdict, ensure_ascii=False, separators=(",", ":")).encode()


def load_scheme(folder: Path) -> Scheme:
    file, problem = folder / SCHEME_FILE, folder / PROBLEM_FILE
    content = read_bytes(file, 10 * MAX_SETTINGS_BYTES)
    try:
        record = json.loads(content)
        is_newer, fingerprint = record["schema"] > SCHEMA, record["problem"]
        scheme = None if is_newer else _scheme(record)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ProblemError(
            f"{file} is damaged. Restore it, or make the variants again from their seed."
        ) from None
    if scheme is None:
        raise ProblemError(f"{file} needs a newer worked-solver.")
    if problem.exists() and _fingerprint(load_settings(problem)) != fingerprint:
        raise ProblemError(
            f"{problem} has been edited since {SCHEME_FILE} was written, so the marks could be wrong. "
            f"Undo the edit, or delete {file} to mark from the problem as it now stands."
        )
    return scheme


def _fingerprint(settings: Settings) -> str:
    """Of what the file says, so that a comment, a line ending or a corrected title does not count."""

    def plain(entry: Any) -> Any:
        if isinstance(entry, Mapping):
            return {key: plain(each) for key, each in entry.items() if key not in _ONLY_WORDING}
        return [plain(each) for each in entry] if isinstance(entry, list | tuple) else str(entry)

    return hashlib.sha256(json.dumps(plain(settings.entries), sort_keys=True).encode()).hexdigest()


def _scheme(record: Mapping[str, Any]) -> Scheme:
    changes = {
        name: {int(position): Route(*route) for position, route in routes.items()}
        for name, routes in record["changes"].items()
    }
    return Scheme(
        record["title"], [*map(_item, record["items"])], [*map(_node, record["derivation"])], changes
    )


def _node(record: dict[str, Any]) -> Node:
    value = tuple(record["value"]) if isinstance(record["value"], list) else float(record["value"])
    built: dict[str, Any] = {"value": value, "routes": [Route(*each) for each in record["routes"]]}
    return Node(**record | built)


def _item(record: dict[str, Any]) -> Item:
    def mistakes(key: str) -> list[Mistake]:
        return [Mistake(**each) for each in record[key]]

    built: dict[str, Any] = {
        "worked": Interval(*record["worked"]),
        "intermediates": [Intermediate(*each) for each in record["intermediates"]],
        "mistakes": mistakes("mistakes"),
        "near_mistakes": mistakes("near_mistakes"),
        "test": record["test"] and Test(**record["test"]),
    }
    return Item(**record | built)
