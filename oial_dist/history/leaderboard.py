"""The best games that a store holds of each variant, over all seeds."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec import Struct
from rich.text import Text

from oial_dist.base.errors import InputError
from oial_dist.base.quantities import MAX_INDEX, amount
from oial_dist.config import NamedRules
from oial_dist.games import Variant
from oial_dist.history.selection import History, findings_in
from oial_dist.present import terminal, text
from oial_dist.series import Counts, Sampled, Span
from oial_dist.store.covers import cover


class BestOfAll(Struct, frozen=True):
    score: int
    seed: int
    index: int
    command: str  # Replays it.


class Leaderboard(Struct, frozen=True):
    name: str
    rules: dict[str, object]
    games: int
    unit: str
    best: list[BestOfAll]


def leaderboard(history: History, top: int) -> list[Leaderboard]:
    """A board for each variant. Ties go to the lowest seed, and then to the lowest index."""
    store, games = history.store, Counter[Variant]()
    found: defaultdict[Variant, list[tuple[int, int, int]]] = defaultdict(list)
    for key in store.series_keys():
        try:
            tallies = [piece.tally for piece in cover(store.series_folder(key).pieces(), Span(0, MAX_INDEX + 1)).pieces]
        except InputError as error:
            store.note(f"Series {key} is left out: {error}")
            continue
        series = tallies[0].series if tallies else None
        if not isinstance(series, Sampled) or history.values.get("seed", series.seed) != series.seed:
            continue
        if history.takes_rules(variant := series.variant):
            games[variant] += sum(tally.span.size for tally in tallies)
            kept = series.keep_best(best for tally in tallies if isinstance(tally, Counts) for best in tally.best)
            decided = (best for best in kept if not variant.is_undecided(best.outcome))
            found[variant] += [(variant.scale.index(score), series.seed, game) for game, score in decided]
    latest = {one.variant: one.rules for one in findings_in(store.list_runs() if games else [])}
    boards = []
    for stored in games:
        # A function's file may have moved since its first run.
        last = latest.get(stored) or NamedRules.nearest(stored)
        variant = last.variant
        # Only built-in presets, so that the commands work on any machine.
        named = last if last.is_built_in else NamedRules.nearest(variant)
        best = [
            BestOfAll(variant.scale[place], seed, game, named.replay_command(game, seed))
            for place, seed, game in sorted(found[variant])[:top]
        ]
        label = named.label if named.name == last.name else last.name
        boards.append(Leaderboard(label, variant.to_dict(), games[variant], variant.unit, best))
    return sorted(boards, key=lambda board: (-board.games, board.name))


def show(boards: Sequence[Leaderboard]) -> None:
    out = terminal.console()
    for place, board in enumerate(boards):
        heading = (terminal.plain(board.name), "bold"), f", {text.counted(board.games, 'game')}"
        out.print(Text.assemble("\n" if place else "", *heading), soft_wrap=True)
        scores = [amount(best.score, board.unit) for best in board.best]
        for score, best in zip(scores, board.best, strict=True):
            padded = score.ljust(max(map(len, scores)))
            out.print(Text.assemble((f"  {padded}  ", terminal.WIN), best.command), soft_wrap=True)
