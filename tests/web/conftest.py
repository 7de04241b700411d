import pytest
from playwright.sync_api import expect
from web_support import chromium, served, title

from solver.web.app import create_app

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def address():
    with served() as running:
        yield running


@pytest.fixture
def page(browser, address):
    """Any script error, or any request that leaves the server, fails the test."""
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        page, mishaps = context.new_page(), []
        page.on("pageerror", lambda error: mishaps.append(error))
        page.on("console", lambda note: "Content Security" in note.text and mishaps.append(note.text))
        page.on("request", lambda sent: sent.url.startswith("http://127.0.0.1:") or mishaps.append(sent.url))
        page.goto(address)
        expect(title(page)).to_have_text("Coffee sales")
        yield page
    assert mishaps == []


@pytest.fixture(scope="module")
def client():
    return create_app().test_client()
