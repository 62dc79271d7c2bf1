"""The commands for single games."""

import json
import re
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING

from oial_dist.base.codec import to_json
from oial_dist.base.commands import option, switch
from oial_dist.base.errors import InputError
from oial_dist.base.quantities import parse_count, parse_index, whole_number
from oial_dist.cli.command import Arguments, command, report

if TYPE_CHECKING:
    from oial_dist.config import Settings

_PARTIAL = switch("--partial", help="take each line as a game, however few its cards")
_OF_PLAY = re.compile(r"rules\.(?!(deck|game)\b)")  # A deal depends on the deck, and on how many decks the game takes.


def _settings(args: Arguments, *used: str) -> "Settings":
    """These commands record nothing, so a seed that was drawn would be lost unless it is told."""
    from oial_dist import config
    from oial_dist.present import terminal

    config.refuse_unused(args.overrides, f"this `{args.prog}`", *config.RULES, "seed", *used)
    settings = config.load(args.overrides, args.config_dir)
    if any(word.lower().endswith("seed=random") for word in args.overrides):
        terminal.note(f"seed={settings.seed}")
    return settings


@command(
    "print deals, one a line",
    option("--first", metavar="INDEX", default="0", help="the index of the first game (default: 0)"),
    option("--count", metavar="N", default="1", help="how many games (default: 1)"),
    examples=["--first 1000 --count 3 seed=7", "--count 1e6 rules=piquet > decks.txt"],
)
def deals(args: Arguments) -> None:
    from oial_dist.config import key_of
    from oial_dist.play import decks

    first, count = parse_index("--first", args.first), parse_count("--count", args.count)
    settings = _settings(args)
    if idle := sorted(key for key in map(key_of, args.overrides) if _OF_PLAY.match(key)):
        raise InputError(f"{idle[0]}: it would have no effect on this `{args.prog}`. Leave it out.")
    for index, deal in enumerate(decks.spelt_deals(settings, first, count), first):
        print(json.dumps({"index": index, "seed": settings.seed, "cards": deal.split()}) if args.json else deal)


@command(
    "play the decks in a file",
    option("file", metavar="FILE", help="decks as text, CSV or JSON, first dealt first; - for stdin"),
    _PARTIAL,
    examples=["decks.txt rules=far_first", "--partial - <<< 'KS 5D 7C AS'"],
)
def score(args: Arguments) -> None:
    from oial_dist.play import decks

    for game in decks.play_file(_settings(args), args.file, args.partial):
        print(json.dumps(decks.summary(game)) if args.json else game)


@command(
    "show one game move by move",
    option("game", metavar="INDEX|FILE", help="the index of a game, or a file of decks; - for stdin"),
    option("--deck", metavar="K", help="which deck of the file, counted from 1 (default: 1)"),
    option("--picture", metavar="PATH", help="also save the game as a .png, .svg or .pdf"),
    _PARTIAL,
    examples=["1729 seed=7", "1729 seed=7 --picture game.png", "decks.txt --deck 2 rules=greedy"],
)
def replay(args: Arguments) -> None:
    from oial_dist.play import decks
    from oial_dist.present import terminal

    settings, index = _settings(args), None
    is_mistyped_number = re.fullmatch(r"-?[0-9][0-9.,e]*", args.game) and not Path(args.game).exists()
    if whole_number(args.game) is not None or is_mistyped_number:
        if args.deck or args.partial:
            raise InputError(f"--deck and --partial go with a file. For a file named {args.game}, write ./{args.game}.")
        game = decks.replay_index(settings, index := parse_index("INDEX", args.game))
    else:
        game = decks.replay_file(settings, args.game, parse_count("--deck", args.deck or 1), args.partial)
    if args.picture is not None:
        decks.save_picture(game, args.picture)
    report(args, lambda: [{"rules": settings.rules, "seed": settings.seed, "index": index} | game.to_dict()], game.show)
    if args.picture:
        terminal.note(f"The picture is in {args.picture}.")


@command(
    "say how to play on from a position",
    option("--row", metavar="CARDS", help="the top cards of the piles, from the left, as in 'KH TD 4H'"),
    option("--left", metavar="CARDS", help="the cards still to come, in any order"),
    option("--dealt", metavar="CARDS", help="in place of --left: the cards so far, first dealt first"),
    examples=["--row 'KH TD 4H TH' --left '4S 9H 9C KD'", "--dealt 'KH TD 4H TH' target=5 games=1e5"],
)
def advise(args: Arguments) -> None:
    from oial_dist import config
    from oial_dist.play import advice
    from oial_dist.play.advice_document import AdviceDocument
    from oial_dist.present import terminal

    settings = _settings(args, "games", "target")
    given = advice.advise_written(settings, args.row, args.left, args.dealt)
    if given.exact:
        config.refuse_unused(args.overrides, "this advice, which is exact", *config.RULES, "seed", "target")
    report(args, lambda: [given.json_line(settings)], AdviceDocument(given, settings.label).show)
    if args.row is None and not args.json:
        terminal.note("The rules' own player made the earlier choices. If your row differs, add it with --row.")


@command(
    "play a game yourself, here or on a web page",
    option("index", metavar="INDEX", nargs="?", help="play this game of the seed (default: a fresh shuffle)"),
    option(
        "-o", "--output", metavar="FILE.html", help="write the game as one web page, which needs no Python or network"
    ),
    examples=["", "369", "rules=all_pairs", "--output game.html", "1729 seed=7 rules=within_three --output game.html"],
)
def play(args: Arguments) -> None:
    from oial_dist.play import browser
    from oial_dist.play.dialogue import host_games
    from oial_dist.present import terminal

    index = None if args.index is None else parse_index("INDEX", args.index)
    settings = _settings(args, "target" if args.output is None else "games")
    asked = {"rules": settings.rules, "seed": None if index is None else settings.seed, "index": index}
    if args.output is not None:
        menu = browser.save_page(settings, index, args.output)
        done = f"The game is in {args.output}. Open it in a browser, or send it to anyone."
        report(args, lambda: [asked | {"output": args.output, "menu": menu}], lambda: print(terminal.plain(done)))
        return
    if settings.was_given("seed") and index is None:
        raise InputError(f"seed: give the index of a game too, as in `oial play 369 seed={settings.seed}`.")
    if settings.variant.tableau.deals_first:
        raise InputError(
            f"{settings.label}: the terminal game deals card by card. Add --output FILE.html to play an open deal, "
            "or let `oial replay` solve one."
        )
    with redirect_stdout(sys.stderr if args.json else sys.stdout):
        sealed, ending = host_games(settings, index, offers_more=not args.json)
    if args.json:
        deal = {"commitment": sealed.commitment, "salt": sealed.salt, "cards": list(map(str, sealed.cards))}
        terminal.print_json(asked | deal | (to_json(ending) if ending else {"score": None}))
