"""`solver check`"""

import sys
from pathlib import Path

import click

from solver.assessment.formats import REPORT_FORMATS
from solver.cli.inputs import input_options
from solver.cli.output import Target, output_options


@click.command()
@click.argument("problem", type=click.Path(path_type=Path))
@output_options(REPORT_FORMATS)
@input_options
def check(problem: Path, target: Target, root: Path | None) -> None:
    """Judge the figures that a book prints, listed under [printed].

    Each is exact, explained by rounding, a recognised mistake, or unexplained. The exit status is 1
    if any is one of the last two.
    """
    from solver.api import load
    from solver.assessment import api
    from solver.assessment.reports.check_report import render_check

    loaded = load(problem, root=root)
    checked = api.check(loaded)
    target.deliver(render_check(checked, target.to, target.destination), loaded.files)
    if checked.errata:
        sys.exit(1)
