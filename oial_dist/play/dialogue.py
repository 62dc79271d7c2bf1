"""The conversation with a person who plays a game, a line at a time."""

import sys

from rich.text import Text

from oial_dist.base.errors import InputError, RunError
from oial_dist.config import Settings
from oial_dist.games.steps import Move
from oial_dist.play.ending import Ending, conclude, show_ending
from oial_dist.play.interactive import InteractiveGame, SealedDeal
from oial_dist.play.screens import FullScreen, Screen, Transcript
from oial_dist.present import terminal
from oial_dist.present.cards import CardPrinter
from oial_dist.store import Store

_LONGEST_ANSWER = 4096
_PROMPT = (" > ", terminal.ACCENT)


def host_games(settings: Settings, index: int | None, offers_more: bool) -> tuple[SealedDeal, Ending | None]:
    """Game `index` of the seed, or a fresh shuffle. In a terminal more may follow, and the last is returned."""
    variant = settings.variant
    if not variant.tableau.has_steps:
        raise InputError(
            f"{settings.label} gives a score and no moves, so there is nothing to play by hand. Try `oial run`."
        )
    if not variant.has_win:
        raise InputError(f"{settings.label}: a game by hand is played for its piles. Leave out rules.score.")
    store, out = Store(settings.store, terminal.note), terminal.console()
    store.require_writable()
    is_live = sys.stdin.isatty() and out.is_terminal and not out.is_dumb_terminal
    cards = None if index is None else variant.deal(settings.seed, index)
    while True:
        sealed = SealedDeal.draw(variant) if cards is None else SealedDeal.of(cards)
        game = InteractiveGame(variant, sealed.cards, None if index is None else (settings.seed, index))
        if cards is not None:
            game.aids.add("chosen")
        title = terminal.plain(settings.label) + ("" if index is None else f", game {index} of seed {settings.seed}")
        printer = CardPrinter(out)
        screen = FullScreen(game, printer, title, sealed.commitment) if is_live else Transcript(game, printer)
        ending = _host(screen, sealed, title, settings, store)
        if not (ending and is_live and offers_more):
            return sealed, ending
        out.print(Text.assemble("\nPlay again? y: a new deal  s: the same deal  Enter: stop", _PROMPT), end="")
        answer = _read_answer()
        if answer in ("y", "yes"):
            cards = index = None
        elif answer in ("s", "same"):
            cards = sealed.cards
        else:
            return sealed, ending
        out.print()


def _host(screen: Screen, sealed: SealedDeal, title: str, settings: Settings, store: Store) -> Ending | None:
    """The deck is revealed however the game ends, and before the result, so that the result stays in view."""
    game, out = screen.game, screen.console
    out.print(title, style="bold")
    out.print(terminal.plain(game.variant.in_words), end="\n\n")
    try:
        seal = f"The deck is shuffled and sealed. Its SHA-256:\n  {sealed.commitment}\n"
        out.print(seal, style=terminal.QUIET, soft_wrap=True)
        Dialogue(screen, settings.require_target("a hint")).run()
    finally:
        check = f"printf %s '{sealed.secret}' | sha256sum"
        out.print(f"\nThe salt and the deck give that SHA-256:\n  {check}\n", style=terminal.QUIET, soft_wrap=True)
    if not game.is_over:
        out.print("The game was left unfinished, and does not count.")
        return None
    ending = conclude(game, settings.seed, store)
    screen.show_last_position()
    show_ending(game, ending, settings.seed, screen.printer)
    return ending


def _read_answer() -> str | None:
    line = sys.stdin.buffer.readline(_LONGEST_ANSWER)  # Bytes, since a stray key need not be valid text.
    return line.decode(errors="replace").strip().lower() if line else None


class Dialogue:
    def __init__(self, screen: Screen, target: int) -> None:
        self._screen, self._game, self._target = screen, screen.game, target

    def run(self) -> None:
        """Until the game is over, or the person quits, or the input ends."""
        remarks: list[Text] = []
        with self._screen.opened():
            while not self._game.is_over:
                self._screen.show(remarks, Text.assemble(self._prompt(), _PROMPT))
                if (answer := _read_answer()) is None or answer in ("q", "quit", "exit"):
                    break
                try:
                    remarks = self._obey(answer)
                except (InputError, RunError):
                    remarks = _quietly("There are too many ways to search from here. Make the next moves yourself.")

    def _prompt(self) -> Text:
        choices = self._game.choices
        if len(choices) > 1:
            return Text(f"choose 1 to {len(choices)}")
        if choices:
            return Text.assemble("Enter puts ", self._in_words(choices[0]))
        return Text("Enter turns a pair" if self._game.variant.tableau.in_pairs else "Enter deals")

    def _obey(self, answer: str) -> list[Text]:
        """Returns what there is to say."""
        game, choices = self._game, self._game.choices
        numbered = {str(number): move for number, move in enumerate(choices, 1)}
        if answer in ("", "n", "next") and len(choices) > 1:
            return _quietly("There is a choice here: type its number, and then Enter.")
        if not answer and not choices:
            game.deal()
        elif not answer or answer in numbered:
            game.make(numbered[answer or "1"])
        elif answer in ("n", "next"):
            game.go_to_choice()
        elif answer in ("u", "undo"):
            return [] if game.undo() else _quietly("There is nothing to undo.")
        elif answer in ("h", "hint"):
            return self._hint()
        elif answer in ("f", "finish"):
            game.finish()
        else:
            return _quietly(self._screen.unknown_key)
        return []

    def _hint(self) -> list[Text]:
        hint = self._game.hint(self._target)
        if hint is None:
            return _quietly("Hint: there is no move to choose, so press Enter.")
        number = self._game.choices.index(hint.move) + 1
        return [Text.assemble(f"Hint: {number}, ", self._in_words(hint.move)), *_quietly(hint.reason)]

    def _in_words(self, move: Move) -> Text:
        return self._screen.printer.move(self._game.variant, move, self._game.last.row)


def _quietly(message: str) -> list[Text]:
    return [Text(message, terminal.QUIET)]
