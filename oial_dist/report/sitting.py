"""The words of a game that a person plays: its rules before, and its summary after."""

import time
from collections.abc import Mapping
from typing import Any

from oial_dist.games.registry import GAMES
from oial_dist.games.variant import Variant
from oial_dist.model.scoring import resolve_target, winning_scores
from oial_dist.report import text

Line = Mapping[str, Any]

KEYS = "Enter: go on   1, 2, 3: choose   u: undo   h: hint   f: finish   q: quit"


def rules_in_words(variant: Variant) -> str:
    if variant.game == "until_miss":
        return "Two decks are turned over in pairs. Score a point for each identical pair before the first miss."
    if variant.game == "all_pairs":
        return "Two decks are turned over in pairs. Score a point for each identical pair."
    if variant.game == "original":
        return "The original study's procedure makes every move, slips included, and counts one pile too many."
    mover = (
        "The card just dealt" if variant.cascade == "none" else "A pile" if variant.moves == "pile" else "A top card"
    )
    *nearer, farthest = map(str, variant.reach)
    distances = f"{', '.join(nearer)} or {farthest}" if nearer else farthest
    return (
        f"{mover} goes on the pile {distances} to its left if the top cards share their "
        f"{variant.match.replace('_', ' ')}. Every move must be made before the next card. One pile wins."
    )


def summary(variant: Variant, ending: Line) -> dict[str, str]:
    """A finished game as labelled lines."""
    score = ending["score"]
    has_won = score in winning_scores(variant, resolve_target(variant, None))
    bests = ", and ".join(_best(variant, best) for best in ending["bests"])
    return {
        "score": text.score_in_words(variant, score) + _aids(ending) + ". You won!" * has_won,
        "rarity": _rarity(variant, score, **ending["rarity"]),
        "hindsight": _hindsight(variant, score, ending["hindsight"]),
        "your best": f"{bests} ({text.counted(ending['games_played'], 'game')} under these rules)",
    }


def _aids(game: Line) -> str:
    return f" with {' and '.join(game['aids']).replace('hint', 'hints')}" if game["aids"] else ""


def _best(variant: Variant, best: Line) -> str:
    when = "just now" if best["is_new"] else time.strftime("on %Y-%m-%d", time.localtime(best["time"]))
    return f"{text.score_in_words(variant, best['score'])}{_aids(best) or ' unaided'}, {when}"


def _rarity(variant: Variant, score: int, share: float, games: int | None) -> str:
    outcome = text.win_in_words(variant, score)
    if games is None:
        return f"{text.chance(share)} of all games end with {outcome} (exact)"
    sample = f"{text.counted(games, 'game')} by the {variant.player} player"
    if not share:
        return f"not one of {sample} ended with {outcome}"
    # A sample of this size earns two digits.
    often = f"1 in {float(f'{1 / share:.2g}'):,.0f}" if share < 0.1 else text.percent(share, 2)
    return f"about {often} of all games end with {outcome} ({sample})"


def _hindsight(variant: Variant, score: int, hindsight: Line) -> str:
    if GAMES[variant.game].decks > 1 or variant.game == "original":
        return "the same, since these rules leave no choice"
    words = text.score_in_words(variant, hindsight["score"])
    if not hindsight["is_best"]:
        return f"{words} or fewer; there are too many ways to try them all"
    return f"{words}, so nobody could have done better" if hindsight["score"] == score else words


def reveal(secret: str, commitment: str) -> str:
    return (
        "The salt and the deck, first card first, have the SHA-256 that was shown at the start. To check "
        f"(on macOS, with shasum -a 256):\n  printf %s '{secret}' | sha256sum\n  {commitment}"
    )
