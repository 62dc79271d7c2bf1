"""Single games: dealing them, reading them from a file, and playing them."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from oial_dist.base.errors import CheckError, InputError, MiscompiledError
from oial_dist.base.quantities import MAX_INDEX
from oial_dist.cards import Card
from oial_dist.config import Settings
from oial_dist.games import Variant, known_answers
from oial_dist.games.playing import or_in_python
from oial_dist.games.steps import Playthrough
from oial_dist.present import terminal, text
from oial_dist.present.cards import CardPrinter, score_line
from oial_dist.present.plot_choices import FORMATS
from oial_dist.readers.cards import spell
from oial_dist.readers.decks import read_deals
from oial_dist.readers.text import Source, blocks, name_of
from oial_dist.series import Span
from oial_dist.store.output import save_output

if TYPE_CHECKING:
    from oial_dist.present.figures import Figure


_FEW_DEALS = 2000  # Python deals these in the time that the compiled dealer takes to load.
_KNOWN_ANSWERS = 20
_DEALS_AT_ONCE = 1 << 14
_CHECKED_AHEAD = 1000  # Decks that are read before any is played, so that a short file with a fault prints nothing.


@dataclass(frozen=True, repr=False)
class PlayedDeck:
    """One game, with its moves."""

    _title: str
    _variant: Variant
    _cards: tuple[Card, ...]
    _played: Playthrough

    @property
    def cards(self) -> list[str]:
        """In two letters each, first dealt first."""
        return [str(card) for card in self._cards]

    @property
    def score(self) -> int | None:
        """None for a deal that a search leaves undecided."""
        return None if self._variant.is_undecided(self._played.score) else self._played.score

    @property
    def piles(self) -> list[int]:
        """The sizes of the piles that remain, from the left. A matching game has none."""
        return list(self._played.piles)

    def to_dict(self) -> dict[str, Any]:
        """What `oial replay --json` prints of the game. Positions count from 0, in the row before the move."""
        moves = [{"dealt": step.dealt, **step.move._asdict()} for step in self._played.steps if step.move]
        return {"cards": self.cards, "score": self.score, "piles": self.piles, "moves": moves}

    def show(self) -> None:
        """Print the game move by move."""
        CardPrinter(terminal.console()).show_game(self._title, self._variant, self._cards, self._played)

    def plot(self) -> "Figure":
        """The whole game as a new Matplotlib figure."""
        from oial_dist.present.card_picture import draw_game

        title = f"{self._title}: {text.score_in_words(self._variant, self._played.score)}"
        return draw_game(title, self._variant, self._cards[self._variant.cut], self._played)

    def __str__(self) -> str:
        line, moves = score_line(self._variant, self._played.score, self.piles), []
        for before, step in pairwise(self._played.steps if self._variant.tableau.deals_first else ()):
            moves.append(
                f" {self._variant.tableau.preposition} ".join(str(before.row[at][-1]) for at in step.move or ())
            )
        return f"{line}  # {', '.join(moves)}" if moves else line

    def __repr__(self) -> str:
        return f"<PlayedDeck {self}>"

    def _repr_png_(self) -> bytes:
        return self.plot()._repr_png_()


def summary(game: PlayedDeck) -> dict[str, Any]:
    """What `oial score --json` prints. Only a puzzle's moves are part of its answer."""
    solution = {"moves": game.to_dict()["moves"]} if game._variant.tableau.deals_first else {}
    return {"score": game.score, "piles": game.piles, **solution}


def play_written(settings: Settings, written: str, partial: bool) -> PlayedDeck:
    deal, *others = islice(read_deals([written], "cards", settings.variant, partial), 2)
    if others:
        raise InputError("cards: there is more than one deal. Play them one at a time.")
    return _play(settings.label, settings, deal, 0)


def replay_index(settings: Settings, index: int) -> PlayedDeck:
    deal = bytes(card.code for card in settings.variant.deal(settings.seed, index))
    return _play(f"Game {index} of seed {settings.seed}, {settings.label}", settings, deal, index)


def replay_file(settings: Settings, path: Source, number: int, partial: bool) -> PlayedDeck:
    """Play one deal of a file, counted from 1."""
    count = 0
    for count, deal in enumerate(read_deals(blocks(path), name_of(path), settings.variant, partial), 1):
        if count == number:
            return _play(f"Deck {number} of {name_of(path)}, {settings.label}", settings, deal, number - 1)
    raise InputError(f"--deck {number}: {name_of(path)} holds {text.counted(count, 'deal')}.")


def play_file(settings: Settings, path: Source, partial: bool) -> Iterator[PlayedDeck]:
    """Only how each game ends is sure to be known, since a long file goes to a kernel."""
    variant, first = settings.variant, 0
    deals = read_deals(blocks(path), name_of(path), variant, partial)
    while batch := list(islice(deals, _CHECKED_AHEAD)):
        is_long = not partial and len(batch) == _CHECKED_AHEAD and settings.engine != "reference"
        if is_long and (endings := _endings(settings, batch, first)):
            yield from (PlayedDeck(settings.label, variant, (), ending) for ending in endings)
        else:
            yield from (_play(settings.label, settings, deal, index) for index, deal in enumerate(batch, first))
        first += len(batch)


def _endings(settings: Settings, deals: Sequence[bytes], first: int) -> list[Playthrough] | None:
    decks = np.frombuffer(bytearray().join(deals), np.uint8).reshape(len(deals), -1)
    play = functools.partial(settings.variant.kernels.endings, decks, settings.seed, first)
    try:
        endings = play() if first else or_in_python(play, [settings.variant], terminal.note)
    except MiscompiledError as error:
        raise CheckError(f"{error} Earlier scores may be wrong, so repeat the command with engine=reference.") from None
    if endings and not first:
        played = (_play("", settings, deal, index)._played for index, deal in enumerate(deals[:_KNOWN_ANSWERS]))
        is_same = all(ours[:2] == plain[:2] for plain, ours in zip(played, endings, strict=False))
        known_answers.require(is_same, "scalar", "ends the first deals otherwise than plain Python")
    return endings


def _play(title: str, settings: Settings, deal: bytes, index: int) -> PlayedDeck:
    cards = tuple(map(Card.from_code, deal))
    return PlayedDeck(title, settings.variant, cards, settings.variant.play(cards, settings.seed, index))


def spelt_deals(settings: Settings, first: int, count: int) -> Iterator[str]:
    variant, seed, stop = settings.variant, settings.seed, first + count
    if stop > MAX_INDEX + 1:
        raise InputError(f"--count {count}: the last game has the index 2^63.")
    if count <= _FEW_DEALS:
        yield from (" ".join(map(str, variant.deal(seed, index))) for index in range(first, stop))
        return
    for chunk in Span(first, stop).chunks(_DEALS_AT_ONCE):
        yield from (spell(deal.tobytes()) for deal in variant.deals(seed, chunk))


def save_picture(game: PlayedDeck, path: str) -> None:
    target = Path(path).expanduser()
    if (ending := target.suffix.lower().removeprefix(".")) not in FORMATS:
        raise InputError(f"--picture {name_of(path)}: end the name in .png, .svg or .pdf.")
    from oial_dist.present.figures import picture, png

    figure = game.plot()  # At the resolution of print, a whole game would be too large a picture.
    save_output(target, png(figure) if ending == "png" else picture(figure, ending), f"--picture {name_of(path)}")
