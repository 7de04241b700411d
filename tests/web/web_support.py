"""A real `solver serve`, and a real browser to visit it."""

import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from outside import program
from playwright.sync_api import sync_playwright

GOLDEN = Path(__file__).parents[2] / "golden"
SERVE = [sys.executable, "-c", "from solver.cli import main; main()", "serve"]
_QUIET_BROWSER = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def served(*arguments):
    """The address of a server on a free port."""
    with subprocess.Popen([*SERVE, *arguments, "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.terminate()


@contextmanager
def chromium():
    path = program("chromium")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=_QUIET_BROWSER) as browser,
    ):
        yield browser
