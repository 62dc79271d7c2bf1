"""The entry point: picks the subcommand, parses its arguments, and turns failures into one line and a status."""

import argparse
import os
import re
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

from oial_dist.cli import history, play, report, studies, submit, tidying, watch
from oial_dist.cli.command import COMMANDS
from oial_dist.errors import InputError, OialError, RunError, suggest
from oial_dist.games import all_fields
from oial_dist.games.fields import spelt
from oial_dist.render.encoding import spell_out_on
from oial_dist.version import VERSION

INTERRUPTED = 130
_GROUPS = (studies, submit, watch, history, report, tidying, play)  # They declare the commands.

_OVERRIDE = re.compile(r"[+~]{0,2}[A-Za-z_][\w.@/]*=|~[A-Za-z_][\w.@]*$")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See `{self.prog} --help`.")


def _overview() -> str:
    places = {group.__name__: place for place, group in enumerate(_GROUPS)}
    ours = sorted(COMMANDS.items(), key=lambda named: places.get(named[1].execute.__module__, len(places)))
    commands = "\n".join(f"  {name:<9}{command.summary}" for name, command in ours)
    return (
        "usage: oial COMMAND [ARGUMENTS] [KEY=VALUE ...]\n\n"
        "The odds of the solitaire Once In A Lifetime and its variations.\n\n"
        f"commands:\n{commands}\n\n"
        "example:\n  oial run rules=classic games=1e9\n\n"
        "`oial COMMAND --help` tells more, and `oial --version` prints the version."
    )


def _parse(parser: _Parser, words: Sequence[str]) -> argparse.Namespace:
    """Parse a subcommand's own arguments, and gather the KEY=VALUE words among them as `overrides`."""
    takes_value = {flag for action in parser._actions if action.nargs != 0 for flag in action.option_strings}
    own: list[str] = []
    overrides: list[str] = []
    for previous, word in zip(["", *words], words, strict=False):
        (overrides if _OVERRIDE.match(word) and previous not in takes_value else own).append(word)
    return parser.parse_intermixed_args(own, argparse.Namespace(overrides=overrides))


def _dispatch(words: Sequence[str]) -> int:
    if not words or words[0] in ("-h", "--help", "help"):
        print(_overview())
        return 0
    name = words[0]
    if name == "--version":
        print(f"oial-dist {VERSION}")
        return 0
    if name not in COMMANDS:
        raise InputError(f"{name}: no such command. {suggest(name, COMMANDS)}")
    command = COMMANDS[name]
    fields = (f"  {f'rules.{key}={spelt(field.default)}':<26}{field.help}" for key, field in all_fields().items())
    keys = "KEY=VALUE words override the configuration, as in rules=far_first, seed=7 or store=DIR. The rules' fields:"
    examples = (f"  oial {name} {example}".rstrip() for example in command.examples)
    parser = _Parser(
        prog=f"oial {name}",
        description=f"{command.summary[0].upper()}{command.summary[1:]}.",
        epilog="\n".join([keys, *fields, "", "examples:", *examples]).replace("%", "%%"),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--json", action="store_true", help="print JSON Lines")
    parser.add_argument("--config-dir", metavar="DIR", help="a folder of your own presets, such as DIR/rules/mine.yaml")
    for add_to in command.options:
        add_to(parser)
    status = command.execute(_parse(parser, words[1:])) or 0
    sys.stdout.flush()
    return status


def main(argv: Sequence[str] | None = None) -> int:
    spell_out_on(sys.stdout)
    # It is meant for debugging the user's own kernels. Ours cannot run uncompiled, here or on Ray's workers.
    os.environ.pop("NUMBA_DISABLE_JIT", None)
    # Schedulers stop a job with SIGTERM, which must save as much as Ctrl-C does.
    previous_handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return _dispatch(sys.argv[1:] if argv is None else argv)
    except OialError as error:
        print(f"error: {error}", file=sys.stderr)
        return error.exit_status
    except KeyboardInterrupt as interrupt:
        print("\n".join(getattr(interrupt, "__notes__", ["Interrupted."])), file=sys.stderr)
        return INTERRUPTED
    except OSError as error:
        try:
            sys.stdout.flush()
        except OSError:  # It would fail again when Python flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):  # The reader, `head` perhaps, has had enough.
            return 0
        print(f"error: {error}", file=sys.stderr)
        return RunError.exit_status
    finally:
        signal.signal(signal.SIGTERM, previous_handler)
