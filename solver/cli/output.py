"""Where a command's result goes: standard output, or a file that appears whole or not at all."""

import os
import shutil
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

import click

from solver.errors import ProblemError

output_option = click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Write to this file; its ending picks the format.",
)


def chosen_format(to: str | None, output: Path | None, endings: Mapping[str, str]) -> str:
    if to:
        return to
    if output is None or str(output) == "-":
        return "markdown"
    if output.suffix.lower() not in endings:
        raise ProblemError(
            f"{output} does not end in {', '.join(endings)}, so the format is unclear. Choose one with --to."
        )
    return endings[output.suffix.lower()]


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        click.echo(f"Warning: {warning}", err=True)


def deliver(content: bytes, output: Path | None, inputs: Iterable[Path] = ()) -> None:
    is_standard_output = output is None or str(output) == "-"
    try:
        if output is None or is_standard_output:
            sys.stdout.buffer.write(content)
            sys.stdout.buffer.flush()
        elif output.exists() and any(output.samefile(each) for each in inputs):
            raise ProblemError(f"{output} is an input of this command. Write to another file.")
        elif output.exists() and not output.is_file():
            output.write_bytes(content)
        else:
            _replace(output.resolve(), content)
    except BrokenPipeError:
        raise  # Click ends quietly when the reader has gone.
    except OSError as error:
        if is_standard_output:
            # Or Python would try the same write again as it exits, and complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        place = "Standard output" if is_standard_output else output
        raise ProblemError(f"{place} cannot be written: {error.strerror}.") from None


def _replace(file: Path, content: bytes) -> None:
    draft = file.with_name(f".{file.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(content)
        if file.exists():
            shutil.copymode(file, draft)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
