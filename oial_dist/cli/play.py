"""`oial play`: a game in which a person makes the choices."""

import argparse
import sys
from contextlib import redirect_stdout
from typing import Any

from oial_dist.errors import InputError

EXAMPLES = [
    "oial play",
    "oial play rules=within_three",
    "oial play rules=all_pairs",
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The rules are overrides, and there is nothing else to say."""


def execute(args: argparse.Namespace) -> int:
    from oial_dist import config
    from oial_dist.api.aftermath import conclude
    from oial_dist.api.sitting import SealedDeal, Sitting
    from oial_dist.cli.dialogue import Dialogue
    from oial_dist.report import sitting as words
    from oial_dist.report import terminal
    from oial_dist.report.cards import CardPrinter
    from oial_dist.store import Store

    if "seed" in config.keys_of(args.overrides):
        raise InputError("seed: the deck comes from the system's randomness. `oial replay` shows the games of a seed.")
    settings = config.load(args.overrides, args.config_dir)
    store = Store(settings.store, terminal.note)
    store.require_writable()
    sealed = SealedDeal.draw(settings.variant)
    sitting = Sitting(settings.variant, sealed.cards)
    ending: dict[str, Any] = {"score": None}
    with redirect_stdout(sys.stderr if args.json else sys.stdout):
        out = terminal.console()
        out.print(terminal.plain(settings.label), style="bold")
        out.print(words.rules_in_words(settings.variant), end="\n\n")
        try:
            out.print(f"The deck is shuffled and sealed. Its SHA-256:\n  {sealed.commitment}\n", soft_wrap=True)
            Dialogue(sitting, CardPrinter(out)).run()
            out.print()
            if sitting.is_over:
                ending = conclude(sitting, settings, store)
                terminal.show_facts(list(words.summary(settings.variant, ending).items()))
            else:
                out.print("The game was left unfinished, and does not count.")
        finally:
            out.print("\n" + words.reveal(sealed.secret, sealed.commitment), soft_wrap=True)
    if args.json:
        deal = {"commitment": sealed.commitment, "salt": sealed.salt, "cards": list(map(str, sealed.cards))}
        terminal.print_json({"rules": settings.resolved["rules"]} | deal | ending)
    return 0
