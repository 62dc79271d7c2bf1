"""Games in which cards are dealt into a row and somebody chooses the moves. A person can then play them too."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from oial_dist.base.errors import RunError
from oial_dist.cards import Card
from oial_dist.games.steps import START, Move, Playthrough, Row, Step, laid_out
from oial_dist.games.variant import Variant


class Turn(NamedTuple):
    """All that a player may see when a move must be made."""

    last: Step
    moves: Sequence[Move]  # The legal ones.
    moves_made: int
    undealt: Sequence[Card]  # Empty, unless the player `sees_undealt`.
    seed: int  # This and the index are for tossing coins.
    game_index: int


class BestPlay(NamedTuple):
    score: int
    is_best: bool  # False when the search was cut short, so that a still better score may be possible.
    moves: Sequence[Move]  # Those of a whole game with that score.


class Way(NamedTuple):
    """A way to make the moves that are due, with the games from there on by their wins and by their piles."""

    moves: Sequence[Move]
    row: Row
    wins: Mapping[int, int]
    piles: Mapping[int, int]


class Prospects(NamedTuple):
    ways: list[Way]
    orders: int  # Each game's wins and piles are sums over so many orders of its last cards.
    assumes: str | None  # The play in a sample. None if there is one game, perfectly played in every order.


@dataclass(frozen=True)
class GameOfChoices(Variant):
    """The score is the number of piles once every card is dealt and no move is left."""

    @abstractmethod
    def legal_moves(self, last: Step) -> list[Move]:
        """The moves of which one must be made before the next card is dealt."""

    @abstractmethod
    def after(self, last: Step, move: Move) -> Step: ...

    @abstractmethod
    def choose(self, turn: Turn) -> Sequence[Move]:
        """The next move or moves of the rules' own player."""

    @abstractmethod
    def outlook(self, last: Step, left: Sequence[Card], target: int, seed: int, games: int | None) -> Prospects:
        """Every way to play on, for a player who knows which cards are left and not their order."""

    @property
    def why_no_advice(self) -> str | None:
        """The reason why these rules have no `outlook`, if they have none."""
        return None

    @abstractmethod
    def hindsight(self, cards: Sequence[Card]) -> BestPlay:
        """The best score that any choices give."""

    @property
    def sees_undealt(self) -> bool:
        return False

    def turn(self, last: Step, cards: Sequence[Card], moves_made: int, seed: int, index: int) -> Turn:
        undealt = cards[last.dealt :] if self.sees_undealt else ()
        return Turn(last, self.legal_moves(last), moves_made, undealt, seed, index)

    def play_on(self, last: Step, cards: Sequence[Card], moves_made: int, seed: int, index: int) -> Iterator[Step]:
        """The steps from `last` to the end of the game."""
        line: list[Move] = []
        while (turn := self.turn(last, cards, moves_made, seed, index)).moves or last.dealt < len(cards):
            if turn.moves:
                move, *line = line or self.choose(turn)
                if move not in turn.moves:
                    raise RunError(f"{' '.join(self.overrides())}: the player chose {move}, which is not a legal move.")
                last, moves_made = self.after(last, move), moves_made + 1
            else:
                last = last.with_card(cards[last.dealt])
            yield last

    def play(self, cards: Sequence[Card], seed: int = 0, index: int = 0) -> Playthrough:
        cards = cards[self.cut]
        if self.tableau.deals_first:
            return Playthrough.counting_piles([laid_out(cards), *self.play_on(laid_out(cards), cards, 0, seed, index)])
        return Playthrough.counting_piles(self.play_on(START, cards, 0, seed, index))

    def score(self, cards: Sequence[Card]) -> int:
        return self.reference_score(cards)
