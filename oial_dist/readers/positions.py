"""A game in progress, as a person describes it: the row and the cards left, or the cards dealt so far."""

from collections import Counter
from typing import NamedTuple

from oial_dist.base.errors import InputError, join
from oial_dist.cards import Card, Deck
from oial_dist.readers.card_json import STARTS_LIKE_JSON, runs_in_json
from oial_dist.readers.cards import read_cards
from oial_dist.readers.decks import surplus


class Position(NamedTuple):
    row: list[Card] | None  # The top cards from the left, if they were given.
    left: list[Card]
    dealt: list[Card]  # Empty unless they were given.


def read_position(deck: Deck, row: str | None, left: str | None, dealt: str | None) -> Position:
    if (left is None) == (dealt is None) or (row is None and dealt is None):
        raise InputError("give the row and the cards left, or the cards dealt so far, or the row and the cards dealt.")
    tops, known = _read("row", row or "", deck), _read("left" if dealt is None else "dealt", left or dealt or "", deck)
    whole = Counter(deck.cards)
    if dealt is not None:
        if strays := Counter(tops) - Counter(known):
            raise InputError(f"{_named(strays)} in the row but not among the cards dealt.")
        if known and row is not None and not tops:
            raise InputError("row: there are no cards in it, though some were dealt.")
        return Position(None if row is None else tops, list((whole - Counter(known)).elements()), known)
    if twice := Counter(tops + known) - whole:
        copies = ", more often than the deck allows" if any(whole[card] > 1 for card in twice) else ""
        raise InputError(f"{_named(twice)} both in the row and left{copies}.")
    if not tops and not known:
        raise InputError("there are no cards in the row, and none are left.")
    return Position(tops, known, [])


def _read(name: str, text: str, deck: Deck) -> list[Card]:
    """Unlike a file, it has no titles or labels to pass over: a stray word is a card that would go missing."""
    if STARTS_LIKE_JSON.match(text) and "{" in text:
        codes = b"".join(run.cards for run in runs_in_json(iter([text]), name))
    else:
        codes, strays = reading = read_cards(text)
        if strays:
            raise InputError(f"{name}: {reading.fault}.")
    if faults := surplus(Counter(codes), deck):
        raise InputError(f"{name}: {join(faults, len(faults))}.")
    return list(map(Card.from_code, codes))


def _named(cards: Counter[Card]) -> str:
    return f"{join(list(map(str, cards)))} {'is' if len(cards) == 1 else 'are'}"
