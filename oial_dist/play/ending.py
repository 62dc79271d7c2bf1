"""What there is to say when a person's game is over: how rare its score is, what hindsight scores, and their bests."""

import time
from collections.abc import Iterable, Iterator

from msgspec import Struct
from rich.text import Text

from oial_dist.games import Variant
from oial_dist.games.choices import GameOfChoices
from oial_dist.games.steps import Move
from oial_dist.play.interactive import InteractiveGame
from oial_dist.play.rarity import Chances, Rarity, chances
from oial_dist.present import terminal, text
from oial_dist.present.cards import CardPrinter
from oial_dist.present.tables import Table
from oial_dist.store import Store

_AIDS_IN_WORDS = {"hint": "hints", "chosen": "a chosen deal"}


class LineMove(Struct, frozen=True):
    dealt: int
    source: int
    target: int


class HindsightGame(Struct, frozen=True):
    score: int
    is_best: bool
    moves: list[LineMove]  # Of a whole game with that score.


class PlayedGame(Struct, frozen=True):
    score: int
    aids: list[str]
    time: float
    is_new: bool


class Ending(Struct, frozen=True):
    score: int
    aids: list[str]
    rarity: Rarity
    hindsight: HindsightGame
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
    rarity = chances(variant, seed).rarity(score)
    return Ending(score, new.aids, rarity, hindsight(game), len(ranked), [ranked[0], *unaided])


def hindsight(game: InteractiveGame) -> HindsightGame:
    own = [LineMove(step.dealt, *step.move) for step in game.steps if step.move]
    if not isinstance(game.variant, GameOfChoices):
        return HindsightGame(game.score, True, own)
    found = game.variant.hindsight(game.cards)
    is_best = found.is_best or min(found.score, game.score) == game.variant.scale[0]
    if found.score >= game.score:
        return HindsightGame(game.score, is_best, own)
    line = [LineMove(before.last.dealt, *move) for before, move in _following(game, found.moves)]
    return HindsightGame(found.score, is_best, line)


def _following(game: InteractiveGame, moves: Iterable[Move]) -> Iterator[tuple[InteractiveGame, Move]]:
    """The same deal played with these moves: each one, with the game just before it."""
    again = InteractiveGame(game.variant, game.cards)
    for move in moves:
        while not again.choices:
            again.deal()
        yield again, move
        again.make(move)


def show_ending(game: InteractiveGame, ending: Ending, seed: int, printer: CardPrinter) -> None:
    variant, known = game.variant, chances(game.variant, seed)
    if ending.rarity.games is None:
        _show_ladder(known, ending.score)
    won = ". You won!" if ending.score in variant.winning_scores(variant.win) else ""
    bests = ", and ".join(_best(variant, best) for best in ending.bests)
    facts: dict[str, str | Text | None] = {
        "score": Text(text.score_in_words(variant, ending.score) + _aids(ending.aids) + won, "bold"),
        "rarity": f"{known.in_words(ending.score)} ({known.basis()})",
        "hindsight": _hindsight(variant, ending) if isinstance(variant, GameOfChoices) else None,
        "its line": _line(game, ending.hindsight, printer) if ending.hindsight.score != ending.score else None,
        "your best": f"{bests} ({text.counted(ending.games_played, 'game')} under these rules)",
    }
    terminal.show_facts(facts)


def _show_ladder(known: Chances, score: int) -> None:
    rungs = [rung for rung in known.ladder() if rung.is_main or rung.score == score]
    rows = [[str(rung.score), rung.odds, "you" if rung.score == score else ""] for rung in rungs]
    tones = ["win" if rung.score == score else "" for rung in rungs]
    terminal.show_rounded(Table("", [known.variant.unit, "chance of that or better", ""], rows, [1, 2], tones=tones))


def _aids(aids: list[str]) -> str:
    return f" with {' and '.join(_AIDS_IN_WORDS.get(aid, aid) for aid in aids)}" if aids else ""


def _best(variant: Variant, best: PlayedGame) -> str:
    when = "just now" if best.is_new else time.strftime("on %Y-%m-%d", time.localtime(best.time))
    return f"{text.score_in_words(variant, best.score)}{_aids(best.aids) or ' unaided'}, {when}"


def _hindsight(variant: Variant, ending: Ending) -> str:
    words = text.score_in_words(variant, ending.hindsight.score)
    if not ending.hindsight.is_best:
        return f"{words} or fewer; there are too many ways to try them all"
    return f"{words}, so nobody could have done better" if ending.hindsight.score == ending.score else words


def _line(game: InteractiveGame, found: HindsightGame, printer: CardPrinter) -> Text:
    """Hindsight's choices from where it leaves the person's game, a card to a line. All other moves are forced."""
    own, has_left = (step.move for step in game.steps if step.move), False
    by_card: dict[int, list[Text]] = {}
    for before, move in _following(game, (Move(one.source, one.target) for one in found.moves)):
        has_left = has_left or move != next(own)
        if has_left and len(before.choices) > 1:
            by_card.setdefault(before.last.dealt, []).append(printer.move(game.variant, move, before.last.row))
    lines = [Text.assemble((f"card {dealt:<4}", terminal.QUIET), Text(", ").join(by_card[dealt])) for dealt in by_card]
    return Text("\n").join([Text(f"as you played until card {min(by_card)}, and then at each choice:"), *lines])
