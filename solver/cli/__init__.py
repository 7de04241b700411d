"""The `solver` command. Each command imports the engine only when it runs, so --help is instant."""

from typing import Any

import click

from solver.cli.book import book
from solver.cli.formulas import formulas
from solver.cli.new import new
from solver.cli.solve import solve
from solver.cli.templates import templates
from solver.errors import ProblemError


class _BadInput(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ProblemError as error:
            raise _BadInput(str(error)) from None


@click.group(
    cls=_Commands,
    commands=[solve, new, book, formulas, templates],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="worked-solver")
def main() -> None:
    """Turn a regression exercise into a complete worked solution.

    \b
    To start:
      solver new problem.toml
      solver solve problem.toml
    """
