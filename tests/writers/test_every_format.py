"""What holds for all the writers."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from examples import STOCK
from opened_output import pages, through_libreoffice
from outside import pdflatex_log
from sample_documents import document, maths, picture, solution, text

import solver
from solver.book.building import Build
from solver.book.reading import read_book
from solver.document.blocks import Contents, Display, Paragraph, Row
from solver.errors import ProblemError
from solver.variants import save_variants
from solver.writers.formats import DOCUMENT_FORMATS, Destination, format_of, render

TYPESET = ("html", "pdf", "docx")
LINKING = ("markdown", "github", "latex")


def python(code, **environment):
    command = [sys.executable, "-c", code]
    folder = Path(__file__).parent
    return subprocess.run(
        command, cwd=folder, env={**os.environ, **environment}, capture_output=True, text=True, check=True
    ).stdout


def test_the_same_input_gives_the_same_bytes_in_another_process_and_time_zone():
    code = """
import hashlib, sample_documents
from solver.writers.formats import *
for to in DOCUMENT_FORMATS:
    rendered = render(sample_documents.book(), to, Destination(picture_folder="pictures"))
    print(hashlib.sha256(rendered.content).hexdigest())
"""
    first = python(code, PYTHONHASHSEED="1", TZ="UTC")
    assert len(set(first.split())) == len(DOCUMENT_FORMATS)
    assert python(code, PYTHONHASHSEED="2", TZ="Asia/Tokyo") == first


def test_text_formats_load_no_heavy_library():
    code = """
import sys, sample_documents
from solver.writers.formats import *
for to in ("markdown", "github", "latex"):
    render(sample_documents.book(), to, Destination())
print([name for name in ("matplotlib", "typst", "math_core", "fontTools") if name in sys.modules])
"""
    assert python(code).strip() == "[]"


@pytest.mark.parametrize("to", DOCUMENT_FORMATS)
@pytest.mark.parametrize("notation", ["business", "hat", "a+bx", "ss"])
def test_a_real_solution_gives_no_warning(to, notation):
    rendered = solution(notation=notation, decimal_comma=True, digit_grouping=True).render(to)
    assert len(rendered.content) > 5000
    assert not rendered.warnings


@pytest.mark.parametrize("to", DOCUMENT_FORMATS)
def test_contents_may_have_nothing_to_list(to):
    assert render(document(Contents(text("Contents"))), to, Destination()).content


@pytest.mark.parametrize("to", LINKING)
def test_a_picture_with_nowhere_to_go_is_neither_drawn_nor_linked(to):
    rendered = render(document(picture(draw=pytest.fail), Paragraph(text("After"))), to, Destination())
    assert not rendered.files
    assert b"scatter" not in rendered.content and b"Sales" not in rendered.content


@pytest.mark.parametrize("to", TYPESET)
@pytest.mark.parametrize("latex", [r"\frac{1}", r"\input{x}", "x^2^3", "a & b", r"\left( x", "{x", "5% of x"])
def test_malformed_maths_is_quoted(to, latex):
    for block in (Paragraph(maths(latex)), Display([Row("", latex)])):
        with pytest.raises(ProblemError) as raised:
            render(document(block), to, Destination(fragment=True))
        assert f"${latex}$" in str(raised.value)


@pytest.mark.parametrize(
    ("to", "module"), [("pdf", "typst"), ("html", "ziamath"), ("html", "fontTools.subset")]
)
def test_a_missing_extra_names_its_install_command(to, module, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(ProblemError, match=rf'pip install "worked-solver\[{to}\]"'):
        render(document(Paragraph(text("Words"))), to, Destination())


def test_an_unknown_format_gets_a_suggestion():
    with pytest.raises(ProblemError, match='Did you mean "docx"'):
        render(document(), "doc", Destination())


def test_an_ending_picks_its_format():
    names = ("a.md", "a.TEX", "a.htm", "a.pdf", "a.docx")
    assert [format_of(Path(name), DOCUMENT_FORMATS) for name in names] == [
        "markdown",
        "latex",
        "html",
        "pdf",
        "docx",
    ]


@pytest.mark.parametrize("to", ["pdf", "latex", "docx"])
def test_each_variant_is_a_paper_of_its_own(to, tmp_path):
    save_variants(solver.solve(**STOCK, ask=["line"]).worksheet.problem, tmp_path / "quiz", 3)
    content = Build(read_book(tmp_path / "quiz"), "questions", False).run(to, Destination()).content
    if to == "latex":
        pdflatex_log(content.decode(), tmp_path)
        content = (tmp_path / "page.pdf").read_bytes()
    papers = pages(through_libreoffice(content, tmp_path) if to == "docx" else content, tmp_path)
    assert [paper.split()[:2] for paper in papers] == [["Variant", f"v00{number}"] for number in (1, 2, 3)]
