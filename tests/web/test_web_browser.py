"""The page as an instructor meets it, in a real browser."""

import tomllib
from urllib.parse import urlsplit

import openpyxl
import pytest
from playwright.sync_api import expect
from web_support import (
    GOLDEN,
    STOCK,
    downloaded,
    expect_typeset,
    field,
    from_menu,
    paste,
    press,
    served,
    tick,
    title,
)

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


def test_a_data_file_that_was_broken_at_the_start_is_followed(page, tmp_path):
    file, data = tmp_path / "problem.toml", tmp_path / "elsewhere/data.csv"
    data.parent.mkdir()
    file.write_text('data = "elsewhere/data.csv"\nfigures = false')
    with served(str(file)) as address:
        page.goto(address)
        expect(page.locator("#preview_status")).to_contain_text("cannot be read")
        data.write_text(STOCK.replace("408", "4o8"))
        expect(page.locator("#preview_status")).to_contain_text("4o8")
        data.write_text(STOCK)
        expect_typeset(page, "38.7558")
    expect(page.locator("#preview_status")).to_contain_text("not answering")
    with served(str(file), port=urlsplit(address).port):
        expect(page.locator("#preview_status")).to_be_empty()


def test_the_form_recovers_when_the_server_returns(page):
    with served() as address:
        page.goto(address)
        expect(page.locator("#the_paper:not([aria-busy]) h1")).to_be_visible()
    field(page, "Title").fill("Meanwhile")
    expect(page.locator("#preview_status")).to_contain_text("not answering")
    with served(port=urlsplit(address).port):
        expect(title(page)).to_have_text("Meanwhile")


def test_a_part_that_the_model_lacks_does_not_hold_up_the_rest(page):
    tick(page, "F test").uncheck()
    page.get_by_label("Model").select_option("origin")
    expect(page.get_by_role("group", name="Correlation test")).to_contain_text("model")
    expect(page.locator("#the_paper:not(.stale)")).to_contain_text("origin")
    tick(page, "Correlation test").click()
    expect(page.locator(".fault")).to_have_count(0)


@pytest.mark.parametrize("typed", ["3", "[14, 560]", "(14, 560)", "(14,560); 3"])
def test_a_point_is_named_by_its_row_or_its_values(page, typed):
    paste(page, STOCK)
    expect_typeset(page, "38.7558")
    page.get_by_text("More topics").click()
    tick(page, "Refit").check()
    field(page, "Without points").fill(typed)
    tick(page, "Point influence").check()
    field(page, "Point").fill(typed.partition(";")[0])
    expect_typeset(page, "40.25")
    page.reload()
    expect(page.get_by_role("tabpanel")).to_contain_text("Cook")
    expect(page.locator(".fault")).to_have_count(0)


@pytest.mark.parametrize("width", [1200, 390])
def test_another_tab_starts_at_its_top(page, width):
    page.set_viewport_size({"width": width, "height": 700})
    page.locator("#the_paper:not([aria-busy]) h2").last.scroll_into_view_if_needed()
    page.get_by_role("tab", name="Key").click()
    expect(page.get_by_role("tabpanel")).to_contain_text("points")
    expect(title(page)).to_be_in_viewport()


def test_a_table_that_is_cut_off_says_so(page):
    paste(page, "x\ty\n10234.125\t30456.75\n20345.25\t51234.125\n30456.5\t69876.25")
    expect(page.get_by_role("tabpanel")).to_contain_text("10234.125")
    hints = "[...document.querySelectorAll('.table')].map(t => getComputedStyle(t, ':before').content).join()"
    page.set_viewport_size({"width": 390, "height": 700})
    page.wait_for_function(f"() => {hints}.includes('Scroll sideways')")
    page.set_viewport_size({"width": 1600, "height": 700})
    page.wait_for_function(f"() => !{hints}.includes('Scroll sideways')")


def test_a_workbook_offers_its_sheets(page, tmp_path):
    book = openpyxl.Workbook()
    for sheet, top in ((book.active, 9), (book.create_sheet("May"), 7)):
        for row in (["ads", "sales"], [1, 2.5], [2, 4], [3, top]):
            sheet.append(row)
    book.save(tmp_path / "shop.xlsx")
    page.locator("#file_picker").set_input_files(tmp_path / "shop.xlsx")
    expect(page.locator("#the_toast")).to_contain_text("“Sheet”")
    for name, slope in (("May", "2.25"), ("Sheet", "3.25")):
        page.locator("#sheet_choice").select_option(name)
        expect_typeset(page, slope)
