"""The two ways to show a game that is being played: a board that is drawn anew each turn, and a transcript."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager

from rich.text import Text

from oial_dist.play.interactive import InteractiveGame
from oial_dist.present import terminal, text
from oial_dist.present.cards import CardPrinter, landing

KEYS = "Enter: go on  1-9: move  n: next choice  u: undo  h: hint  f: finish  q: quit"
KEYS_WITHOUT_CHOICES = "Enter: go on  u: undo  f: finish  q: quit"


class Screen(ABC):
    def __init__(self, game: InteractiveGame, printer: CardPrinter) -> None:
        self.game, self.printer, self.console = game, printer, printer.console
        self.keys = KEYS if game.has_choices else KEYS_WITHOUT_CHOICES
        self.unknown_key = self.keys

    @abstractmethod
    def opened(self) -> AbstractContextManager[None]: ...

    @abstractmethod
    def show(self, remarks: Sequence[Text], prompt: Text) -> None: ...

    def show_last_position(self) -> None:  # noqa: B027 - A transcript has it already.
        """Above the result."""

    def numbered_choices(self, indent: int) -> list[Text]:
        game, choices = self.game, self.game.choices
        moves = (self.printer.move(game.variant, move, game.last.row) for move in choices if len(choices) > 1)
        return [Text.assemble((f"{number:{indent}}  ", terminal.ACCENT), move) for number, move in enumerate(moves, 1)]


class Transcript(Screen):
    """For a pipe or a file: every step in turn, as in a replay."""

    _steps_shown = 0

    @contextmanager
    def opened(self) -> Iterator[None]:
        self.console.print(Text(self.keys, terminal.QUIET), end="\n\n")
        self.printer.show_heading(self.game.variant)
        yield
        self._show_steps()

    def show(self, remarks: Sequence[Text], prompt: Text) -> None:
        self._show_steps()
        for line in (*remarks, prompt):
            self.console.print(Text.assemble(" " * 6, line))

    def _show_steps(self) -> None:
        game, steps = self.game, self.game.steps
        if len(steps) == self._steps_shown:
            return
        if len(steps) > self._steps_shown:
            self.printer.show_moves(game.variant, steps, self._steps_shown)
        elif game.last.row and not game.variant.tableau.in_pairs:
            self.printer.show_row(Text("      undo", terminal.QUIET), game.last.row)
        else:
            self.console.print(Text("      undo", terminal.QUIET))
        self._steps_shown = len(steps)
        for choice in self.numbered_choices(9):
            self.console.print(choice)


class FullScreen(Screen):
    """For a terminal. It takes the whole screen, and leaves only the last position behind."""

    def __init__(self, game: InteractiveGame, printer: CardPrinter, title: str, commitment: str) -> None:
        super().__init__(game, printer)
        self._title, self._commitment = title, commitment
        self.unknown_key = "That is none of the keys below."

    @contextmanager
    def opened(self) -> Iterator[None]:
        self.console.set_alt_screen(True)
        try:
            yield
        finally:
            self.console.set_alt_screen(False)

    def show_last_position(self) -> None:
        for line in (*self._table(room=self.console.height // 4), Text()):
            self.console.print(line)

    def show(self, remarks: Sequence[Text], prompt: Text) -> None:
        game = self.game
        dealt = f"card {game.last.dealt} of {len(game.cards) // game.variant.decks}"
        tally = f"{dealt}, {text.score_in_words(game.variant, game.score_so_far)}"
        rules = Text(f"{terminal.plain(game.variant.in_words)}\nSealed as {self._commitment}", terminal.QUIET)
        above = [Text.assemble((self._title, "bold"), "  ", tally), rules, Text()]
        below = [Text(), *self.numbered_choices(3), *remarks, Text(), Text(self.keys, terminal.QUIET)]
        used = sum(len(line.wrap(self.console, self.console.width)) for line in (*above, *below)) + 2
        with self.console:  # Written at once, so that nothing flickers.
            self.console.clear()
            for line in (*above, *self._table(room=self.console.height - used), *below):
                self.console.print(line)
            self.console.print(prompt, end="")

    def _table(self, room: int) -> list[Text]:
        game, last = self.game, self.game.last
        if game.variant.tableau.in_pairs:
            pairs = [step.row[0][0] for step in game.steps if step.row[0] == step.row[1]]
            is_pair = bool(last.row) and last.row[0] == last.row[1]
            found = [Text(" ").join([Text("pairs:", terminal.WIN), *map(self.printer.card, pairs)])] if pairs else []
            return [*self.printer.board(last.row, {0, 1} if is_pair else set(), room, with_sizes=False), *found]
        lit = {move.source for move in game.choices} if game.has_choices or not last.move else {landing(last.move)}
        return self.printer.board(last.row, lit, room)
