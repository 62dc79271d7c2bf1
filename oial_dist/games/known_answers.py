"""The check that an engine passes before it plays: a miscompiled or damaged kernel must never add to a store."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

from oial_dist.base.errors import CheckError
from oial_dist.cards import Card, Deck
from oial_dist.cards.deal import shuffled
from oial_dist.cards.span import Span
from oial_dist.games.playing import score_span
from oial_dist.games.variant import Variant

# Plain Python would take minutes over a whole deal for the players who search.
_CARDS_FOR_A_SEARCH = 14


@cache
def known_answers() -> Any:
    return json.loads(files("oial_dist.cards").joinpath("known_answers.json").read_text())


@cache
def check_the_deal() -> None:
    for known in known_answers()["deals"]:
        cards = shuffled(Deck(**known["deck"]), int(known["seed"]), int(known["index"]), known["use"])
        require(" ".join(map(str, cards)) == known["cards"], "reference", f"deals game {known['index']} wrongly")


def check_scores(variant: Variant, engine: str) -> None:
    rules = " ".join(variant.overrides()) or "rules=classic"
    for known in known_answers()["deals"]:
        seed, index = int(known["seed"]), int(known["index"])
        game, cards = Span(index, index + 1), variant.deal(seed, index)
        if variant.searches:
            dealt = variant.deals(seed, game)
            right = tuple(map(Card.from_code, dealt[0].tolist())) == cards and (
                variant.kernels.score_decks(dealt[:, :_CARDS_FOR_A_SEARCH])[0]
                == variant.score(cards[:_CARDS_FOR_A_SEARCH])
            )
        else:
            right = score_span(variant, seed, game, engine)[0] == variant.reference_score(cards, seed, index)
        require(right, engine, f"plays game {index} of seed {seed} wrongly under {rules}")


def require(holds: object, engine: str, otherwise: str) -> None:
    if not holds:
        raise CheckError(f"the {engine} engine fails its known answers on this machine: it {otherwise}.")
