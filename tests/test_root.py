"""A problem, a book or a folder of variants from someone else reads nothing outside its own folder."""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

import solver
from solver.cli import main
from solver.web.watched import WatchedFile

PAY = "years,pay\n1,7101\n2,7205\n4,7390\n7,7755\n"
INLINE = 'x.values = [1, 2, 4, 7]\ny.values = [2, 5, 6, 11]\nask = ["line"]\n'
ON_PAY = 'data = "../private/pay.csv"\nask = ["line"]\nprinted.slope = 108.5\n'
PRIVATE = {
    "pay.csv": PAY,
    "house.toml": "rounding.places = 1",
    "exam.toml": f'title = "Final exam"\n{INLINE}',
    "mine/wording/topics/correlation.j2": "",
}


def write(files, folder="."):
    for name, text in files.items():
        file = Path(folder, name)
        file.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(text, Path):
            file.symlink_to(text)
        else:
            file.write_text(text.replace("HERE", Path.cwd().as_posix()))


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


@pytest.fixture(autouse=True)
def beside_private_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(PRIVATE, "private")
    write({"class.csv": "student,variant,slope\nAda,v001,108.5\n"})


WAYS_OUT = {
    "data above": {"p.toml": ON_PAY},
    "data typed on Windows": {"p.toml": r"data = '..\private\pay.csv'"},
    "data by its full path": {"p.toml": 'data = "HERE/private/pay.csv"'},
    "a linked file": {"p.toml": 'data = "d.csv"', "d.csv": Path("../private/pay.csv")},
    "a linked folder": {"p.toml": 'data = "d/pay.csv"', "d": Path("../private")},
    "a style": {"p.toml": f'style = "../private/house.toml"\n{INLINE}'},
    "templates": {"p.toml": f'templates = "../private/mine"\n{INLINE}'},
    "a style's templates": {
        "p.toml": f'style = "h.toml"\n{INLINE}',
        "h.toml": 'templates = "../private/mine"',
    },
    "a linked template": {
        "p.toml": f'templates = "t"\n{INLINE}',
        "t/wording/topics/correlation.j2": Path("../../../../private/mine/wording/topics/correlation.j2"),
    },
    "a book's problem": {"book.toml": 'problems = ["../private/exam.toml"]'},
    "a chapter's pattern": {"book.toml": '[[chapter]]\nproblems = ["../private/e*.toml"]'},
    "a pattern through a link": {"book.toml": 'problems = ["*/e*.toml"]', "d": Path("../private")},
    "a pattern that finds a link": {
        "book.toml": 'problems = ["*.toml"]',
        "e.toml": Path("../private/exam.toml"),
    },
    "a book's data": {"book.toml": 'problems = ["p.toml"]', "p.toml": ON_PAY},
    "a book's style": {
        "book.toml": 'problems = ["p.toml"]\nstyle = "../private/house.toml"',
        "p.toml": INLINE,
    },
    "a linked variant": {"v001/problem.toml": Path("../../private/exam.toml")},
    "a variant's data": {"v001/problem.toml": 'data = "../../private/pay.csv"'},
}


@pytest.mark.parametrize("files", WAYS_OUT.values(), ids=WAYS_OUT)
def test_a_way_out_needs_root_and_its_refusal_tells_nothing(files):
    write(files, "theirs")
    first = next(iter(files))
    command = {"p.toml": ("solve", "theirs/p.toml"), "book.toml": ("book", "theirs/book.toml")}.get(
        first, ("book", "theirs")
    )
    refused = run(*command)
    assert (refused.exit_code, refused.stdout, "--root" in refused.stderr) == (2, "", True)
    assert run(*command, "--root", ".").exit_code == 0
    assert run(*command, "--root", "private").exit_code == 0
    shutil.rmtree("private")
    assert run(*command).stderr == refused.stderr


def test_a_folder_whose_name_starts_the_same_is_outside():
    write({"priv/p.toml": ON_PAY})
    assert "--root" in run("solve", "priv/p.toml").stderr


def test_a_detour_does_not_show_which_folders_exist():
    write({"d.csv": PAY}, "theirs")
    for folder in ("private", "absent"):
        write({"p.toml": f'data = "../{folder}/../theirs/d.csv"'}, "theirs")
        assert solver.solve("theirs/p.toml")["n"].exact == 4


@pytest.mark.parametrize(
    "command",
    [
        "solve theirs/p.toml --places 2",
        "key theirs/p.toml",
        "check theirs/p.toml",
        "grade theirs/p.toml class.csv",
        "export theirs/p.toml --to moodle",
        "variants theirs/p.toml --count 1 -o quiz",
        "book theirs/book.toml",
    ],
)
def test_every_command_takes_root_and_lists_its_inputs_on_request(command):
    write({"p.toml": ON_PAY, "book.toml": 'problems = ["p.toml"]'}, "theirs")
    assert "--root" in run(*command.split()).stderr
    quiet = run(*command.split(), "--root", ".")
    assert (quiet.exit_code, "Input:" in quiet.stderr) == (0, False)
    shutil.rmtree("quiz", ignore_errors=True)
    listed = run(*command.split(), "--root", ".", "-v").stderr.splitlines()
    for file in ("theirs/p.toml", "theirs/../private/pay.csv"):
        assert listed.count(f"Input: {Path(file)}") == 1


@pytest.mark.parametrize(
    "call",
    [
        solver.load,
        solver.solve,
        solver.key,
        solver.check,
        lambda path, **root: solver.grade(path, "class.csv", **root),
        lambda path, **root: WatchedFile(Path(path), **root).problem(),
    ],
)
def test_every_call_takes_root(call):
    write({"theirs/p.toml": ON_PAY})
    with pytest.raises(solver.ProblemError, match="leads outside"):
        call("theirs/p.toml")
    assert call("theirs/p.toml", root=".")


def test_a_root_that_cannot_be_used_is_refused():
    assert "there is no folder absent" in run("solve", "private/exam.toml", "--root", "absent").stderr
    assert "--root goes with FILE" in run("serve", "--root", ".").stderr
    for read in (solver.load("private/exam.toml"), solver.solve("private/exam.toml")):
        with pytest.raises(solver.ProblemError, match="read already"):
            solver.key(read, root=".")


def test_what_lies_within_is_read_however_it_is_named():
    files = {
        "book.toml": 'problems = ["week*/**/*.toml"]',
        "house.toml": "rounding.places = 1",
        "data/pay.csv": PAY,
        "week1/linked.csv": Path("../data/pay.csv"),
        "week1/a.toml": 'data = "../data/pay.csv"\nstyle = "../house.toml"\nask = ["slope"]',
        "week1/more/b.toml": 'data = "../linked.csv"\nstyle = "HERE/theirs/house.toml"\nask = ["slope"]',
        "week1/.#a.toml": Path("/an editor's lock"),
    }
    write(files, "theirs")
    write({"shortcut": Path("theirs")})
    for folder in ("theirs", "shortcut"):
        assert run("book", f"{folder}/book.toml", "--edition", "answers").stdout.count("108.5") == 2


def test_a_path_that_the_user_typed_is_read(monkeypatch):
    write({"house.toml": 'rounding.places = 1\ntemplates = "mine"'}, "private")
    write({"theirs/p.toml": INLINE})
    monkeypatch.chdir("theirs")
    report = json.loads(run("solve", "p.toml", "--style", "../private/house.toml", "--to", "json").stdout)
    assert report["parts"][0]["answers"]["slope"]["shown"] == "1.4"
    assert run("solve", "../private/pay.csv").exit_code == 0
    assert solver.solve(data="../private/pay.csv", style="../private/house.toml")["slope"].shown == "108.5"


def test_a_style_that_the_user_typed_is_itself_confined():
    write({"theirs/h.toml": 'templates = "../private/mine"'})
    for command in (("formulas",), ("solve", "private/pay.csv")):
        assert "--root" in run(*command, "--style", "theirs/h.toml").stderr
        assert run(*command, "--style", "theirs/h.toml", "--root", ".").exit_code == 0


def test_grading_follows_no_link_out_of_a_folder_of_variants():
    run("variants", "private/exam.toml", "--count", "1", "-o", "private/quiz")
    write({"theirs/v001": Path("../private/quiz/v001")})
    assert "--root" in run("grade", "theirs", "class.csv").stderr
    assert run("grade", "theirs", "class.csv", "--root", ".").exit_code == 0


def test_only_a_variant_may_use_the_templates_above_it():
    write({"p.toml": f'templates = "mine"\n{INLINE}'}, "private")
    run("variants", "private/p.toml", "--count", "1", "-o", "quiz")
    assert run("solve", "quiz/v001/problem.toml").exit_code == 0
    write({"quiz/v002/problem.toml": 'templates = "../templates"\ndata = "../templates/pay.csv"'})
    assert "--root" in run("solve", "quiz/v002/problem.toml").stderr
    Path("quiz/key.csv").unlink()
    assert "--root" in run("solve", "quiz/v001/problem.toml").stderr


def test_a_template_for_pdf_cannot_have_typst_read_a_file():
    write({"theirs/p.toml": f'templates = "t"\nfigures = false\n{INLINE}'})
    run("templates", "theirs/t", "formats/typst.j2")
    assert run("solve", "theirs/p.toml", "-o", "plain.pdf").exit_code == 0
    template = Path("theirs/t/formats/typst.j2")
    ours = template.read_text(encoding="utf-8")
    template.write_text(
        ours.replace("#set page", '#panic(read("private/pay.csv"))\n#set page'), encoding="utf-8"
    )
    result = run("solve", "theirs/p.toml", "-o", "out.pdf")
    assert (result.exit_code, "7101" in result.stderr) == (2, False)


@pytest.mark.parametrize("tag", ['include "{}"', 'import "{}" as m', 'extends "{}"'])
@pytest.mark.parametrize("name", ["../../private/pay.csv", "HERE/private/pay.csv"])
def test_a_template_cannot_bring_in_a_file(tag, name):
    template = f"<% {tag.format(name)} %>"
    write({"p.toml": f'templates = "t"\n{INLINE}', "t/wording/topics/line.j2": template}, "theirs")
    seen = run("solve", "theirs/p.toml").output
    shutil.rmtree("private")
    assert "7101" not in seen and run("solve", "theirs/p.toml").output == seen
