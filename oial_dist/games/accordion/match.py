"""The field `match`: what two top cards must share, at every distance or at each.

Its value is text, as users type it: `rank_or_suit`, or `{1:colour,3:rank}`.
"""

from collections.abc import Mapping
from functools import cache

from oial_dist.base.errors import InputError
from oial_dist.cards import JOKER, Card, Deck
from oial_dist.games.fields import Field, choice, spelt

MATCHES = ("rank_or_suit", "suit", "rank", "colour", "rank_or_colour")

_TEST = choice(MATCHES, "what two top cards must share")
_OTHERS = "others"  # In a mapping, the distances that it does not name.


def _entries(match: str) -> list[tuple[str, str]]:
    if ":" not in match:
        return [(_OTHERS, match)]
    entries = (entry.partition(":") for entry in match.strip().removeprefix("{").removesuffix("}").split(","))
    return [(distance.strip(), test) for distance, _, test in entries]


def _parse(given: object) -> str:
    entries = _entries(spelt(given).lower().replace("color", "colour"))
    if not all(distance.isdecimal() or distance == _OTHERS for distance, _ in entries):
        raise ValueError("give a test for each distance, as in {1:rank_or_colour,3:rank_or_suit}")
    tests = {distance: _TEST.parse(test) for distance, test in entries}
    return spelt(tests[_OTHERS] if list(tests) == [_OTHERS] else tests)


MATCH = Field(_TEST.default, f"{_TEST.about} (or by distance, as in {{1:colour,3:suit}})", _parse, _TEST.options)


@cache
def tests_of(match: str, reach: tuple[int, ...]) -> Mapping[int, str]:
    """The test at each distance, nearest first."""
    given, problem = dict(_entries(match)), f"rules.match={match}: rules.reach={spelt(reach)}"
    if strays := [distance for distance in given if distance not in (_OTHERS, *map(str, reach))]:
        raise InputError(f"{problem} has no distance {strays[0]}. Change one of the two.")
    if untested := [distance for distance in reach if not given.keys() & {str(distance), _OTHERS}]:
        raise InputError(f"{problem} needs a test for distance {untested[0]} too.")
    return {distance: given.get(str(distance)) or given[_OTHERS] for distance in reach}


def as_match(tests: Mapping[int, str]) -> str:
    """The one value that stands for these tests."""
    first, *others = set(tests.values())
    return spelt(tests) if others else first


def traits(test: str) -> list[str]:
    """Those of rank, suit and colour of which two cards must share one."""
    return test.split("_or_")


def _passes(test: str, one: Card, other: Card) -> bool:
    shares = {"rank": one.rank == other.rank, "suit": one.suit == other.suit, "colour": one.is_red == other.is_red}
    return JOKER in (one, other) or any(shares[trait] for trait in traits(test))


@cache
def _partners(test: str) -> Mapping[Card, frozenset[Card]]:
    cards = Deck(jokers=1).cards
    return {one: frozenset(other for other in cards if _passes(test, one, other)) for one in cards}


@cache
def partners_by_distance(match: str, reach: tuple[int, ...]) -> list[tuple[int, Mapping[Card, frozenset[Card]]]]:
    """Each distance, nearest first, with the cards that each card matches there."""
    return [(distance, _partners(test)) for distance, test in tests_of(match, reach).items()]
