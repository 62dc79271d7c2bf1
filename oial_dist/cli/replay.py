"""`oial replay`: one game, move by move."""

import argparse
import re
from pathlib import Path

from oial_dist.cli.score import add_partial
from oial_dist.errors import InputError

EXAMPLES = [
    "oial replay 1729 seed=7",
    "oial replay 1729 seed=7 --picture game.png",
    "oial replay decks.txt --deck 2 rules=greedy",
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="INDEX|FILE", help="the index of a game, or a file of decks; - for stdin")
    parser.add_argument("--deck", metavar="K", help="which deck of the file, counted from 1 (default: 1)")
    parser.add_argument("--picture", metavar="PATH", help="also save the game as a .png, .svg or .pdf")
    add_partial(parser)


def execute(args: argparse.Namespace) -> int:
    from oial_dist.api import decks
    from oial_dist.model.quantities import parse_count, parse_index, whole_number
    from oial_dist.report import terminal

    settings = decks.load_settings(args.overrides, args.config_dir)
    index = None
    is_mistyped_number = re.fullmatch(r"-?[0-9][0-9.,e]*", args.game) and not Path(args.game).exists()
    if whole_number(args.game) is not None or is_mistyped_number:
        if args.deck or args.partial:
            raise InputError(f"--deck and --partial go with a file. For a file named {args.game}, write ./{args.game}.")
        index = parse_index("INDEX", args.game)
        game = decks.replay_index(settings, index)
    else:
        game = decks.replay_file(settings, args.game, parse_count("--deck", args.deck or 1), args.partial)
    if args.picture is not None:
        decks.save_picture(game, args.picture)
    if args.json:
        terminal.print_json(
            {"rules": settings.resolved["rules"], "seed": settings.seed, "index": index} | game.to_dict()
        )
    else:
        game.show()
    if args.picture:
        terminal.note(f"The picture is in {args.picture}.")
    return 0
