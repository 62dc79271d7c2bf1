"""The best games that a store holds of each variant, over all seeds."""

import shlex
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from oial_dist.api.selection import Selection
from oial_dist.config import presets
from oial_dist.errors import InputError
from oial_dist.games.deal import MAX_INDEX
from oial_dist.games.registry import GAMES
from oial_dist.games.variant import Variant
from oial_dist.model.scoring import score_scale
from oial_dist.model.series import Best, Sampled
from oial_dist.model.span import Span
from oial_dist.model.validation import parse_variant
from oial_dist.store import Store
from oial_dist.store.covers import cover


def leaderboard(store: Store, wanted: Selection, top: int) -> list[dict[str, Any]]:
    """A line for each variant. Ties go to the lowest seed, and then to the lowest index."""
    games: defaultdict[Variant, int] = defaultdict(int)
    found: defaultdict[Variant, list[tuple[int, Best]]] = defaultdict(list)
    for key in store.series_keys():
        try:
            pieces = cover(store.series_folder(key).pieces(), Span(0, MAX_INDEX + 1)).pieces
        except InputError as error:
            store.note(f"Series {key} is left out: {error}")
            continue
        series = pieces[0].tally.series if pieces else None
        if not isinstance(series, Sampled) or not wanted.takes_rules(series.variant):
            continue
        if wanted.values.get("seed", series.seed) == series.seed:
            games[series.variant] += sum(piece.tally.span.size for piece in pieces)
            kept = series.keep_best(best for piece in pieces for best in piece.tally.best)
            found[series.variant] += [(series.seed, best) for best in kept]
    built_in, names = (presets(), _given_names(store)) if games else ({}, {})
    lines = [_line(variant, games[variant], found[variant], top, built_in, names) for variant in games]
    return sorted(lines, key=lambda line: (-line["games"], line["name"]))


def _line(
    variant: Variant,
    games: int,
    found: list[tuple[int, Best]],
    top: int,
    built_in: Mapping[str, Variant],
    names: Mapping[Variant, str],
) -> dict[str, Any]:
    # Only built-in presets, so that the command works on any machine.
    name = names.get(variant, "")
    base = name if name in built_in else min(built_in, key=lambda preset: len(variant.overrides(built_in[preset])))
    changes = variant.overrides(built_in[base])
    label = " ".join([base, *(change.removeprefix("rules.") for change in changes)])
    scale = score_scale(variant)
    ranked = sorted(found, key=lambda one: (scale.index(one[1].outcome), one[0], one[1].game))[:top]
    return {
        "name": label if name in ("", base) else name,
        "rules": variant.to_dict(),
        "games": games,
        "unit": GAMES[variant.game].unit,
        "best": [
            {
                "score": best.outcome,
                "seed": seed,
                "index": best.game,
                "command": shlex.join(["oial", "replay", str(best.game), f"rules={base}", *changes, f"seed={seed}"]),
            }
            for seed, best in ranked
        ],
    }


def _given_names(store: Store) -> dict[Variant, str]:
    """The preset that each variant was last run under."""
    rules = [record.config["rules"] for record in store.list_runs() if record.kind == "run"]
    return {parse_variant(one): one["name"] for one in rules}
