"""Programs that some tests need and that pip does not bring."""

import os
import shutil
import subprocess

import pytest


def program(name):
    """Its path. Where it is absent the test is skipped, except in CI."""
    path = shutil.which(name)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path


def pdflatex_log(latex, folder):
    (folder / "page.tex").write_text(latex, encoding="utf-8")
    command = [program("pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "page.tex"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert run.returncode == 0, run.stdout[-2000:]
    return run.stdout
