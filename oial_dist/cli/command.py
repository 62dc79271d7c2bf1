"""Declaring a subcommand. Its function imports what is heavy, so that no command pays for another."""

import argparse
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from oial_dist.base.commands import AddOptions

Arguments = argparse.Namespace
Execute = Callable[[Arguments], int | None]  # Returns the exit status, unless it is 0.


class Command(NamedTuple):
    summary: str
    options: Sequence[AddOptions]
    examples: Sequence[str]
    execute: Execute
    takes_keys: bool  # And with them --config-dir and --json.


COMMANDS: dict[str, Command] = {}


def command(
    summary: str, *options: AddOptions, examples: Sequence[str], takes_keys: bool = True
) -> Callable[[Execute], None]:
    """The function's name is the command's. An example is what follows that name."""
    return lambda execute: COMMANDS.update({execute.__name__: Command(summary, options, examples, execute, takes_keys)})


def report(args: Arguments, lines: Callable[[], Iterable[object]], show: Callable[[], object]) -> None:
    """Print JSON Lines if they were asked for, and otherwise what people read."""
    from oial_dist.present import terminal

    if args.json:
        for line in lines():
            terminal.print_json(line)
    else:
        show()
