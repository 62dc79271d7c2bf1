"""The entry point: picks the subcommand, parses its arguments, and turns failures into one line and a status."""

import gc
import os
import signal
import sys
import threading
import traceback
from collections.abc import Sequence
from types import FrameType

from oial_dist.base.errors import InputError, OialError, RunError, suggest
from oial_dist.base.safe_text import printable, without_credentials
from oial_dist.base.version import VERSION
from oial_dist.cli import completion, history, play, plot, report, studies, submit, tidying, watch
from oial_dist.cli.command import COMMANDS
from oial_dist.cli.parsing import OVERRIDE, Parser
from oial_dist.present.encoding import spell_out_on

INTERRUPTED = 130
_GROUPS = (submit, watch, history, plot, report, tidying, play, completion)  # They declare the other commands.
COMMANDS.update(studies.study_commands())


def _overview() -> str:
    places = {group.__name__: place for place, group in enumerate(_GROUPS)}
    ours = sorted(COMMANDS.items(), key=lambda named: places.get(named[1].execute.__module__, -1))
    commands = "\n".join(f"  {name:<12}{command.summary}" for name, command in ours)
    return (
        "usage: oial COMMAND [ARGUMENTS] [KEY=VALUE ...]\n\n"
        "The odds of the solitaire Once In A Lifetime and its variations.\n\n"
        f"commands:\n{commands}\n\n"
        "example:\n  oial run rules=classic games=1e9\n\n"
        "`oial COMMAND --help` tells more, `oial run --help` lists the keys and presets,\n"
        "and `oial --version` prints the version."
    )


def _dispatch(words: Sequence[str]) -> int:
    if not words or words[0] in ("-h", "--help", "help"):
        print(_overview())
        return 0
    name = words[0]
    if name == "--version":
        print(f"oial-dist {VERSION}")
        return 0
    if name == completion.ASK:
        completion.answer(*words[1:])
        return 0
    if name not in COMMANDS:
        is_for_run = name.startswith("-") or OVERRIDE.match(name)
        hint = "Put one first, as in `oial run games=1e9`." if is_for_run else suggest(name, COMMANDS)
        raise InputError(f"{printable(without_credentials(name))}: no such command. {hint}")
    status = COMMANDS[name].execute(Parser(name, words[1:]).parse()) or 0
    sys.stdout.flush()
    return status


def _interrupt(number: int, frame: FrameType | None) -> None:
    """Python would print and drop an exception in a finaliser, or in the callback that takes LLVM's machine code."""
    callers = (caller.f_code.co_name for caller, _ in traceback.walk_stack(frame))
    if not any(name.startswith(("__del__", "_raw_object_cache")) for name in callers):
        raise KeyboardInterrupt
    threading.Timer(0.02, os.kill, (os.getpid(), number)).start()


def main(argv: Sequence[str] | None = None) -> int:
    spell_out_on(sys.stdout)
    if argv is None:  # The process is ours.
        gc.set_threshold(100_000)  # Importing and compiling make very many objects, and next to no garbage.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its idle threads would spin on the other cores.
    # It is meant for debugging the user's own kernels. Ours cannot run uncompiled, here or on Ray's workers.
    os.environ.pop("NUMBA_DISABLE_JIT", None)
    # Schedulers stop a job with SIGTERM, which must save as much as Ctrl-C does.
    previous_handlers = {signal.SIGTERM: signal.signal(signal.SIGTERM, _interrupt)}
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # A shell's background jobs ignore it.
        previous_handlers[signal.SIGINT] = signal.signal(signal.SIGINT, _interrupt)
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
        for number, handler in previous_handlers.items():
            signal.signal(number, handler)
