"""The conversation with a person who plays a game, a line at a time."""

import select
import sys

from rich.text import Text

from oial_dist.api.sitting import Sitting
from oial_dist.errors import RunError
from oial_dist.games.matching import pairs
from oial_dist.games.registry import GAMES
from oial_dist.report import terminal
from oial_dist.report.cards import CardPrinter, with_rows_before
from oial_dist.report.sitting import KEYS

_UP, _ERASE_LINE = "\x1b[A", "\r\x1b[K"
_LONGEST_ANSWER = 4096


class Dialogue:
    def __init__(self, sitting: Sitting, printer: CardPrinter) -> None:
        self._sitting, self._printer, self._console = sitting, printer, printer.console
        self._is_matching = GAMES[sitting.variant.game].decks > 1
        self._is_live = sys.stdin.isatty() and self._console.is_terminal and not self._console.is_dumb_terminal
        self._steps_shown = 0

    def run(self) -> None:
        """Until the game is over, or the person quits, or the input ends."""
        self._console.print(Text(KEYS, terminal.QUIET), end="\n\n")
        if not self._is_matching:
            self._printer.show_heading()
        while not self._sitting.is_over and (answer := self._ask()) not in (None, "q", "quit", "exit"):
            try:
                self._obey(answer or "")
            except RunError:
                self._say("There are too many ways to search from here. Make the next moves yourself.")
            self._show_new_steps()

    def _ask(self) -> str | None:
        choices = self._sitting.choices
        if len(choices) > 1:
            prompt = Text(f"choose 1 to {len(choices)}")
        elif choices:
            prompt = Text.assemble("Enter puts ", self._printer.move(choices[0], self._sitting.last.row))
        else:
            prompt = Text("Enter turns a pair" if self._is_matching else "Enter deals")
        # Without its prompts the screen reads like a replay. A line typed ahead was echoed earlier, elsewhere.
        will_echo = self._is_live and not select.select([sys.stdin], [], [], 0)[0]
        self._console.print(Text.assemble(" " * 6, prompt, (" > ", terminal.ACCENT)), end="")
        line = sys.stdin.buffer.readline(_LONGEST_ANSWER)  # Bytes, since a stray key need not be valid text.
        is_on_next_line = will_echo and line.endswith(b"\n")
        self._console.file.write(_UP * is_on_next_line + _ERASE_LINE if self._is_live else "\n")
        return line.decode(errors="replace").strip().lower() if line else None

    def _obey(self, answer: str) -> None:
        sitting, choices = self._sitting, self._sitting.choices
        numbered = {str(number): move for number, move in enumerate(choices, 1)}
        if not answer and not choices:
            sitting.deal()
        elif answer in numbered or (not answer and len(choices) == 1):
            sitting.make(numbered[answer or "1"])
        elif answer in ("u", "undo"):
            self._undo()
        elif answer in ("h", "hint"):
            self._hint()
        elif answer in ("f", "finish"):
            sitting.finish()
        elif not answer:
            self._say("There is a choice here: type its number, and then Enter.")
        else:
            self._say(KEYS)

    def _undo(self) -> None:
        if not self._sitting.undo():
            self._say("There is nothing to undo.")
            return
        self._steps_shown = len(self._sitting.steps)
        if self._sitting.last.row:
            self._printer.show_row(Text("      undo", terminal.QUIET), self._sitting.last.row)
            self._show_choices()
        else:
            self._say("undo")

    def _hint(self) -> None:
        move = self._sitting.hint()
        if move is None:
            self._say("Hint: there is no move to choose, so press Enter.")
            return
        number = self._sitting.choices.index(move) + 1
        self._console.print(Text.assemble(f"      Hint: {number}, ", self._printer.move(move, self._sitting.last.row)))

    def _show_new_steps(self) -> None:
        new = list(with_rows_before(self._sitting.steps))[self._steps_shown :]
        self._steps_shown += len(new)
        for before, step in new:
            if self._is_matching:
                self._printer.show_pair(step.dealt, *pairs(self._sitting.cards)[step.dealt - 1])
            else:
                self._printer.show_step(step, before)
        if new:
            self._show_choices()

    def _show_choices(self) -> None:
        choices = self._sitting.choices
        for number, move in enumerate(choices if len(choices) > 1 else (), 1):
            option = self._printer.move(move, self._sitting.last.row)
            self._console.print(Text.assemble((f"{number:9}  ", terminal.ACCENT), option))

    def _say(self, message: str) -> None:
        self._console.print(Text(f"      {message}", terminal.QUIET))
