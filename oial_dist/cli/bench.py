"""`oial bench`: speed, memory and the uniformity of the deal, measured on this machine."""

import argparse

from oial_dist.errors import InputError, suggest

EXAMPLES = [
    "oial bench",
    "oial bench engines --beside './my_player {games}'",
    "oial bench ray --seconds 6 --rounds 3",
]
SUITES = {
    "engines": "each engine on one core",
    "stages": "draw, shuffle, play and tally",
    "variants": "every preset",
    "sweep": "eight variants on shared deals",
    "ray": "a run against bare kernels",
    "startup": "a small run against a bare script",
    "memory": "runs of `games` and of ten times that",
    "deals": "statistical tests on `games` deals",
}
_USUAL = ("engines", "stages", "ray")
_LONGEST_SECONDS, _MOST_ROUNDS = 600, 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    suites = "; ".join(f"{name}: {about}" for name, about in SUITES.items())
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"{suites} (default: {' '.join(_USUAL)})")
    parser.add_argument(
        "--beside",
        action="append",
        default=[],
        metavar="COMMAND",
        help="also time this command, which prints `N games/s` or takes {games} as an argument; may be repeated",
    )
    parser.add_argument(
        "--seconds",
        type=float,
        default=0.5,
        help="of one measurement; runs on Ray take ten times as long (default: 0.5)",
    )
    parser.add_argument("--rounds", type=int, default=5, help="measurements of each figure (default: 5)")


def execute(args: argparse.Namespace) -> int:
    for suite in args.suites:
        if suite not in SUITES:
            raise InputError(f"{suite!r}: no such suite. {suggest(suite, SUITES)}")
    suites = list(dict.fromkeys(args.suites or _USUAL))
    if not 0.01 <= args.seconds <= _LONGEST_SECONDS:
        raise InputError(f"--seconds {args.seconds:g}: give from 0.01 to {_LONGEST_SECONDS}.")
    if not 1 <= args.rounds <= _MOST_ROUNDS:
        raise InputError(f"--rounds {args.rounds}: give from 1 to {_MOST_ROUNDS:,}.")
    if args.beside and not {"engines", "variants"} & set(suites):
        raise InputError("--beside: only the suites engines and variants time other commands.")

    from oial_dist.api.benchmarking import bench
    from oial_dist.checks.bench.measuring import Effort
    from oial_dist.report import terminal

    result = bench(suites, args.beside, Effort(args.seconds, args.rounds), args.overrides, args.config_dir)
    if args.json:
        terminal.print_json(result.to_dict())
    else:
        result.show()
    return 0
