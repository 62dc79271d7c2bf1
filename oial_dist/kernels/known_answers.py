"""The check that an engine passes before it plays: a miscompiled or damaged kernel must never add to a store."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from oial_dist.errors import CheckError
from oial_dist.games import registry
from oial_dist.games.cards import Card, Deck
from oial_dist.games.deal import shuffled
from oial_dist.games.variant import Variant
from oial_dist.kernels import reference
from oial_dist.kernels.engines import choose_engine
from oial_dist.kernels.machine import vector_bits
from oial_dist.kernels.playing import deals, play, score_decks, scores
from oial_dist.model.series import Exhaustive, Sampled, Series
from oial_dist.model.span import Span
from oial_dist.model.tally import tally_outcomes

# Plain Python would take minutes over a whole deal for the players who search.
_CARDS_FOR_A_SEARCH = 14


def prepare(series: Sequence[Series], engine: str = "auto") -> None:
    """Compile or load what `play` needs and check it against known answers, or raise CheckError."""
    _check_the_deal()
    if engine == "reference":
        return
    for one in series:
        for variant in one.variants:
            chosen = "scalar" if isinstance(one, Exhaustive) else choose_engine(Sampled(variant, 0), engine)
            _check_engine(variant, chosen, vector_bits())
        if not isinstance(one, Sampled):
            play([one], Span(0, 1), engine)


@cache
def known_answers() -> dict[str, Any]:
    answers: dict[str, Any] = json.loads(files("oial_dist.games").joinpath("known_answers.json").read_text())
    return answers


@cache
def _check_the_deal() -> None:
    for known in known_answers()["deals"]:
        cards = shuffled(Deck(**known["deck"]), int(known["seed"]), int(known["index"]), known["use"])
        _require(" ".join(map(str, cards)) == known["cards"], "reference", f"deals game {known['index']} wrongly")


@lru_cache(maxsize=16384)
def _check_engine(variant: Variant, engine: str, _vector_bits: int) -> None:
    rules = " ".join(variant.overrides()) or "rules=classic"
    for known in known_answers()["deals"]:
        seed, index = int(known["seed"]), int(known["index"])
        game = Span(index, index + 1)
        if variant.player == "fixed":
            right = scores(variant, seed, game, engine)[0] == reference.score(variant, seed, index)
        else:
            cards, dealt = registry.deal(variant, seed, index), deals(variant, seed, game)
            right = tuple(map(Card.from_code, dealt[0].tolist())) == cards and (
                score_decks(variant, dealt[:, :_CARDS_FOR_A_SEARCH])[0]
                == registry.play(variant, cards[:_CARDS_FOR_A_SEARCH]).score
            )
        _require(right, engine, f"plays game {index} of seed {seed} wrongly under {rules}")
    series, span = Sampled(replace(variant, player="fixed"), 0), Span(2**32 - 70, 2**32 + 70)
    expected = tally_outcomes(series, span.start, scores(series.variant, series.seed, span, engine).tolist())
    _require(play([series], span, engine) == [expected], engine, "tallies wrongly")


def _require(holds: object, engine: str, otherwise: str) -> None:
    if not holds:
        raise CheckError(f"the {engine} engine fails its known answers on this machine: it {otherwise}.")
