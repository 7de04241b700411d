"""The problem file that `solver serve PROBLEM.toml` follows. It is only ever read."""

from pathlib import Path

from solver.api import load
from solver.book.watching import snapshot
from solver.limits import MAX_SETTINGS_BYTES
from solver.loading import read_bytes
from solver.problem.reading import Problem


class WatchedFile:
    def __init__(self, path: Path, root: Path | None = None) -> None:
        # A fault within the file can be mended while the page is open; a mistyped name cannot.
        read_bytes(path, MAX_SETTINGS_BYTES)
        self.path, self._root = path, root
        self._inputs = [path]

    def problem(self) -> Problem:
        problem = load(self.path, root=self._root)
        self._inputs = list(problem.files)
        return problem

    def version(self) -> str:
        """Changes whenever the file is saved, or any that it names."""
        return str(hash(frozenset(snapshot(self._inputs).items())))
