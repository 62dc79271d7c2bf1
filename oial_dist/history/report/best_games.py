"""The best game that a run has found, as the steps that stepper.js shows."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from msgspec import Struct

from oial_dist.base.errors import RunError
from oial_dist.games import Variant
from oial_dist.games.steps import START, Step, laid_out
from oial_dist.history.report.chapters import Chapter, each_once
from oial_dist.present import text
from oial_dist.present.cards import landing
from oial_dist.present.finding import BestSeen, Finding

_MOST_GAMES = 12
_SECONDS = 2.0  # For all games, by each variant's guess at its own speed. So the page is the same on every machine.


class Shown(Struct, frozen=True):
    words: str  # Cards are in two letters.
    row: list[tuple[str, int]]  # The top card and the size of each pile.
    lit: list[int | None]


class Replay(Struct, frozen=True):
    name: str
    about: str
    command: str
    cards: list[str]
    steps: list[Shown]


def best_games(chapters: Sequence[Chapter]) -> list[Replay]:
    """Each run's first finding has its turn before any other."""
    findings = [one for part in (slice(1), slice(1, _MOST_GAMES)) for run in chapters for one in run.findings[part]]
    games: list[Replay] = []
    seconds = _SECONDS
    for found in each_once(findings):
        # A game that is a function has no steps, so no stored code is run, not even to guess its speed.
        cost = found.variant.kernels.seconds("reference") if found.variant.tableau.has_steps else None
        may_play = cost is not None and cost <= seconds
        if len(games) < _MOST_GAMES and found.example:
            games.append(_replay(found, found.example, may_play))
            seconds -= cost if cost and may_play else 0
    return games


def _replay(found: Finding, example: BestSeen, may_play: bool) -> Replay:
    variant, (score, seed, game) = found.variant, example
    if isinstance(game, int):
        index, cards = game, variant.deal(seed, game)
        about = f"The best of {found.effort()} was game {game} of seed {seed}."
    else:
        index, cards, about = 0, tuple(game), "The guided games came upon this deal."
    about += f" It ends with {text.score_in_words(variant, score)}. {variant.in_words}"
    why = "Its moves take too long to work out here"
    why = why if variant.tableau.has_steps else "These rules give a score, and no moves"
    steps = [_shown(f"{why}. This is the deal, first card first.", laid_out(cards[variant.cut]), [])]
    with suppress(RunError):  # A search may outgrow its bound.
        if may_play and (played := variant.play(cards, seed, index)).steps:
            ending = f"The game ends with {text.score_in_words(variant, played.score)}."
            steps = [*_steps(variant, played.steps, variant.cards_played), _shown(ending, played.steps[-1], [])]
    return Replay(found.name, about, found.rules.replay_command(game, seed), list(map(str, cards)), steps)


def _steps(variant: Variant, steps: Sequence[Step], size: int) -> Iterator[Shown]:
    for before, step in pairwise([START, *steps]):
        last = step.row[-1][-1] if step.row else None
        if step.move:
            source, target = (before.row[place][-1] for place in step.move)
            goes = f"goes {variant.tableau.preposition} the {target}"
            where = "is lost" if step.move.source == step.move.target else goes
            yield _shown(f"The {source} {where}.", step, [landing(step.move)])
        elif variant.tableau.in_pairs:
            verdict, lit = ("a pair", [0, 1]) if step.row[0][-1] == last else ("no pair", [])
            yield _shown(f"Turn {step.dealt} of {size}: the {step.row[0][-1]} and the {last}, {verdict}.", step, lit)
        elif variant.tableau.deals_first:
            yield _shown("All the cards are dealt.", step, [])
        else:
            yield _shown(f"Card {step.dealt} of {size} is the {last}.", step, [len(step.row) - 1])


def _shown(words: str, step: Step, lit: Sequence[int | None]) -> Shown:
    return Shown(words, [(str(pile[-1]), len(pile)) for pile in step.row], list(lit))
