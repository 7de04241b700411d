"""A CSV file opens with a byte-order mark, for Excel; a pipe has none."""

import subprocess
import sys
from codecs import BOM_UTF8
from pathlib import Path

import pytest
from marking_helpers import STOCK_FILE, run_command

import solver


@pytest.fixture(autouse=True)
def beside_a_class(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("p.toml").write_bytes(STOCK_FILE.read_bytes() + b"\n[printed]\nslope = 38.76\n")
    Path("class.csv").write_text("student,slope\nŁukasz,38.76\n", encoding="utf-8")


@pytest.mark.parametrize("arguments", ["key p.toml", "check p.toml", "grade p.toml class.csv"])
def test_a_file_has_the_mark_and_a_stream_has_none(arguments):
    run_command(*arguments.split(), "-o", "out.csv")
    assert (
        Path("out.csv").read_bytes() == BOM_UTF8 + run_command(*arguments.split(), "--to", "csv").stdout_bytes
    )


def test_redirected_output_has_the_mark_only_where_it_starts_a_file():
    command = [Path(sys.executable).with_name("solver"), "key", "p.toml", "--to", "csv"]
    piped = subprocess.run(command, capture_output=True, check=True).stdout
    for _ in range(2):
        with Path("out.csv").open("ab") as file:
            subprocess.run(command, stdout=file, check=True)
    assert Path("out.csv").read_bytes() == BOM_UTF8 + piped + piped


def test_a_folders_sheets_have_the_mark_and_are_read_back():
    run_command("variants", STOCK_FILE, "--roster", "class.csv", "-o", "quiz")
    assert [file.read_bytes()[:3] for file in Path("quiz").glob("*.csv")] == [BOM_UTF8] * 2
    assert [each.student for each in solver.grade("quiz", "quiz/responses.csv").students] == ["Łukasz"]
