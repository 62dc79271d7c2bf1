"""What there is to say when a person's game is over: how rare its score is, what hindsight scores, and their bests."""

import time
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from oial_dist import kernels
from oial_dist.api.sitting import Sitting, open_moves
from oial_dist.checks.verify.exam import affordable
from oial_dist.config import Settings
from oial_dist.errors import RunError
from oial_dist.games import accordion
from oial_dist.games.cards import Card
from oial_dist.games.registry import GAMES
from oial_dist.games.table import Row, Step
from oial_dist.games.variant import Variant
from oial_dist.model.scoring import count_wins
from oial_dist.model.span import Span
from oial_dist.store import Store

_MOST_GAMES = 500_000
_MOST_ROWS = 1500  # For one card, which keeps the whole search to a few seconds.


class Rarity(NamedTuple):
    share: float  # Of games that score as well or better.
    games: int | None  # The sample behind it, or None for an exact law.


class Hindsight(NamedTuple):
    score: int
    is_best: bool  # False when the search was cut short, so that a still better score may be possible.


def conclude(sitting: Sitting, settings: Settings, store: Store) -> dict[str, Any]:
    """Keep a finished game, and sum it up as JSON values."""
    variant, score = sitting.variant, sitting.score
    earlier = [game for game in store.list_played() if game["rules"] == variant.to_dict()]
    game = {"rules": variant.to_dict(), "score": score, "aids": sorted(sitting.aids), "time": time.time()}
    store.save_played(game | {"cards": list(map(str, sitting.cards))})
    sign = -1 if GAMES[variant.game].higher_is_better else 1
    ranked = sorted([*earlier, game], key=lambda one: (sign * one["score"], bool(one["aids"]), one["time"]))
    best_unaided = next((one for one in ranked if not one["aids"]), None)
    bests = [ranked[0], *([best_unaided] if best_unaided and ranked[0]["aids"] else [])]
    return {
        "score": score,
        "aids": game["aids"],
        "rarity": rarity(variant, score, settings.seed)._asdict(),
        "hindsight": hindsight(variant, sitting.cards, score)._asdict(),
        "games_played": len(ranked),
        "bests": [{key: one[key] for key in ("score", "aids", "time")} | {"is_new": one is game} for one in bests],
    }


def rarity(variant: Variant, score: int, seed: int) -> Rarity:
    if formula := GAMES[variant.game].law:
        law = formula(variant.deck.size)
        return Rarity(count_wins(law, variant, score) / sum(law.values()), None)
    games = min(_MOST_GAMES, affordable(variant, 1.5))
    histogram = Counter(kernels.scores(variant, seed, Span(0, games), "scalar").tolist())
    return Rarity(count_wins(histogram, variant, score) / games, games)


def hindsight(variant: Variant, cards: tuple[Card, ...], score: int) -> Hindsight:
    """The best score that any choices give on a deal on which a person scored `score`."""
    if variant.game != "accordion":
        return Hindsight(score, is_best=True)
    if variant.moves == "pile" and variant.cascade != "none":
        player = replace(variant, cascade="leftmost", prefer="near", player="hindsight")
        with suppress(RunError):  # The search outgrew its bound.
            deck = np.array([[card.code for card in cards]], dtype=np.uint8)
            return Hindsight(int(kernels.score_decks(player, deck)[0]), is_best=True)
    rows: list[Row] = [()]
    is_complete = True
    for card in cards:
        rows, has_all = _settle([(*row, (card,)) for row in rows], variant)
        is_complete &= has_all
    fewest = min(score, *map(len, rows))
    return Hindsight(fewest, is_complete or fewest == 1)


def _settle(rows: list[Row], variant: Variant) -> tuple[list[Row], bool]:
    """What rows can become once their newest card is played, from the shortest row on, and whether that is all."""
    unsettled = [Step(0, None, row) for row in sorted(rows, key=len, reverse=True)]
    settled: list[Row] = []
    seen: set[tuple[bool, Row]] = set()
    while unsettled and not (settled and len(seen) > _MOST_ROWS):
        step = unsettled.pop()
        # Buried cards matter only where they can be uncovered.
        row = step.row if variant.moves == "top_card" else tuple(pile[-1:] for pile in step.row)
        if (state := (step.move is None, row)) not in seen:
            seen.add(state)
            moves = open_moves(step, variant)
            unsettled += [Step(0, move, accordion.after(move, row, variant)) for move in moves]
            settled += [] if moves else [row]
    return settled, not unsettled
