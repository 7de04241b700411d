"""The package as users get it: from a wheel and from a git URL, away from the checkout."""

import os
import shutil
import subprocess
import sys

import pytest
from examples import GOLDEN, ROOT
from outside import program


def run(*command, **options):
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, **options).stdout


def from_wheel(source):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", source)
    return next((source / "dist").glob("*.whl"))


def from_git(source):
    git = [program("git"), "-C", source, "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for command in (["init"], ["add", "."], ["commit", "-m", "Test"]):
        run(*git, *command)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("requirement", [from_wheel, from_git])
def test_solves_both_examples(requirement, tmp_path):
    source, target = tmp_path / "source", tmp_path / "installed"
    for folder in ("solver", "templates"):
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / file, source)
    install = ["install", "--no-deps", "--no-build-isolation", "--target", target, requirement(source)]
    run(sys.executable, "-m", "pip", *install)
    # -S leaves out the editable install; the dependencies come back through PYTHONPATH.
    libraries = [path for path in sys.path if path.endswith("-packages")]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(target), *libraries])}
    for case in (GOLDEN / "company-stock", GOLDEN / "training-expenses-carried"):
        command = [sys.executable, "-S", target / "bin" / "solver", "solve", case / "problem.toml"]
        assert run(*command, cwd=tmp_path, env=environment) == (case / "solution.md").read_bytes()
