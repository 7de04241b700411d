import json
import re
from base64 import b64decode
from html import escape
from io import BytesIO
from xml.etree.ElementTree import fromstring

from fontTools.ttLib import TTFont
from opened_output import Page, through_chromium
from sample_documents import (
    ALT_TEXT,
    TIMES_TYPED,
    TYPED,
    book,
    document,
    maths,
    solution_document,
    typed_blocks,
    written,
)

from solver.document.blocks import Paragraph
from solver.writers.formats import Destination, render
from solver.writers.html import stylesheet

MEASURING = """
<iframe style="width: 360px" srcdoc="PAGE"></iframe><iframe style="width: 1000px" srcdoc="PAGE"></iframe>
<script>
onload = async () => {
  const found = [];
  for (const {contentDocument: page} of document.querySelectorAll("iframe")) {
    const overflows = box => box.scrollWidth > box.clientWidth + 1;
    found.push({
      fonts: (await page.fonts.load('1em "Solution Maths"', "=")).length,
      page_scrolls: overflows(page.documentElement),
      block_scrolls: [...page.querySelectorAll(".display, .table")].some(overflows),
      picture_shows: page.images[0].naturalWidth > 0,
    });
  }
  document.body.textContent = JSON.stringify(found);
};
</script>
"""


def test_a_page_needs_nothing_from_outside_and_its_links_land():
    markup = render(book("a4"), "html", Destination()).content.decode()
    page = Page(markup)
    addresses = [each[key] for _, each in page.tags for key in ("src", "href") if key in each]
    addresses += re.findall(r'url\("(.*?)"', markup)
    links = {address[1:] for address in addresses if not address.startswith("data:")}
    assert len(links) == 4 and links <= {each.get("id") for _, each in page.tags}
    assert not page.attributes("script")
    assert page.attributes("html") == [{"lang": "en"}]
    assert page.attributes("img")[0]["alt"] == ALT_TEXT
    assert all(heading["scope"] in ("col", "row") for heading in page.attributes("th"))
    assert "size: a4" in markup


def test_contents_nest_as_the_headings_do():
    contents = re.search("<nav.*</nav>", written("html", *book().blocks, fragment=True), re.DOTALL)[0]
    chapters = fromstring(contents).findall("ol/li")
    assert [(each.findtext("a"), len(each.findall("ol/li"))) for each in chapters] == [
        ("1 Lines", 1),
        ("2 Formulas", 1),
    ]


def test_text_reads_back_as_typed():
    page = Page(
        render(document(*typed_blocks(), title="</title><b>"), "html", Destination()).content.decode()
    )
    assert {typed: page.text.count(typed) for typed in TYPED} == dict.fromkeys(TYPED, TIMES_TYPED)
    assert not page.attributes("script") + page.attributes("b")


def test_a_number_with_marks_is_one_number_and_text_in_maths_is_escaped():
    markup = written("html", Paragraph(maths(r"1\,234{,}5^2 \text{<b>}")), fragment=True)
    assert "<msup><mn>1\u202f234,5</mn><mn>2</mn></msup><mtext>&lt;b&gt;</mtext>" in markup


def test_a_fragment_is_bare_markup_and_its_stylesheet_has_a_font_that_stretches():
    fragment = written("html", Paragraph(maths(r"\sqrt{\beta} \approx 1")), fragment=True)
    assert fragment.startswith('<article class="worked-solution">') and "<style" not in fragment
    for css in (stylesheet(), stylesheet(markup=fragment)):
        font = TTFont(BytesIO(b64decode(re.search('base64,(.*?)"', css)[1])))
        assert "MATH" in font and set(map(ord, "√𝛽≈1")) <= set(font.getBestCmap())


def test_chromium_fits_the_page_to_a_phone_and_a_desktop(tmp_path):
    blocks = *book().blocks, *solution_document().blocks
    measured = through_chromium(MEASURING.replace("PAGE", escape(written("html", *blocks))), tmp_path)
    phone, desktop = json.loads(Page(measured).text)
    assert desktop == {"fonts": 1, "page_scrolls": False, "block_scrolls": False, "picture_shows": True}
    assert not phone["page_scrolls"]
