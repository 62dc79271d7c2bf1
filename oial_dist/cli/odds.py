"""`oial odds`: what a win rate means over a lifetime of play."""

import argparse

EXAMPLES = [
    "oial odds --per-week 10 --years 40 --wins 3",
    "oial odds r3fa9 target=2",
    "oial odds rules=until_miss",
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "run", metavar="RUN", nargs="?", help="a past run (default: the exact law, the largest stored run or a new one)"
    )
    parser.add_argument("--per-week", metavar="N", default="7", help="games played a week (default: 7)")
    parser.add_argument("--years", metavar="N", default="40", help="years of play, of 52 weeks each (default: 40)")
    parser.add_argument("--wins", metavar="K", default="1", help="ask for at least this many wins (default: 1)")


def execute(args: argparse.Namespace) -> int:
    from oial_dist.api.odds import odds, parse_habit
    from oial_dist.report import odds as report
    from oial_dist.report import terminal

    habit = parse_habit(args.per_week, args.years, args.wins)
    line = odds(habit, args.run, args.overrides, args.config_dir, terminal.note)
    if args.json:
        terminal.print_json(line)
    else:
        report.show(line)
    return 0
