"""A reply that comes late, or out of turn, changes nothing that was done since it was asked for."""

import pytest
from playwright.sync_api import expect
from web_support import GOLDEN, downloaded, expect_typeset, field, press, tick, title

# The page acts on a reply as soon as it has read it, so before a test can see this count rise.
COUNT_REPLIES_READ = """() => {
    const read = Response.prototype.json;
    window.repliesRead = {};
    Response.prototype.json = async function () {
        const reply = await read.call(this), id = this.headers.get("X-Held");
        if (id) setTimeout(() => (repliesRead[id] = true));
        return reply;
    };
}"""


@pytest.fixture
def hold(page):
    """Holds back the reply to the request that an action causes. Gives a call that lets it through."""
    expect(page.locator("#the_paper:not([aria-busy])")).to_be_visible()
    page.evaluate(COUNT_REPLIES_READ)

    def hold(path, action):
        held, address = [], f"**/api/{path}*"

        def keep(route):
            held.append(route)
            page.evaluate("window.isHeld = true")

        def release():
            reply, name = held[0].fetch(), str(id(held))
            held[0].fulfill(response=reply, headers=reply.headers | {"X-Held": name})
            page.wait_for_function("name => repliesRead[name]", arg=name)

        page.evaluate("window.isHeld = false")
        page.route(address, keep, times=1)
        action()
        page.wait_for_function("() => isHeld")
        return release

    # With no route left, Playwright would stop intercepting and let held requests go.
    page.route("**/api/**", lambda route: route.fallback())
    return hold


def test_a_preview_of_earlier_data_leaves_an_opened_file_alone(page, hold):
    file = GOLDEN / "company-stock-carried/problem.toml"
    release_preview = hold("preview", lambda: field(page, "Title").fill("Earlier"))
    release_choices = hold("choices", lambda: page.locator("#file_picker").set_input_files(file))
    release_preview()
    in_between = field(page, "Title").input_value()
    release_choices()
    expect_typeset(page, "351.815")
    assert downloaded(page, "Problem file, to open again")[1] == file.read_bytes()
    assert in_between == "Company stock"


def test_a_preview_of_earlier_data_ticks_nothing_in_a_cleared_form(page, hold):
    release_preview = hold("preview", lambda: field(page, "Title").fill("Earlier"))
    release_choices = hold("choices", lambda: press(page, "Clear"))
    release_preview()
    release_choices()
    assert not tick(page, "Line").is_checked()
    assert title(page).count() == 0


def test_late_choices_leave_the_caret_where_it_was(page, hold):
    page.get_by_role("radio", name="Summary figures").check()
    release = hold("choices", lambda: page.get_by_label("Notation").select_option("hat"))
    field(page, "mean of y").press_sequentially("25")
    release()
    page.keyboard.type("1")
    assert field(page, "mean of y").input_value() == "251"


def test_the_file_that_was_opened_last_stays(page, hold):
    def open_titled(name):
        file = {"name": f"{name}.toml", "mimeType": "", "buffer": f'title = "{name}"'.encode()}
        page.locator("#file_picker").set_input_files(file)

    release = hold("open", lambda: open_titled("First"))
    open_titled("Second")
    expect(field(page, "Title")).to_have_value("Second")
    release()
    assert field(page, "Title").input_value() == "Second"
