"""The ways in which people and programs write cards. Cards come out as bytes, one `Card.code` each."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from oial_dist.base.errors import InputError
from oial_dist.base.safe_text import printable
from oial_dist.cards import JOKER, Card, Deck
from oial_dist.readers.text import as_seen

_RANK_NAMES = (
    "a 1 14 ace one, 2 two deuce, 3 three, 4 four, 5 five, 6 six, 7 seven, 8 eight, 9 nine, t 10 ten, "
    "j 11 jack knave, q 12 queen, k 13 king"
)
_SUIT_NAMES = ("c ♣ ♧ club clubs", "d ♦ ♢ diamond diamonds", "h ♥ ♡ ❤ heart hearts", "s ♠ ♤ spade spades")
_RANKS = {name: rank for rank, names in enumerate(_RANK_NAMES.split(",")) for name in names.split()}
_RANKS |= {name.zfill(2): rank for name, rank in _RANKS.items() if name.isdigit()}
_SUITS = {name: suit for suit, names in enumerate(_SUIT_NAMES) for name in names.split()}
_CARDS = {
    word: Card(rank, suit).code
    for rank_name, rank in _RANKS.items()
    for suit_name, suit in _SUITS.items()
    for word in (rank_name + suit_name, suit_name + rank_name, f"{rank_name}of{suit_name}")
}
# Some programs write a ten as 0. Unicode has the suits from spades down, and a knight between the jack and the queen.
_CARDS |= {f"0{letter}": _CARDS[f"10{letter}"] for letter in "cdhs"}
_CARDS |= {chr(0x1F0D1 - 16 * card.suit + card.rank + (card.rank > 10)): card.code for card in Deck().cards}
_JOKERS = ("jk", "joker", "\U0001f0bf", "\U0001f0cf", "\U0001f0df")
_CARDS |= dict.fromkeys(_JOKERS, JOKER.code)
NAMES = {card.code: str(card) for card in Deck(jokers=1).cards}
_KIND_OF_JOKER = re.compile(r"(?:red|black|big|little)[ _-]?(?=joker)", re.IGNORECASE)
_FILLERS = frozenset(("of", "the", "card", "rank", "suit"))
_WORD = re.compile(r"[\U0001f0a0-\U0001f0ff]|(?:[^\W_]|[♣♧♦♢♥♡❤♠♤?\ufffd])+")
_BRACKETED = re.compile(r"""[(\[]["' ]*([^\s,"'()[\]]+)["', ]+([^\s,"'()[\]]+)["' ]*[)\]]""")
_RANK, _SUIT = "(?:10|[2-9atjqk])", "[cdhs♣♧♦♢♥♡❤♠♤]"
_UNSPACED = (re.compile(f"jk|{_RANK}{_SUIT}"), re.compile(f"jk|{_SUIT}{_RANK}"))

RANK_FIELDS = ("rank", "face", "value", "number", "card")
CARD_FIELDS = ("cards", "card", "code", "deck", "deal", "hand")


class CardRun(NamedTuple):
    """Cards that stand together in a file."""

    line: int
    cards: bytes
    title_above: InputError | None = None  # Why the line before was no cards, in case it was meant to be.


class CardsRead(NamedTuple):
    cards: bytes
    strays: tuple[tuple[int, str], ...] = ()  # The words that are no cards, each after so many cards.

    @property
    def fault(self) -> str:
        """Why the strays are not cards."""
        words = [word for _, word in self.strays]
        if not self.cards and all(word.isdigit() for word in words):
            fault = "bare numbers do not say which card is which, since programs number the cards in different orders"
            return f"{printable(words[0], 30)} has no suit, and {fault}. Write them as in AS TD 7H"
        word = next((word for word in words if word.lower() not in _SUITS and not word.isdigit()), words[0])
        if word.strip("?\ufffd").lower() in _RANKS and word.lower() not in _RANKS:
            return f"{word} has lost its suit symbol. Save the file as UTF-8"
        return f"{printable(word, 30)} is not a card. Write cards as in TD, 10♦ or Ten of Diamonds"


def spell(cards: bytes) -> str:
    """The way that we write cards: `TD AS 7H`."""
    return " ".join([NAMES[code] for code in cards])


def read_cards(text: str) -> CardsRead:
    """The cards in a piece of text, and the words that are none."""
    try:
        return CardsRead(bytes([_CARDS[word] for word in text.lower().split()]))
    except KeyError:
        # Halves in brackets belong together, so that `1. (S, K)` is a king and no ace.
        text = _BRACKETED.sub(lambda at: f" {at[1]}{at[2]} " if _are_halves(at[1], at[2]) else at[0], as_seen(text))
    words = [word for word in _WORD.findall(_KIND_OF_JOKER.sub("", text)) if word.lower() not in _FILLERS]
    cards, strays = bytearray(), []
    for word, following in (pairs := pairwise([*words, ""])):
        if found := _within_word(word.lower()):
            cards += found
        elif _are_halves(word, following):
            cards.append(_CARDS[(word + following).lower()])
            next(pairs)
        else:
            strays.append((len(cards), word))
    return CardsRead(bytes(cards), tuple(strays))


def _within_word(word: str) -> bytes:
    splits = [[word]] if word in _CARDS else [pattern.findall(word) for pattern in _UNSPACED]
    return next((bytes(_CARDS[name] for name in names) for names in splits if "".join(names) == word), b"")


def _are_halves(one: str, other: str) -> bool:
    return any(rank.lower() in _RANKS and suit.lower() in _SUITS for rank, suit in ((one, other), (other, one)))


def field_name(text: str) -> str:
    """`Card Rank` and `card_rank` are both `rank`."""
    return re.sub(r"^card(?=rank|suit|face|value)|(?<=rank|suit|card)name$", "", re.sub(r"[\W_]", "", text.lower()))


def read_record(fields: Mapping[str, str]) -> CardsRead | None:
    """The cards in a row with named columns, or in an object. None when no field is about cards."""
    if any(fields.get(name, "").strip().lower() in _JOKERS for name in (*RANK_FIELDS, "suit")):
        return CardsRead(bytes([JOKER.code]))  # Whatever stands for its other half.
    halves = [f"{fields[name]} {fields['suit']}" for name in RANK_FIELDS if name in fields and "suit" in fields]
    wholes = [fields[name] for name in CARD_FIELDS if name in fields]
    readings = [read_cards(re.sub(r"(?<=[0-9])[.,]0+\b", "", text)) for text in halves + wholes]
    clean = (reading for reading in readings if reading.cards and not reading.strays)
    return next(clean, max(readings, key=lambda reading: len(reading.cards), default=None))
