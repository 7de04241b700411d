"""No command replaces a file that the user did not name, unless we wrote it and nobody has changed it."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from examples import ROOT

import solver
from solver.cli import main
from solver.variants import save_variants

LINE = 'x.values = [6, 12, 14, 6, 9, 13]\ny.values = [300, 408, 560, 252, 288, 650]\nask = ["line"]\n'
QUIZ = Path("quiz")


@pytest.fixture(autouse=True)
def beside_a_problem(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("p.toml", LINE)


def write(name, text="My own work."):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def contents():
    return {each: each.is_file() and each.read_bytes() for each in Path().rglob("*")}


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def variants(*more):
    return run("variants", "p.toml", "--count", "2", "-o", "quiz", *more)


def refusal(command, *arguments):
    before = contents()
    result = command(*arguments)
    assert (result.exit_code, contents()) == (2, before)
    return result.stderr


@pytest.mark.parametrize(
    ("name", "named"),
    [
        ("responses.csv", "responses.csv"),
        ("key.csv", "key.csv"),
        ("v001/question.md", "question.md"),
        ("v002/problem.toml", "problem.toml"),
        ("v001/notes.txt", "notes.txt"),
        ("makeup/solution.md", "makeup"),
        ("templates/wording/steps.j2", "templates"),
        (".git/config", ".git"),
        ("._notes", "._notes"),
    ],
)
def test_force_keeps_what_was_changed_or_added(name, named):
    variants()
    write(QUIZ / name)
    assert f"{named} would be lost" in refusal(variants, "--force")


def test_force_keeps_names_typed_into_the_sheet_and_lists_all_that_it_keeps():
    variants()
    sheet = QUIZ / "responses.csv"
    sheet.write_bytes(sheet.read_bytes().replace(b",v001", b"Ada,v001"))
    (QUIZ / "scans").symlink_to(Path.cwd(), target_is_directory=True)
    (QUIZ / "to mark").mkdir()
    message = refusal(variants, "--force")
    assert all(name in message for name in ("responses.csv", "scans", "to mark"))


def test_force_keeps_a_folder_that_we_never_made():
    write(QUIZ / "key.csv")
    write(QUIZ / "week1/problem.toml")
    assert "no record" in refusal(variants, "--force")


@pytest.mark.parametrize("record", [None, "", "[1]", '{"sha256": {}}'])
def test_force_keeps_a_folder_with_no_sound_record_such_as_the_first_release_made(record):
    shutil.copytree(ROOT / "tests/released/0.1.0/quiz", QUIZ)
    if record is not None:
        write(QUIZ / ".digests.json", record)
    assert "no record" in refusal(variants, "--force")


def test_force_keeps_what_is_saved_while_the_variants_are_being_made():
    def while_the_user_types(ids):
        write(QUIZ / "v001/question.md")
        return iter(ids)

    variants()
    with pytest.raises(solver.ProblemError, match="would be lost"):
        save_variants(solver.load("p.toml"), QUIZ, 1, overwrite=True, progress=while_the_user_types)
    assert (QUIZ / "v001/question.md").read_text() == "My own work."
    assert sorted(Path().iterdir()) == [Path("p.toml"), QUIZ]


def test_force_replaces_a_folder_that_was_only_copied_browsed_or_thinned():
    write("mine/wording/topics/correlation.j2", "")
    write("p.toml", f'templates = "mine"\n{LINE}')
    run("variants", "p.toml", "--count", "3", "-o", "first")
    shutil.copytree("first", QUIZ, copy_function=shutil.copyfile)
    for name in (".DS_Store", "v001/Thumbs.db", "v002/._key.md"):
        write(QUIZ / name)
    question = QUIZ / "v001/question.md"
    question.write_bytes(question.read_bytes().replace(b"\n", b"\r\n"))
    (QUIZ / "v001/solution.md").unlink()
    assert variants("--force").exit_code == 0
    assert (QUIZ / "v001/solution.md").exists() and not (QUIZ / "v003").exists()


def test_a_folder_that_looks_empty_needs_no_force():
    write(QUIZ / ".DS_Store")
    assert variants().exit_code == 0


@pytest.mark.parametrize("command", ["solve p.toml -o out.md", "book book.toml -o out.tex"])
def test_a_picture_is_redrawn_only_if_it_is_as_we_left_it(command):
    write("book.toml", 'problems = ["p.toml"]')
    run(*command.split())
    (picture,) = Path("out-figures").glob("[!.]*")
    first = picture.read_bytes()
    write("out-figures/photo.png")
    write("p.toml", LINE.replace("650", "450"))
    assert run(*command.split()).exit_code == 0
    assert picture.read_bytes() != first and Path("out-figures/photo.png").read_text() == "My own work."
    write(picture)
    assert f"{picture} would be lost" in refusal(run, *command.split())
    picture.unlink()
    picture.symlink_to("photo.png")
    assert f"{picture} would be lost" in refusal(run, *command.split())


def test_a_picture_with_no_record_is_replaced_only_by_the_same_picture():
    solver.solve("p.toml").save("out.md")
    (record,) = Path("out-figures").glob(".*")
    record.unlink()
    assert run("solve", "p.toml", "-o", "out.md").exit_code == 0
    record.unlink()
    write("p.toml", LINE.replace("650", "450"))
    assert "no record" in refusal(run, "solve", "p.toml", "-o", "out.md")


def test_a_copied_template_is_not_copied_over():
    write("mine/wording/steps.j2")
    assert "already exists" in refusal(run, "templates", "mine", "wording/meanings.j2", "wording/steps.j2")
