"""The commands that tag and delete past runs, and free their games."""

import sys
from typing import TYPE_CHECKING

from oial_dist.base.commands import option, switch
from oial_dist.base.errors import InputError
from oial_dist.base.safe_text import printable
from oial_dist.cli.command import Arguments, command, report
from oial_dist.cli.selecting import NAMED
from oial_dist.present import text

if TYPE_CHECKING:
    from oial_dist.history.selection import History

_PLACES = ("store", "tracking", "cluster", "engine")  # Every command takes these.
_YES = switch("-y", "--yes", help="do not ask")


def _history(args: Arguments, takes_tags: bool = False) -> tuple["History", list[str]]:
    """The store, and the KEY=VALUE words that are no keys of the configuration."""
    from oial_dist.config import load
    from oial_dist.config.keys import GROUPS, SECTIONS
    from oial_dist.history.selection import History

    settings, tags = list[str](), list[str]()
    for word in args.overrides:
        section = word.lstrip("+~").partition("=")[0].partition(".")[0]
        if section in _PLACES:
            settings.append(word)
        elif section in (*SECTIONS, *GROUPS):  # To pass over what looks like a filter would remove too much.
            role = "cannot be a tag" if takes_tags else "selects nothing here"
            raise InputError(f"{printable(word)}: {section} is a key of the configuration, and {role}.")
        else:
            (tags if takes_tags else settings).append(word)
    return History(load(settings, args.config_dir)), tags


def _can_ask() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stderr.isatty())


def _agrees(question: str) -> bool:
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


@command(
    "give a run or a sweep tags of your own",
    option("run", metavar="RUN", help=NAMED),
    option("tags", nargs="*", metavar="KEY=VALUE", help="tags to set. With none, the run's tags are shown"),
    option("--remove", metavar="KEY", action="append", default=[], help="a tag to take off; may be repeated"),
    examples=["r3fa9 paper=draft 'note=for table 2'", "r3fa9 --remove note store=/data/results"],
)
def tag(args: Arguments) -> None:
    from oial_dist.history import tagging
    from oial_dist.tracking.given_tags import parse_tags

    history, words = _history(args, takes_tags=True)
    run_id, tags = tagging.tag(history, args.run, parse_tags([*words, *args.tags]), args.remove)
    lines = "\n".join(f"{key}={value}" for key, value in tags.items()) or f"Run {run_id} has no tags."
    report(args, lambda: [{"run_id": run_id, "tags": tags}], lambda: print(lines))


@command(
    "delete runs from the store and from MLflow",
    option("runs", nargs="+", metavar="RUN", help=f"{NAMED}. A sweep goes with its points"),
    _YES,
    examples=["r3fa9", "--yes r3fa9 r77b0 store=s3://bucket/results"],
)
def delete(args: Arguments) -> None:
    from oial_dist.history import deleting
    from oial_dist.present import terminal

    history, _ = _history(args)
    removals = deleting.choose(history, args.runs)
    runs = text.counted(sum(len(one.deletion.run_ids) for one in removals), "run")
    if not args.yes:
        if not _can_ask():
            raise InputError(f"there is no terminal to ask on. Give --yes to delete {runs}.")
        terminal.note("\n".join(printable(str(one)) for one in removals))
        if not _agrees(f"Delete {runs}?"):
            return terminal.note("Nothing was deleted.")
        removals = deleting.choose(history, [one.deletion.run_id for one in removals])  # Hours may have passed.
    deleting.delete(history, removals)
    lines = "\n".join(f"Deleted {printable(str(one))}" for one in removals)
    report(args, lambda: [one.json_line() for one in removals], lambda: print(lines, flush=True))
    return terminal.note("The games are still in the store. `oial prune` frees those that no other run rests on.")


@command("list the games that no run rests on, and free them", _YES, examples=["", "--yes store=s3://bucket/results"])
def prune(args: Arguments) -> None:
    from oial_dist.history import pruning
    from oial_dist.present import terminal

    history, _ = _history(args)
    history.require_store()
    pruner = pruning.Pruner(history.store)
    if not (spare := pruner.spare):
        return terminal.note("There is nothing to prune.")
    report(args, list, lambda: pruning.show(spare))
    if args.yes or (_can_ask() and _agrees(f"Remove {pruning.in_words(spare)}?")):
        pruner.free()
        freed = [one for one in spare if one.freed]
        if history.store.pruning.frees_no_room:
            advice = "The bucket keeps old versions, so they take room until a lifecycle rule of yours expires them."
            terminal.note(f"Removed {pruning.in_words(freed)}. {advice}")
        else:
            terminal.note(f"Freed {pruning.in_words(freed)}.")
        if len(freed) < len(spare):
            why = "which a run has come to need meanwhile, or the disk is too full to rewrite"
            terminal.note(f"{len(spare) - len(freed):,} series stayed, {why}.")
    else:
        terminal.note(f"Nothing was removed. `oial prune --yes` removes {pruning.in_words(spare)}.")
    return report(args, lambda: spare, lambda: None)
