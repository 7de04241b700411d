"""How long work reports its progress, without knowing whether anyone is watching."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

Progress = Callable[[Sequence[Any]], Iterable[Any]]
"""Yields the items that it is given. `iter` is the silent one."""
