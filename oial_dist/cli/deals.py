"""`oial deals`: the cards of numbered games."""

import argparse
import json

EXAMPLES = [
    "oial deals --first 1000 --count 3 seed=7",
    "oial deals --count 1e6 rules=piquet > decks.txt",
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--first", metavar="INDEX", default="0", help="the index of the first game (default: 0)")
    parser.add_argument("--count", metavar="N", default="1", help="how many games (default: 1)")


def execute(args: argparse.Namespace) -> int:
    from oial_dist.api import decks
    from oial_dist.model.quantities import parse_count, parse_index

    first, count = parse_index("--first", args.first), parse_count("--count", args.count)
    settings = decks.load_settings(args.overrides, args.config_dir)
    for index, deal in enumerate(decks.spelt_deals(settings, first, count), first):
        print(json.dumps({"index": index, "seed": settings.seed, "cards": deal.split()}) if args.json else deal)
    return 0
