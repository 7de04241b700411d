"""Reads a book file."""

import re
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from solver.formulas.catalogue import MODELS, catalogue_for
from solver.limits import MAX_BOOK_PROBLEMS
from solver.problem.own_quantities import read_own_quantities
from solver.problem.reading import HOUSE_STYLE_KEYS, read_problem, style_layers
from solver.problem.settings import Settings
from solver.problem.style import Style, read_style
from solver.problem.toml_files import load_settings

_BOOK_KEYS = ("title", "author", "contents", "answers", "style", "chapter", "problems", *HOUSE_STYLE_KEYS)


class Entry(Struct, frozen=True):
    number: str
    position: int
    """In its chapter, counted from 1."""
    file: Path


class Chapter(Struct, frozen=True):
    number: int | None
    """None in a book that has no chapters."""
    title: str
    entries: Sequence[Entry]


class Book(Struct, frozen=True):
    title: str
    author: str
    has_contents: bool | None
    odd_answers_only: bool
    chapters: Sequence[Chapter]
    layers: Sequence[Settings]
    """The house style, which each problem's own settings override."""
    style: Style
    files: tuple[Path, ...]
    is_loose_leaf: bool = False
    """Whether each problem is a paper of its own, to be handed out alone."""

    @property
    def entries(self) -> list[Entry]:
        return [entry for chapter in self.chapters for entry in chapter.entries]


def read_book(file: Path) -> Book:
    """`file` may also be a folder of variants."""
    if file.is_dir():
        return _book_of_variants(file)
    settings = load_settings(file).allow(_BOOK_KEYS)
    if ("chapter" in settings) == ("problems" in settings):
        raise settings.error("", 'list problems = ["one.toml", ...], either here or in each [[chapter]].')
    layers, style_file = style_layers(settings, file.parent)
    files = (file, *([style_file] if style_file else []))
    chapters: list[Chapter] = []
    for table in settings.tables("chapter"):
        following = (chapters[-1].number or 0) + 1 if chapters else 1
        number = table.allow(("title", "number", "problems")).whole("number", 0, 9999)
        number = following if number is None else number
        if any(chapter.number == number for chapter in chapters):
            raise table.error("number", f"there is already a chapter {number}.")
        chapters.append(Chapter(number, table.text("title"), _entries(table, files, f"{number}.")))
    book = Book(
        settings.text("title"),
        settings.text("author"),
        settings.flag("contents"),
        settings.choice("answers", ("all", "odd")) == "odd",
        chapters or [Chapter(None, "", _entries(settings, files, ""))],
        layers,
        read_style(layers, read_own_quantities(layers, catalogue_for(MODELS[0]))),
        files,
    )
    if len(book.entries) > MAX_BOOK_PROBLEMS:
        raise settings.error("", f"a book may have at most {MAX_BOOK_PROBLEMS:,} problems.")
    return book


def _book_of_variants(folder: Path) -> Book:
    from solver.assessment.schemes.storing import PROBLEM_FILE, variant_folders

    files = sorted((each / PROBLEM_FILE for each in variant_folders(folder)), key=_in_number_order)
    entries = [Entry(file.parent.name, position, file) for position, file in enumerate(files, 1)]
    style = read_problem(load_settings(files[0]), files[0].parent).style
    return Book(
        folder.name, "", False, False, [Chapter(None, "", entries)], [], style, (), is_loose_leaf=True
    )


def _entries(table: Settings, own_files: Sequence[Path], prefix: str) -> list[Entry]:
    folder = own_files[0].parent
    files = []
    for name in table.list("problems"):
        if not isinstance(name, str):
            raise table.error("problems", "each is a file's name, in quotes.")
        if "*" not in name:
            files.append(folder / name.replace("\\", "/"))
            continue
        found = (
            [] if Path(name).is_absolute() else [each for each in folder.glob(name) if each not in own_files]
        )
        if not found:
            raise table.error("problems", f"no file beside the book matches {name}.")
        files += sorted((each for each in found if not each.name.startswith(".")), key=_in_number_order)
    if not files:
        raise table.error("problems", "list at least one problem file.")
    return [Entry(f"{prefix}{position}", position, each) for position, each in enumerate(files, 1)]


def _in_number_order(file: Path) -> list[str]:
    """So that 2.toml comes before 10.toml."""
    return [piece.zfill(20) if piece.isdigit() else piece for piece in re.split(r"(\d+)", file.as_posix())]
