"""Advice on a position: every way to play on, best first, with its chance of a win and its mean score."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import Struct, structs

from oial_dist.base.codec import to_json
from oial_dist.base.errors import InputError
from oial_dist.cards import Card
from oial_dist.config import Settings
from oial_dist.games.choices import GameOfChoices, Prospects, Way
from oial_dist.games.steps import START, Step
from oial_dist.present import text
from oial_dist.readers.positions import read_position
from oial_dist.stats.intervals import LEVEL, bounded_mean

MOST_GAMES = 10**7


class Continuation(Struct, frozen=True):
    """One way to make all the moves that are due. The ends of an exact figure's interval are the figure."""

    moves: list[dict[str, int]]
    row: list[str]
    win_chance: float
    win_interval: tuple[float, float]
    mean: float
    mean_interval: tuple[float, float]


@dataclass(frozen=True, repr=False)
class Advised:
    """Every way to play on from a position, best first."""

    options: list[Continuation]
    target: int
    games: int | None  # Sampled for each option.
    assumes: str  # The play from here on.
    variant: GameOfChoices
    last: Step
    left: Sequence[Card]

    @property
    def exact(self) -> bool:
        return self.games is None

    @property
    def win_chance(self) -> float:
        """Of the first option."""
        return self.options[0].win_chance

    def json_line(self, settings: Settings) -> dict[str, Any]:
        """What `oial advise --json` prints. Positions count from 0, in the row before the move."""
        asked = {"rules": settings.rules, "seed": settings.seed}
        position = {"row": list(map(str, self.last.tops)), "left": list(map(str, self.left)), "target": self.target}
        best = {name: value for name, value in structs.asdict(self.options[0]).items() if name not in ("moves", "row")}
        basis = {"exact": self.exact, "games": self.games, "assumes": self.assumes}
        line: dict[str, Any] = to_json(asked | position | best | basis | {"options": self.options})
        return line

    def reason(self) -> str:
        """Why the first option is the one to take, in a few sentences."""
        best, goal = self.options[0], text.win_in_words(self.variant, self.target)
        if len(self.options) == 1:
            return f"Every order of moves leads to {' '.join(best.row)}."
        rival, (about, digits) = self.options[1], ("", 3) if self.exact else ("about ", 2)
        if best.win_chance > rival.win_chance:
            ours, theirs = (_in_words(one.win_chance, digits) for one in (best, rival))
            found = f"the chance of {goal} is {about}{ours}, against {theirs}"
        else:
            means = f"{about}{best.mean:.2f}, against {rival.mean:.2f}"
            found = f"the chance of {goal} is no worse, and the mean score is {means}"
        caution = " The sample is too small to be sure." if self.is_close else ""
        return f"It leads to {' '.join(best.row)}, where {found} for the next best row.{caution}"

    @property
    def is_close(self) -> bool:
        best, *others = self.options
        return not self.exact and any(best.win_interval[0] <= other.win_interval[1] for other in others)


def advise_written(settings: Settings, row: str | None, left: str | None, dealt: str | None) -> Advised:
    """Without a `row`, the rules' own player has made the choices before the last card `dealt`."""
    variant = settings.variant
    if not isinstance(variant, GameOfChoices):
        raise InputError(f"{settings.label} leaves no choices, so there is nothing to advise.")
    if reason := variant.why_no_advice:
        raise InputError(f"{settings.label}: {reason}.")
    games = settings.games if settings.was_given("games") else None
    if games and games > MOST_GAMES:
        raise InputError(f"games={games}: advice takes at most {MOST_GAMES:,} games for each way.")
    position = read_position(variant.deck, row, left, dealt)
    if position.row is not None:
        last = Step(len(position.row), None, tuple((card,) for card in position.row))
    else:
        last = variant.play(position.dealt[:-1], settings.seed).steps[-1] if position.dealt[1:] else START
        last = last.with_card(position.dealt[-1]) if position.dealt else last
    return advise(variant, last, position.left, settings.require_target("advice"), settings.seed, games)


def advise(
    variant: GameOfChoices, last: Step, left: Sequence[Card], target: int, seed: int = 0, games: int | None = None
) -> Advised:
    outlook = variant.outlook(last, left, target, seed, games)
    options = [_option(way, outlook, len(left)) for way in outlook.ways]
    options.sort(key=lambda option: (-option.win_chance, option.mean))
    games = sum(outlook.ways[0].wins.values()) if outlook.assumes else None
    return Advised(options, target, games, outlook.assumes or "perfect play", variant, last, sorted(left))


def _option(way: Way, outlook: Prospects, cards_left: int) -> Continuation:
    def averaged(sums: Mapping[int, int], lowest: int, highest: int) -> tuple[float, tuple[float, float]]:
        if outlook.assumes:
            mean, low, high = bounded_mean(sorted(sums.items()), lowest * orders, highest * orders, LEVEL)
        else:
            mean = low = high = next(iter(sums))
        return mean / orders, (low / orders, high / orders)

    orders, row = outlook.orders, [str(pile[-1]) for pile in way.row]
    chance, piles = averaged(way.wins, 0, 1), averaged(way.piles, 1, len(row) + cards_left)
    return Continuation([move._asdict() for move in way.moves], row, *chance, *piles)


def _in_words(chance: float, digits: int) -> str:
    return text.chance(chance, digits) if chance else "0%"
