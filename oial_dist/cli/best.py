"""`oial best`: the leaderboard of a store."""

import argparse

from oial_dist.cli.stored import open_history

EXAMPLES = ["oial best", "oial best --top 10 rules=classic seed=7"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--top", metavar="N", default=3, help="games for each variant, up to 10 (default: 3)")


def execute(args: argparse.Namespace) -> int:
    from oial_dist.api.leaderboard import leaderboard
    from oial_dist.model.quantities import parse_count
    from oial_dist.model.series import BEST_KEPT
    from oial_dist.report import history as report
    from oial_dist.report import terminal

    top = parse_count("--top", args.top, BEST_KEPT)
    history = open_history(args)
    lines = leaderboard(history.store, history.selection, top)
    if args.json:
        for line in lines:
            terminal.print_json(line)
    else:
        report.show_leaderboard(lines)
    if not lines:
        terminal.note(history.why_empty("games"))
    return 0
