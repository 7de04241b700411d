"""Heavy libraries are extras: loaded on first use, with the install command when one is absent."""

from importlib import import_module
from types import ModuleType

from solver.errors import ProblemError


def require(module: str, extra: str, purpose: str) -> ModuleType:
    """`purpose` is a noun phrase that opens the message, such as "PDF output"."""
    try:
        return import_module(module)
    except ImportError as error:
        raise ProblemError(
            f"{purpose[:1].upper()}{purpose[1:]} needs the {extra} extra, which is not installed ({error}). "
            f'Install it with: pip install "worked-solver[{extra}]"'
        ) from error
