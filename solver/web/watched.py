"""The problem file that `solver serve PROBLEM.toml` follows. It is only ever read."""

from pathlib import Path

from solver.api import load
from solver.book.watching import snapshot
from solver.errors import ProblemError
from solver.limits import MAX_SETTINGS_BYTES
from solver.loading import read_bytes
from solver.problem.reading import Problem


class WatchedFile:
    def __init__(self, path: Path, root: Path | None = None) -> None:
        # A fault within the file can be mended while the page is open; a mistyped name cannot.
        read_bytes(path, MAX_SETTINGS_BYTES)
        self.path, self._root = path, root
        self._inputs = [path]
        self._is_broken = False

    def problem(self) -> Problem:
        try:
            problem = load(self.path, root=self._root)
        except ProblemError:
            self._is_broken = True
            raise
        self._inputs, self._is_broken = list(problem.files), False
        return problem

    def version(self) -> str:
        """Changes whenever the file is saved, or any that it names."""
        if self._is_broken:
            # A problem that cannot be read has not said which files it names, so only reading it will tell.
            try:
                self.problem()
            except ProblemError as error:
                return str(error)
        return str(hash(frozenset(snapshot(self._inputs).items())))
