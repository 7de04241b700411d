"""A real `solver serve`, a real browser to visit it, and the moves that tests make in each."""

import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from outside import program
from playwright.sync_api import expect, sync_playwright

GOLDEN = Path(__file__).parents[2] / "golden"
SERVE = [sys.executable, "-c", "from solver.cli import main; main()", "serve"]
STOCK = "years\tshares\n6\t300\n12\t408\n14\t560\n6\t252\n9\t288\n13\t650\n15\t630\n9\t522"
TABLE = "hours\tscore\n1\t2\n2\t4.50\n3\t5\n4\t9\n"
_QUIET_BROWSER = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def served(*arguments, port=0):
    """The address of a server on a free port."""
    with subprocess.Popen(
        [*SERVE, *arguments, "--port", str(port)], stdout=subprocess.PIPE, text=True
    ) as server:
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


def form(table=TABLE, **entries):
    return {"source": "both", "table": {"text": table}, "entries": entries}


def preview(client, state, **more):
    return client.post("/api/preview", json=state | more).json


def download(client, state, to, **more):
    return client.post("/api/download", json=state | {"to": to} | more)


def opened(client, content, name="saved.toml", **query):
    return client.post("/api/open", query_string={"name": name, **query}, data=content)


def title(page):
    return page.get_by_role("tabpanel").get_by_role("heading", level=1)


def field(page, label):
    return page.get_by_role("textbox", name=label, exact=True)


def tick(page, label):
    return page.get_by_role("checkbox", name=label, exact=True)


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def expect_typeset(page, *figures):
    for figure in figures:
        expect(page.locator(f'#the_paper math mn:text-is("{figure}")').first).to_be_visible()


def from_menu(page, menu, entry):
    page.locator("summary", has_text=menu).click()
    press(page, entry)


def downloaded(page, entry):
    with page.expect_download() as download:
        from_menu(page, "Download", entry)
    return download.value.suggested_filename, download.value.path().read_bytes()


def paper(page):
    return page.get_by_role("tabpanel")


def paste(page, text):
    field(page, "Paste two columns, or drop a file").fill(text)
