"""`oial score`: the score of each deck in a file."""

import argparse
import json

EXAMPLES = [
    "oial score decks.txt rules=far_first",
    "oial deals --count 5 | oial score -",
    "echo KS 5D 7C AS | oial score --partial -",
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="decks as text, CSV or JSON, first dealt first; - for stdin")
    add_partial(parser)


def add_partial(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--partial", action="store_true", help="take each line as a game, however few its cards")


def execute(args: argparse.Namespace) -> int:
    from oial_dist.api import decks

    settings = decks.load_settings(args.overrides, args.config_dir)
    for game in decks.play_file(settings, args.file, args.partial):
        print(json.dumps({"score": game.score, "piles": game.piles}) if args.json else game)
    return 0
