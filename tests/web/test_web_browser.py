"""The page as an instructor meets it, in a real browser."""

import tomllib

import pytest
from playwright.sync_api import expect
from web_support import GOLDEN, chromium, served

STOCK = "years\tshares\n6\t300\n12\t408\n14\t560\n6\t252\n9\t288\n13\t650\n15\t630\n9\t522"
TRAINING = {
    "number of observations": "42",
    "mean of x": "47",
    "mean of y": "251",
    "variance of x": "103",
    "variance of y": "1960",
    "covariance of x and y": "377.6",
    "Unit of y": "EUR",
    "Estimate at x =": "39",
}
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


def test_company_stock_from_pasted_columns_to_a_pdf(page):
    press(page, "Clear")
    field(page, "Title").fill("Company stock")
    field(page, "Paste two columns, or drop a file").fill(STOCK)
    at = field(page, "Estimate at x =")
    at.fill("10")
    expect_typeset(page, "38.7558", "44.3140", "431.8721", "351.8174", "669.5978")
    expect(page.locator("figure:not(.stale) img").first).to_be_visible()

    at.fill("ten")
    expect(at).to_have_accessible_description('"ten" is not a number.')
    expect_typeset(page, "431.8721")
    at.fill("10")
    expect(page.locator(".fault, [aria-invalid], #preview_status p")).to_have_count(0)

    name, content = downloaded(page, "PDF of this tab")
    assert (name, content[:5]) == ("company-stock-solution.pdf", b"%PDF-")


def test_training_expenses_from_summary_figures(page):
    press(page, "Clear")
    page.get_by_role("radio", name="Summary figures").check()
    page.get_by_label("Notation").select_option("hat")
    expect(page.locator("#given_list")).to_contain_text("Cov")
    for topic in ("Line", "Correlation", "Prediction"):
        tick(page, topic).check()
    for label, text in TRAINING.items():
        field(page, label).fill(text)
    expect_typeset(page, "0.8404", "3.6660", "78.6971", "221.6718")

    tick(page, "Carry every result forward as printed").check()
    page.get_by_role("combobox", name="Round one result differently").select_option("slope")
    press(page, "Add: Round one result differently")
    page.keyboard.type("3")
    expect_typeset(page, "78.698", "221.672")

    field(page, "mean of y").fill("")
    expect(page.get_by_role("group", name="Line", exact=True)).to_contain_text("Give the mean of y")
    expect_typeset(page, "0.8404")

    page.reload()
    expect(field(page, "covariance of x and y")).to_have_value("377.6")
    expect(tick(page, "Carry every result forward as printed")).to_be_checked()
    expect_typeset(page, "0.8404")


def test_a_saved_file_is_opened_edited_and_saved(page):
    file = GOLDEN / "company-stock-carried/problem.toml"
    page.locator("#file_picker").set_input_files(file)
    expect_typeset(page, "351.815", "669.606")
    assert downloaded(page, "Problem file, to open again")[1] == file.read_bytes()

    field(page, "Value under H₀").fill("25")
    expected = tomllib.loads(file.read_text().replace("null = 30", "null = 25"))
    assert tomllib.loads(downloaded(page, "Problem file, to open again")[1].decode()) == expected

    press(page, "Clear")
    press(page, "Undo")
    expect(field(page, "Value under H₀")).to_have_value("25")


def test_a_dropped_file_is_read_and_its_names_stay_text(page):
    name = "<img src=x onerror=alert(1)> $a_b$"
    dropped = page.evaluate_handle(
        "text => { const drop = new DataTransfer(); drop.items.add(new File([text], 'a.csv')); return drop }",
        f"id,{name},sales\n1,2,3\n2,4,8\n3,5,9\n4,9,14",
    )
    page.dispatch_event("body", "drop", {"dataTransfer": dropped})
    expect(page.locator(".fault")).to_contain_text("which is x")
    page.get_by_label("Column for x").select_option(name)
    page.get_by_label("Column for y").select_option("sales")
    expect(page.get_by_role("tabpanel")).to_contain_text(name)
    expect(page.locator("img[onerror]")).to_have_count(0)


def test_tabs_and_copying_work_by_keyboard(page):
    page.get_by_role("tab", name="Solution").focus()
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("tabpanel", name="Key")).to_contain_text("points")
    for key in ("Home", "Tab", "Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#the_toast")).to_contain_text("Copied.")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert r"\documentclass" in copied and "Find and interpret" in copied


def test_variants_are_downloaded_at_phone_width(page):
    page.set_viewport_size({"width": 320, "height": 640})
    from_menu(page, "Download", "A set of variants…")
    page.get_by_label("How many").fill("2")
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert download.value.suggested_filename == "coffee-sales-variants.zip"
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_a_problem_file_and_its_data_are_followed(page, tmp_path):
    file, data = tmp_path / "problem.toml", tmp_path / "data.csv"
    file.write_text('title = "First"\ndata = "data.csv"\nfigures = false')
    data.write_text(STOCK)
    with served(str(file)) as address:
        page.goto(address)
        expect_typeset(page, "38.7558")
        data.write_text("x,y\n1,1\n2,2\n4,2")
        expect_typeset(page, "0.2857")
        file.write_text("title = ")
        expect(page.locator("#preview_status")).to_contain_text("not valid TOML")
        expect(title(page)).to_have_text("First")
    assert file.read_text() == "title = "
