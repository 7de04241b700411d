"""Tells the user of an option that can have no effect."""

from collections import Counter
from collections.abc import Sequence

import click
from click.core import ParameterSource


def warn(warning: str) -> None:
    click.echo(f"Warning: {warning}", err=True)


def warn_if_typed(*names: str, because: str) -> None:
    """`names` are the command's parameters."""
    context = click.get_current_context()
    for option in context.command.params:
        if option.name in names and context.get_parameter_source(option.name) is ParameterSource.COMMANDLINE:
            warn(f"{_spelling(option)} has no effect, because {because}.")


def warn_of_repeats(command: click.Command, context: click.Context, arguments: Sequence[str]) -> None:
    """Click keeps the last value of an option that takes only one."""
    lenient = click.Context(command, context, resilient_parsing=True)
    _, _, typed = command.make_parser(lenient).parse_args([*arguments])
    for option, times in Counter(typed).items():
        is_switch = isinstance(option, click.Option) and option.is_flag and not option.secondary_opts
        if times > 1 and not (option.multiple or is_switch):
            warn(f"{_spelling(option)} was given {times} times, and only the last counts.")


def _spelling(option: click.Parameter) -> str:
    return " or ".join([option.opts[-1], *option.secondary_opts])
