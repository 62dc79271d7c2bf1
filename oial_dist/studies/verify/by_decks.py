"""A shuffle against a fair one, going by its decks, and the slip that it likely makes."""

import numpy as np
from msgspec.structs import replace

from oial_dist.stats.fit import FAIL_LEVEL
from oial_dist.stats.shuffles import Decks, ShuffleTests, examine, steps
from oial_dist.stats.slips import Slip, explain
from oial_dist.stats.tails import as_p_value
from oial_dist.studies.verify.numbers import DeckTest, OfDecks

ENOUGH_DECKS = 10_000  # From here on, the usual slips are caught reliably.
_SLIPS: dict[Slip | None, str] = {
    "off_by_one": "a Fisher–Yates shuffle that is off by one. Every place must take its turn, and must be able to "
    "keep its card",
    "swap_with_any": "swapping each card with any card of the deck. Draw only from the places that the loop has not "
    "yet passed, the present one included",
    "too_few_swaps": "too few swaps: cards stay where they began. Use a whole Fisher–Yates shuffle",
    "too_few_riffles": "too few riffles or cuts: cards keep traces of their order. Use a Fisher–Yates shuffle",
    "random_comparator": "sorting with a random comparator, since cards favour some places in a pattern that the "
    "other usual slips do not make. Use a Fisher–Yates shuffle",
    "too_few_seeds": "too few seeds: whole shuffles repeat. Seed the generator once, and use one with a large state",
    None: "none of the usual ones",
}


def check_decks(codes: Decks, seed: int) -> OfDecks:
    """`codes` has a row of card codes for each deck. The seed serves only to tell the copies of a card apart."""
    decks = np.searchsorted(np.unique(codes[0]), np.arange(256)).astype(np.uint8)[codes]
    views = {False: examine(decks)}
    if len(decks) > 1:
        views[True] = examine(steps(decks, seed))
    family = sum(len(view.p_values) for view in views.values())
    tests = [
        DeckTest(test, chained, as_p_value(family * p))
        for chained, view in views.items()
        for test, p in view.p_values.items()
    ]
    p_value = min(test.p_value for test in tests)
    found = OfDecks(len(decks), len(views[False].distinct), tests, games=len(decks), p_value=p_value, verdict="fail")
    if p_value >= FAIL_LEVEL:
        return replace(found, verdict="pass" if len(decks) >= ENOUGH_DECKS else "inconclusive")
    level = FAIL_LEVEL / family
    failing = {chained: view for chained, view in views.items() if min(view.p_values.values()) < level}
    for chained, view in failing.items():
        # Repeats upset every other test. If the decks are fair but for them, the shuffle itself is sound.
        if view.p_values["repeats"] < level <= min(examine(view.distinct).p_values.values()):
            return _diagnosed(found, "too_few_seeds", chained)
    chained = max(failing, key=lambda one: _bias(failing[one]))
    return _diagnosed(found, _likely_slip(failing[chained], level), chained)


def _diagnosed(found: OfDecks, slip: Slip | None, chained: bool) -> OfDecks:
    start = " Each shuffle seems to start from the deck before." if chained else ""
    return replace(found, slip=slip, from_previous=chained, diagnosis=f"The likely slip is {_SLIPS[slip]}.{start}")


def _bias(view: ShuffleTests) -> float:
    """How far the two sums lie above the number of their cells, which is about what chance gives."""
    size, kinds = view.places.shape
    return float(view.place_squares + view.neighbour_squares - (size + kinds) * (kinds - 1))


def _likely_slip(view: ShuffleTests, level: float) -> Slip | None:
    if min(view.p_values["card in a place"], view.p_values["all places"]) >= level:
        keeps_runs = min(view.p_values["neighbours"], view.p_values["order of two cards"]) < level
        return "too_few_riffles" if keeps_runs else None
    # Every sorting algorithm leaves a pattern of its own, so a comparator is what remains.
    return explain(view.places) or (
        "too_few_riffles" if view.neighbour_squares > 10 * view.place_squares else "random_comparator"
    )
