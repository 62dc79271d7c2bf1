"""`oial exact`: every deal of a small deck, or a matching game's law."""

import argparse

EXAMPLES = [
    "oial exact rules.deck.ranks=5 rules.deck.suits=2",
    "oial exact rules=hindsight rules.deck.ranks=4 rules.deck.suits=3",
    "oial exact rules=all_pairs",
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The rules say it all."""


def execute(args: argparse.Namespace) -> int:
    from oial_dist.api import counting
    from oial_dist.report import terminal

    result, plot = counting.count(args.overrides, args.config_dir)
    if args.json:
        terminal.print_json(result.to_dict())
    else:
        result.show()
        terminal.show_facts([("run", result.run_id), ("plot", plot)])
    return 0
