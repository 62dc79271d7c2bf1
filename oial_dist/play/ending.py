"""What there is to say when a person's game is over: how rare its score is, what hindsight scores, and their bests."""

import time
from collections import Counter

from msgspec import Struct

from oial_dist.games import Variant
from oial_dist.games.choices import GameOfChoices
from oial_dist.games.playing import affordable, score_span
from oial_dist.play.interactive import InteractiveGame
from oial_dist.render import text
from oial_dist.series import Span
from oial_dist.store import Store

_MOST_GAMES = 500_000


class Rarity(Struct, frozen=True):
    share: float  # Of games that score as well or better.
    games: int | None  # The sample behind it, or None for an exact law.
    undecided: int = 0  # Of those games. The share leaves them out.


class Hindsight(Struct, frozen=True):
    score: int
    is_best: bool


class PlayedGame(Struct, frozen=True):
    score: int
    aids: list[str]
    time: float
    is_new: bool


class Ending(Struct, frozen=True):
    score: int
    aids: list[str]
    rarity: Rarity
    hindsight: Hindsight
    games_played: int
    bests: list[PlayedGame]  # The best, and the best without aids if that is another.


def conclude(game: InteractiveGame, seed: int, store: Store) -> Ending:
    """Keep a finished game, and sum it up."""
    variant, score, rules = game.variant, game.score, game.variant.to_dict()
    kept = (one for one in store.list_played() if one["rules"] == rules)
    earlier = [PlayedGame(one["score"], one["aids"], one["time"], is_new=False) for one in kept]
    new = PlayedGame(score, sorted(game.aids), time.time(), is_new=True)
    cards = list(map(str, game.cards))
    store.save_played({"rules": rules, "score": score, "aids": new.aids, "time": new.time, "cards": cards})
    ranked = sorted([*earlier, new], key=lambda one: (variant.scale.index(one.score), bool(one.aids), one.time))
    unaided = [one for one in ranked if not one.aids][:1] if ranked[0].aids else []
    return Ending(score, new.aids, rarity(variant, score, seed), hindsight(game), len(ranked), [ranked[0], *unaided])


def rarity(variant: Variant, score: int, seed: int) -> Rarity:
    if law := variant.law():
        return Rarity(variant.count_wins(law, score) / sum(law.values()), None)
    games = min(_MOST_GAMES, affordable(variant, 1.5))
    histogram = Counter(score_span(variant, seed, Span(0, games), "scalar").tolist())
    return Rarity(variant.count_wins(histogram, score) / games, games, variant.split(histogram)[1])


def hindsight(game: InteractiveGame) -> Hindsight:
    if not isinstance(game.variant, GameOfChoices):
        return Hindsight(game.score, is_best=True)
    found, is_best, _ = game.variant.hindsight(game.cards)
    fewest = min(found, game.score)
    return Hindsight(fewest, is_best or fewest == game.variant.scale[0])


def in_words(variant: Variant, ending: Ending) -> dict[str, str]:
    won = ". You won!" if ending.score in variant.winning_scores(variant.win) else ""
    bests = ", and ".join(_best(variant, best) for best in ending.bests)
    return {
        "score": text.score_in_words(variant, ending.score) + _aids(ending.aids) + won,
        "rarity": _rarity(variant, ending.score, ending.rarity),
        "hindsight": _hindsight(variant, ending.score, ending.hindsight),
        "your best": f"{bests} ({text.counted(ending.games_played, 'game')} under these rules)",
    }


def _aids(aids: list[str]) -> str:
    return f" with {' and '.join('hints' if aid == 'hint' else aid for aid in aids)}" if aids else ""


def _best(variant: Variant, best: PlayedGame) -> str:
    when = "just now" if best.is_new else time.strftime("on %Y-%m-%d", time.localtime(best.time))
    return f"{text.score_in_words(variant, best.score)}{_aids(best.aids) or ' unaided'}, {when}"


def _rarity(variant: Variant, score: int, rarity: Rarity) -> str:
    outcome, share = text.win_in_words(variant, score), rarity.share
    if rarity.games is None:
        return f"{text.chance(share)} of all games end with {outcome} (exact)"
    sample = f"{text.counted(rarity.games, 'game')} by the {variant.flat_fields().get('player', 'fixed')} player"
    sample += f", {rarity.undecided:,} of them undecided" if rarity.undecided else ""
    if not share:
        return f"not one of {sample} ended with {outcome}"
    # A sample of this size earns two digits.
    often = f"1 in {float(f'{1 / share:.2g}'):,.0f}" if share < 0.1 else text.percent(share, 2)
    return f"{'at least' if rarity.undecided else 'about'} {often} of all games end with {outcome} ({sample})"


def _hindsight(variant: Variant, score: int, hindsight: Hindsight) -> str:
    if not isinstance(variant, GameOfChoices):
        return "the same, since these rules leave no choice"
    words = text.score_in_words(variant, hindsight.score)
    if not hindsight.is_best:
        return f"{words} or fewer; there are too many ways to try them all"
    return f"{words}, so nobody could have done better" if hindsight.score == score else words
