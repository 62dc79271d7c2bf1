"""How a command is told which past runs it is about."""

import argparse
from typing import TYPE_CHECKING

from oial_dist.cli.command import Arguments

if TYPE_CHECKING:
    from oial_dist.history import History

NAMED = "a run's id, as `oial runs` lists it, or MLflow's. Its beginning is enough"


def filters(parser: argparse.ArgumentParser) -> None:
    keys = "rules=, rules.FIELD=, seed=, games=, target= and until.RULE= keep only the runs that played them."
    group = parser.add_argument_group("filters", keys)
    group.add_argument("--kind", help="run, sweep, compare, exact, rare, verify or bench")
    group.add_argument("--status", help="running, finished, failed or interrupted")
    group.add_argument("--name", metavar="TEXT", help="runs whose name has this in it")
    group.add_argument("--tag", metavar="KEY[=VALUE]", action="append", help="runs with this tag; may be repeated")


def history_of(args: Arguments) -> "History":
    from oial_dist.config import load
    from oial_dist.history import History

    return History(load(args.overrides, args.config_dir), *map(vars(args).get, ("kind", "status", "name", "tag")))
