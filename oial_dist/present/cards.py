"""Cards, rows and whole games in the terminal."""

from collections.abc import Container, Sequence
from itertools import pairwise
from math import ceil

from rich.console import Console
from rich.text import Text

from oial_dist.cards import JOKER, RANKS, Card
from oial_dist.games import Variant
from oial_dist.games.steps import START, Move, Playthrough, Row, Step
from oial_dist.present import terminal, text

SUIT_SYMBOLS = "♣♦♥♠"

_ROW_COLUMN = 26


def score_line(variant: Variant, score: int, piles: Sequence[int]) -> str:
    """`3 piles remaining: 50 1 1`, or `2 pairs`."""
    words = text.score_in_words(variant, score)
    return f"{words} remaining: {' '.join(map(str, piles))}" if piles and variant.has_win else words


def landing(move: Move) -> int | None:
    """Where the moved card lies afterwards. The original procedure may lose it, or close a gap to its left."""
    return None if move.source == move.target else move.target - (move.source < move.target)


class CardPrinter:
    """Prints with suit symbols where the stream can carry them, and with letters elsewhere."""

    def __init__(self, console: Console) -> None:
        self.console = console
        self._has_symbols = "utf" in console.encoding

    def card(self, card: Card, stands_out: bool = False) -> Text:
        name = RANKS[card.rank] + SUIT_SYMBOLS[card.suit] if self._has_symbols and card != JOKER else str(card)
        colour = "red" if card.is_red else "default"
        return Text(name, f"{colour} bold reverse" if stands_out else colour)

    def move(self, variant: Variant, move: Move, before: Row) -> Text:
        source, target = (self.card(before[place][-1]) for place in move)
        # Only the original procedure puts a pile on itself, or on one to its right.
        if move.source == move.target:
            return Text.assemble(source, " is lost")
        distance = move.source - move.target
        where = f" {distance} back" if distance > 0 else f" {-distance} ahead"
        return Text.assemble(source, f" {variant.tableau.preposition} ", target, (where, terminal.QUIET))

    def show_step(self, variant: Variant, step: Step, before: Row) -> None:
        """What happened, and then the row, with the card that has just landed picked out."""
        landed: int | None = None
        if step.move is None and variant.tableau.deals_first:
            label = Text.assemble((f"{step.dealt:4}  ", terminal.QUIET), "deal them all")
        elif step.move is None:
            landed = len(step.row) - 1
            label = Text.assemble((f"{step.dealt:4}  ", terminal.QUIET), "deal ", self.card(step.row[-1][-1]))
        else:
            landed = landing(step.move)
            label = Text.assemble(" " * 6, self.move(variant, step.move, before))
        self.show_row(label, step.row, landed)

    def show_row(self, label: Text, row: Row, landed: int | None = None) -> None:
        tops = [self.card(pile[-1], place == landed) for place, pile in enumerate(row)]
        per_line = max(4, (self.console.width - _ROW_COLUMN + 1) // 3)
        for start in range(0, len(tops), per_line):
            lead = label if start == 0 else Text()
            padding, cards = " " * (_ROW_COLUMN - len(lead)), Text(" ").join(tops[start : start + per_line])
            self.console.print(Text.assemble(lead, padding, cards), soft_wrap=True)

    def board(self, row: Row, lit: Container[int | None], room: int, with_sizes: bool = True) -> list[Text]:
        """The top cards over the sizes of their piles: framed if that fits in `room` lines, and otherwise bare."""
        is_framed = self._has_symbols and 4 * ceil(len(row) / max(1, self.console.width // 6)) <= room
        width, columns = 6 if is_framed else 4, []
        for place, pile in enumerate(row):
            edge = f"bold {terminal.ACCENT}" if place in lit else terminal.QUIET
            if is_framed:
                top, side, bottom = ("┏━━━━┓", "┃", "┗━━━━┛") if place in lit else ("╭────╮", "│", "╰────╯")
                face = self.card(pile[-1])
                face = Text(face.plain.replace("T", "10"), face.style)
                face = Text.assemble((side, edge), " " * (3 - len(face)), face, " ", (side, edge))
                drawn = [Text(top, edge), face, Text(bottom, edge)]
            else:
                drawn = [Text.assemble(" ", self.card(pile[-1], place in lit), " ")]
            size = Text(f"{len(pile):{width // 2 + 1}}".ljust(width), terminal.QUIET if len(pile) == 1 else "")
            columns.append([*drawn, size] if with_sizes else drawn)
        per_line = max(1, self.console.width // width)
        bands = (columns[start : start + per_line] for start in range(0, len(row), per_line))
        return [Text().join(cells) for band in bands for cells in zip(*band, strict=True)]

    def show_pair(self, step: Step) -> None:
        (one,), (other,) = step.row
        cards = Text(" ").join(self.card(card, one == other) for card in (one, other))
        verdict = ("  a pair" if one == other else "", terminal.WIN)
        self.console.print(Text.assemble((f"{step.dealt:4}  ", terminal.QUIET), cards, verdict))

    def show_game(self, title: str, variant: Variant, cards: Sequence[Card], played: Playthrough) -> None:
        self.console.print(Text(terminal.plain(title), "bold"), soft_wrap=True)
        # On one line and in plain letters, so that it can be pasted into `oial score`.
        self.console.print(" ".join(map(str, cards)), end="\n\n", soft_wrap=True)
        self.show_all_moves(variant, played.steps)
        self.console.print(score_line(variant, played.score, played.piles), style="bold", soft_wrap=True)

    def show_all_moves(self, variant: Variant, steps: Sequence[Step], heading: str = "") -> None:
        if steps:
            self.console.print(heading, end="")
            self.show_heading(variant)
            self.show_moves(variant, steps)
            self.console.print()

    def show_moves(self, variant: Variant, steps: Sequence[Step], shown: int = 0) -> None:
        """The steps after those that have been `shown`."""
        for previous, step in list(pairwise([START, *steps]))[shown:]:
            if variant.tableau.in_pairs:
                self.show_pair(step)
            else:
                self.show_step(variant, step, previous.row)

    def show_heading(self, variant: Variant) -> None:
        if not variant.tableau.in_pairs:
            heading = "card  move".ljust(_ROW_COLUMN) + "top cards of the piles (T is 10)"
            self.console.print(Text(heading, terminal.QUIET))
