"""`solver new`"""

from importlib.resources import files
from pathlib import Path

import click

from solver.cli.output import Target
from solver.errors import ProblemError
from solver.writers.formats import Rendered


@click.command()
@click.argument("file", type=click.Path(path_type=Path), required=False)
def new(file: Path | None) -> None:
    """Write a commented starter problem to FILE, or to standard output."""
    if file and file.exists():
        raise ProblemError(f"{file} already exists. Choose another name.")
    target = Target("toml", None if str(file) == "-" else file)
    target.deliver(Rendered((files("solver.templates") / "starter.toml").read_bytes()))
    if target.file:
        click.echo(f"Wrote {file}. Edit it, then run: solver solve {file}", err=True)
