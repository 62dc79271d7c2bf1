"""Randomly drawn rules, for property-based tests."""

from hypothesis import strategies as st

from oial_dist.cards import Card
from oial_dist.games import parse_variant
from oial_dist.games.accordion.match import MATCHES
from oial_dist.games.accordion.rules import CASCADES, MOVES, PREFERENCES

CHOICES = {"moves": MOVES, "cascade": CASCADES, "prefer": PREFERENCES}

seeds = st.integers(0, 2**64 - 1)
first_indices = st.one_of(st.integers(0, 2000), st.integers(2**33 - 300, 2**33), st.integers(0, 2**63 - 1000))
reaches = st.sets(st.integers(1, 8), min_size=1).map(sorted)


def decks(most_ranks=13, most_packs=4, most_jokers=4):
    counts = {"ranks": st.integers(1, most_ranks), "suits": st.integers(1, 4), "packs": st.integers(1, most_packs)}
    return st.fixed_dictionaries(counts, optional={"jokers": st.integers(0, most_jokers)})


def _variants(**fields):
    return st.fixed_dictionaries(fields).map(parse_variant)


@st.composite
def _accordions(draw, **fields):
    reach, test = draw(reaches), st.sampled_from(MATCHES)
    match = test | st.fixed_dictionaries(dict.fromkeys(reach, test))
    return draw(_variants(reach=st.just(reach), match=match, **fields))


def _any(*names):
    return {name: st.sampled_from(CHOICES[name]) for name in names}


fixed = _accordions(deck=decks(), **_any("moves", "cascade", "prefer"))
partly_dealt = st.builds(
    lambda rules, cards: parse_variant(rules.to_dict() | {"dealt": min(cards, rules.deck.size)}),
    fixed,
    st.integers(1, 70),
)
original = _variants(game=st.just("original"), deck=decks(), reach=reaches, prefer=st.sampled_from(["near", "far"]))
matching = _variants(game=st.sampled_from(["until_miss", "all_pairs"]), deck=decks(most_packs=1, most_jokers=0))
searching = _accordions(
    deck=decks(most_ranks=5, most_packs=1),
    player=st.sampled_from(["greedy", "hindsight"]),
    moves=st.sampled_from(["pile", "under"]),
)


def cards(names):
    return tuple(map(Card.named, names.split()))
