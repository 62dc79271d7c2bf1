"""How a command is told which past runs it is about."""

import argparse
from itertools import compress
from typing import TYPE_CHECKING

from oial_dist.base.errors import InputError
from oial_dist.cli.command import Arguments
from oial_dist.studies.commands import kinds

if TYPE_CHECKING:
    from oial_dist.history.selection import History

NAMED = "a run's id, as `oial runs` lists it, or MLflow's. Its beginning is enough"

_FLAGS = ("kind", "status", "name", "tag")


def filters(parser: argparse.ArgumentParser) -> None:
    keys = "rules=, rules.FIELD=, seed=, games=, target= and until.RULE= keep only the runs that played them."
    group = parser.add_argument_group("filters", keys)
    group.add_argument("--kind", help=", ".join(kinds()))
    group.add_argument("--status", help="running, finished, failed or interrupted")
    group.add_argument("--name", metavar="TEXT", help="runs whose name has this in it")
    group.add_argument("--tag", metavar="KEY[=VALUE]", action="append", help="runs with this tag; may be repeated")


def history_of(args: Arguments, *used: str, is_filtered: bool = False) -> "History":
    """`used` are the settings that the command acts on, besides the filters if it `is_filtered`."""
    from oial_dist import config
    from oial_dist.history.selection import History

    config.refuse_unused(args.overrides, f"this `{args.prog}`", *used, *(config.FILTERS if is_filtered else ()))
    chosen = list(map(vars(args).get, _FLAGS))
    if not is_filtered and any(chosen):
        raise InputError(f"--{next(compress(_FLAGS, chosen))}: the runs are named, so it would have no effect.")
    return History(config.load(args.overrides, args.config_dir), *chosen)
