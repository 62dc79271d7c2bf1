"""Advice on a position: every way to play on, best first, with its chance of a win and its mean score."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import Struct, structs
from rich.text import Text

from oial_dist.base.codec import to_json
from oial_dist.base.errors import InputError
from oial_dist.cards import Card
from oial_dist.config import Settings
from oial_dist.games.choices import GameOfChoices, Prospects, Way
from oial_dist.games.steps import START, Move, Step
from oial_dist.present import terminal, text
from oial_dist.present.cards import CardPrinter
from oial_dist.readers.positions import read_position
from oial_dist.stats.intervals import LEVEL, bounded_mean

MOST_GAMES = 10**7


class Option(Struct, frozen=True):
    """One way to make all the moves that are due. The ends of an exact figure's interval are the figure."""

    moves: list[dict[str, int]]
    row: list[str]
    win_chance: float
    win_interval: tuple[float, float]
    mean: float
    mean_interval: tuple[float, float]


@dataclass(frozen=True, repr=False)
class Advice:
    """Every way to play on from a position, best first."""

    options: list[Option]
    target: int
    games: int | None  # Sampled for each option.
    assumes: str  # The play from here on.
    _variant: GameOfChoices
    _last: Step
    _left: Sequence[Card]

    @property
    def exact(self) -> bool:
        return self.games is None

    @property
    def win_chance(self) -> float:
        """Of the first option."""
        return self.options[0].win_chance

    def to_dict(self) -> dict[str, Any]:
        """What `oial advise --json` prints of the advice. Positions count from 0, in the row before the move."""
        position = {"row": _tops(self._last), "left": list(map(str, self._left)), "target": self.target}
        best = {name: value for name, value in structs.asdict(self.options[0]).items() if name not in ("moves", "row")}
        basis = {"exact": self.exact, "games": self.games, "assumes": self.assumes}
        line: dict[str, Any] = to_json(position | best | basis | {"options": self.options})
        return line

    def show(self) -> None:
        """Print the command line's report."""
        printer, goal = CardPrinter(terminal.console()), text.win_in_words(self._variant, self.target)
        facts: list[tuple[str, str | Text]] = [("row", _row(printer, self._last))]
        facts.append(("left", _cards(printer, self._left)))
        for number, option in enumerate(self.options, 1):
            last, moves = self._last, []
            for move in (Move(**move) for move in option.moves):
                moves.append(printer.move(self._variant, move, last.row))
                last = self._variant.after(last, move)
            facts += [
                ("", " "),
                (f"way {number}", Text(", ").join(moves) or "no move is due"),
                ("  leaves", _row(printer, last)),
                ("  chance", terminal.with_interval(*self._chance(option, f" of ending with {goal}"))),
                ("  mean", self._mean(option)),
            ]
        basis = "exact" if self.games is None else f"{self.games:,} sampled games for each way"
        facts += [("", " "), ("basis", f"{basis}, assuming {self.assumes}")]
        if not self.exact and self.target > self._variant.win:
            aim = text.win_in_words(self._variant, self._variant.win)
            facts.append(("note", f"the expert plays for {aim}, so play for {goal} may reach it more often"))
        if self._is_close:
            facts.append(("caution", "the intervals overlap, so the order may be wrong. games=N samples more"))
        terminal.show_facts(facts)

    def reason(self) -> str:
        """Why the first option is the one to take, in a few sentences."""
        best, goal = self.options[0], text.win_in_words(self._variant, self.target)
        if len(self.options) == 1:
            return f"Every order of moves leads to {' '.join(best.row)}."
        rival, (about, digits) = self.options[1], ("", 3) if self.exact else ("about ", 2)
        if best.win_chance > rival.win_chance:
            ours, theirs = (_in_words(one.win_chance, digits) for one in (best, rival))
            found = f"the chance of {goal} is {about}{ours}, against {theirs}"
        else:
            means = f"{about}{best.mean:.2f}, against {rival.mean:.2f}"
            found = f"the chance of {goal} is no worse, and the mean score is {means}"
        caution = " The sample is too small to be sure." if self._is_close else ""
        return f"It leads to {' '.join(best.row)}, where {found} for the next best row.{caution}"

    @property
    def _is_close(self) -> bool:
        best, *others = self.options
        return not self.exact and any(best.win_interval[0] <= other.win_interval[1] for other in others)

    def _chance(self, option: Option, of_what: str) -> tuple[str, str]:
        low, high = option.win_interval
        if self.exact:
            return _in_words(option.win_chance) + of_what, ""
        digits = text.digits_to_tell(option.win_chance, low, high)
        if not option.win_chance:
            return f"no sampled game had a chance{of_what}", f"rarer than {text.one_in(high, way=text.UP)}"
        chance, (lowest, highest) = _in_words(option.win_chance, digits), text.outwards((low, high), _in_words, digits)
        return chance + of_what, f"{highest} to {lowest}" if high < 0.1 else f"{lowest} to {highest}"

    def _mean(self, option: Option) -> str:
        if self.exact:
            return f"{option.mean:.3f} {self._variant.unit}"
        mean = text.estimate(option.mean, option.mean_interval)
        return f"{mean.value} {self._variant.unit} (95% interval: {mean.interval})"

    def __repr__(self) -> str:
        chance = ("" if self.exact else "about ") + _in_words(self.win_chance)
        return f"<Advice of {text.counted(len(self.options), 'option')}, with a chance of {chance}>"


def advise_written(settings: Settings, row: str | None, left: str | None, dealt: str | None) -> Advice:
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
    return advise(variant, last, position.left, settings.target, settings.seed, games)


def advise(
    variant: GameOfChoices, last: Step, left: Sequence[Card], target: int, seed: int = 0, games: int | None = None
) -> Advice:
    outlook = variant.outlook(last, left, target, seed, games)
    options = [_option(way, outlook, len(left)) for way in outlook.ways]
    options.sort(key=lambda option: (-option.win_chance, option.mean))
    games = sum(outlook.ways[0].wins.values()) if outlook.assumes else None
    return Advice(options, target, games, outlook.assumes or "perfect play", variant, last, sorted(left))


def _option(way: Way, outlook: Prospects, cards_left: int) -> Option:
    def averaged(sums: Mapping[int, int], lowest: int, highest: int) -> tuple[float, tuple[float, float]]:
        if outlook.assumes:
            mean, low, high = bounded_mean(sorted(sums.items()), lowest * orders, highest * orders, LEVEL)
        else:
            mean = low = high = next(iter(sums))
        return mean / orders, (low / orders, high / orders)

    orders, row = outlook.orders, [str(pile[-1]) for pile in way.row]
    chance, piles = averaged(way.wins, 0, 1), averaged(way.piles, 1, len(row) + cards_left)
    return Option([move._asdict() for move in way.moves], row, *chance, *piles)


def _in_words(chance: float, digits: int = 3, way: int = text.NEAREST) -> str:
    return text.chance(chance, digits, way) if chance else "0%"


def _tops(last: Step) -> list[str]:
    return [str(pile[-1]) for pile in last.row]


def _cards(printer: CardPrinter, cards: Sequence[Card]) -> Text:
    return Text(" ").join(map(printer.card, cards)) or Text("no cards")


def _row(printer: CardPrinter, last: Step) -> Text:
    return _cards(printer, [pile[-1] for pile in last.row])
