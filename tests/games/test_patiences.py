"""The presets that are functions, against deals made by hand, formulas, and the rules written out a second time."""

import runpy
from collections import Counter, deque
from fractions import Fraction
from functools import cache
from itertools import cycle, permutations, product

import pytest
from scipy.stats import binomtest

from oial_dist import InputError, config
from oial_dist.games.playing import score_span
from oial_dist.series import Sampled, Span, play
from oial_dist.stats.fit import fit_law
from tests.support.shared import ROOT
from tests.support.variants import cards

FINDINGS = runpy.run_path(ROOT / "docs/findings/exact_laws.py")
LAWS = {"clock": FINDINGS["clock_law"], "frustration": FINDINGS["frustration_law"]}
ACCORDIONS = ("plain_accordion", "classic")


@cache
def rules(words):
    preset, *fields = words.split()
    return config.load([f"rules={preset}", *(f"rules.{field}" for field in fields)]).variant


def shares(counts):
    return {score: Fraction(count, sum(counts.values())) for score, count in counts.items() if count}


def alike(one, other):
    return one.rank == other.rank or one.suit == other.suit


# The rules once more, as a person plays them, with no thought for speed.


def one_handed(deal, look_again):
    hand = []  # The newest card first.
    for card in deal:
        hand = [card, *hand]
        for _ in range(len(hand) if look_again else 1):
            if len(hand) > 3 and alike(hand[0], hand[3]):
                hand = hand[4:] if hand[0].rank == hand[3].rank else [hand[0], *hand[3:]]
    return len(hand)


def royal_marriage(deal):
    queen, king = cards("QH KH")
    between = list(deal)
    between.remove(queen)
    between.remove(king)
    row = [queen]
    for card in [*between, king]:
        while gaps := [gap for gap in (1, 2) if gap < len(row) and alike(row[-1 - gap], card)]:
            row = row[: -gaps[0]]
        row.append(card)
    return len(row)


def clock(deal):
    piles, called = [list(deal[first::13]) for first in range(13)], 12
    while piles[called]:
        called = piles[called].pop().rank
    return sum(map(len, piles))


def frustration(deal):
    return sum(card.rank == called for card, called in zip(deal, cycle(range(13))))


def hit_or_miss(deal, dry_passes):
    hand, calls = deque(deal), cycle(range(13))
    sizes = [len(hand)]
    while hand and sizes.count(len(hand)) <= dry_passes:
        for _ in range(len(hand)):
            if (card := hand.popleft()).rank != next(calls):
                hand.append(card)
        sizes.append(len(hand))
    return len(hand)


def perpetual_motion(deal, rightmost_first, uncovered_move):
    stock, seen = tuple(deal), set()
    while stock and stock not in seen:
        seen.add(stock)
        piles = [[], [], [], []]
        for first in range(0, len(stock), 4):
            ranks = [card.rank for card in stock[first : first + 4]]
            if ranks.count(ranks[0]) < 4:
                for card in stock[first : first + 4]:
                    piles[ranks.index(card.rank)].append(card)
            while uncovered_move and (pair := pair_of(piles)):
                pair[0].append(pair[1].pop())
        stock = tuple(card for pile in piles[:: -1 if rightmost_first else 1] for card in pile)
    return len(stock)


def pair_of(piles):
    """The rightmost pile that can move, after its target. The preset begins at the left, which must not matter."""
    for right in (3, 2, 1):
        for left in piles[:right]:
            if left and piles[right] and left[-1].rank == piles[right][-1].rank:
                return left, piles[right]
    return None


def plain_accordion(deal, left_moves, both_leave, between_leave):
    row = []
    for card in deal:
        row.append(card)
        while pairs := [
            (right - back, right)
            for right, back in product(range(len(row)), (1, 3))
            if back <= right and alike(row[right], row[right - back])
        ]:
            left, right = pairs[0]
            middle = [] if between_leave else row[left + 1 : right]
            kept = middle if both_leave else [*middle, row[left]] if left_moves else [row[right], *middle]
            row = row[:left] + kept + row[right + 1 :]
    return len(row)


def switches(*names):
    settings = product(("false", "true"), repeat=len(names))
    return [" ".join(map("{}={}".format, names, values)) for values in settings]


TWINS = [
    *((one_handed, f"look_again={again}", 200) for again in ("true", "false")),
    *((twin, f"deck.packs={packs}", 100) for twin in (royal_marriage, clock, frustration) for packs in (1, 2)),
    *((hit_or_miss, f"dry_passes={passes}", 30) for passes in (1, 2, 3, 20)),
    *((perpetual_motion, f"deck.ranks=5 {on}", 20) for on in switches("rightmost_first", "uncovered_move")),
    (perpetual_motion, "", 3),
    (perpetual_motion, "deck.ranks=3 deck.suits=3 deck.packs=2", 20),
    *((plain_accordion, on, 30) for on in switches("left_moves", "both_leave", "between_leave")),
]
WRITTEN_TWICE = [f"{twin.__name__} {fields}" for twin, fields, _ in TWINS]


@pytest.mark.parametrize(("twin", "fields", "games"), TWINS, ids=WRITTEN_TWICE)
def test_a_preset_scores_as_its_rules_written_a_second_time(twin, fields, games):
    variant = rules(f"{twin.__name__} {fields}")
    for index in range(games):
        deal = variant.deal(1, index)
        assert variant.score(deal) == twin(deal, **dict(variant.arguments)), index


@pytest.mark.parametrize(
    ("words", "deal", "score"),
    [
        ("one_handed", "AC 2D 3H AS", 0),
        ("one_handed", "AC 2D 3H 4C", 2),
        ("one_handed", "AC 2D 3H 4S", 4),
        ("one_handed", "5H 6S AC 2D 3D 5C", 0),  # The diamonds go, which brings the fives four apart.
        ("one_handed look_again=false", "5H 6S AC 2D 3D 5C", 4),
        ("royal_marriage", "KH 2C QH 3D", 2),
        ("royal_marriage", "KH 2C QH 3D 4S", 5),
        ("royal_marriage", "QH KH 2C 3D 2S", 2),
        ("clock", "AC 2C AD 2D", 2),  # The twos lie on their own pile, so no ace is turned.
        ("clock", "2C AC 2D AD", 0),
        ("frustration", "AC 2C 3C AD 2D 3D", 6),
        ("frustration", "2C 3C AC 2D 3D AD", 0),
        ("frustration", "AC JK 3C", 2),
        ("hit_or_miss", "AC 2C 3C", 0),
        ("hit_or_miss", "2C 3C AC", 3),
        ("hit_or_miss dry_passes=1", "2C AC 2D 3C", 4),
        ("hit_or_miss", "2C AC 2D 3C", 3),  # The second pass begins with the call of two.
        ("perpetual_motion", "AC AD AH AS 2C 2D 2H 2S", 0),
        ("perpetual_motion", "AC 2C AD 2D AH 2H AS 2S", 0),
        ("perpetual_motion", "AC AD AH AS 2C 3C 4C 5C", 4),
        ("plain_accordion", "KS 5D 7C AS", 3),
        ("plain_accordion", "KS 5D 7C AS KD", 4),
        ("plain_accordion left_moves=true", "KS 5D 7C AS KD", 3),
        ("plain_accordion both_leave=true", "KS 5D 7C AS", 2),
        ("plain_accordion between_leave=true", "KS 5D 7C AS", 1),
    ],
)
def test_deals_made_by_hand(words, deal, score):
    assert rules(words).score(cards(deal)) == score


@pytest.mark.parametrize("name", LAWS)
@pytest.mark.parametrize(("ranks", "suits", "packs"), [(1, 3, 1), (5, 1, 1), (3, 2, 1), (2, 3, 1), (2, 2, 2)])
def test_every_deal_of_a_small_deck_gives_the_law(name, ranks, suits, packs):
    variant = rules(f"{name} deck.ranks={ranks} deck.suits={suits} deck.packs={packs}")
    counted = Counter(map(variant.score, set(permutations(variant.deck.cards))))
    assert shares(counted) == shares(LAWS[name](ranks, suits * packs))
    assert name != "clock" or shares(counted)[0] == Fraction(1, ranks)


def test_the_laws_give_the_published_odds():
    assert shares(LAWS["clock"](13, 4))[0] == Fraction(1, 13)
    assert float(shares(LAWS["frustration"](13, 4))[0]) == pytest.approx(0.0162327274671946, abs=1e-16)


@pytest.mark.parametrize("deck", ["", "deck.jokers=2", "deck.ranks=5 deck.packs=2"])
def test_the_plain_accordion_is_classic(deck):
    plain, classic = (
        play([Sampled(rules(f"{name} {deck}"), 0)], Span(300, 400), "reference")[0] for name in ACCORDIONS
    )
    assert (plain.histogram, plain.checksum) == (classic.histogram, classic.checksum)


@pytest.mark.parametrize("name", ["one_handed", "royal_marriage", "clock", "hit_or_miss", "perpetual_motion"])
def test_short_decks_are_played_and_jokers_are_refused(name):
    for deck in ("deck.ranks=2 deck.suits=1", "deck.ranks=7 deck.suits=3", "deck.ranks=3 deck.packs=4"):
        variant = rules(f"{name} {deck}")
        assert variant.score(variant.deal(0, 0)) <= variant.deck.size
    variant = rules(f"{name} deck.jokers=1")
    with pytest.raises(InputError, match=rf"{name}\.py, line \d+: .*this game has no jokers"):
        variant.score(variant.deal(0, 0))


def test_a_game_cannot_end_before_its_first_pass():
    with pytest.raises(InputError, match="dry_passes must be at least 1"):
        rules("hit_or_miss dry_passes=0").score(cards("AC"))


@pytest.mark.extended
@pytest.mark.parametrize("words", WRITTEN_TWICE)
def test_a_preset_is_compiled_and_scores_as_python_does(words):
    variant, games = rules(words), Span(0, 10 if words.startswith("perpetual") else 100)
    assert variant.kernels.warning("scalar") is None
    assert score_span(variant, 2, games, "scalar").tolist() == score_span(variant, 2, games, "reference").tolist()


def sample(words, games):
    return play([Sampled(rules(words), 3)], Span(0, games), "auto")[0]


@pytest.mark.extended
def test_the_compiled_plain_accordion_has_the_checksum_of_classic():
    assert len({sample(name, 100_000).checksum for name in ACCORDIONS}) == 1


@pytest.mark.extended
@pytest.mark.parametrize("name", LAWS)
def test_a_full_pack_fits_the_law(name):
    assert fit_law(sample(name, 500_000).histogram, LAWS[name](13, 4)).verdict == "pass"


@pytest.mark.extended
@pytest.mark.parametrize(
    ("words", "games", "published"),
    [
        ("one_handed", 300_000, 0.0071),
        ("perpetual_motion", 5000, 0.086692),
        ("perpetual_motion rightmost_first=true uncovered_move=false", 3000, 0.548033),
    ],
)
def test_published_odds_are_within_sampling_error(words, games, published):
    assert binomtest(sample(words, games).histogram[0], games, published).pvalue > 0.001
