"""From decks in a Python array or list to rows of card codes, or to a message that says which row is wrong."""

import re
from collections.abc import Iterable, Sequence, Sized
from itertools import islice
from numbers import Integral, Number
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from oial_dist.base.errors import InputError
from oial_dist.cards import MAX_CARDS
from oial_dist.games import Codes, Variant
from oial_dist.readers.cards import NAMES, read_cards, spell
from oial_dist.readers.decks import read_deals

Decks: TypeAlias = ArrayLike | Sequence[Any]  # One deck or many, of card codes or names.

MOST_CARDS = 10**9  # In one array, where each takes a byte.

_ROWS_AT_ONCE = 1 << 13
_NUMBERING = "a card's number is 16 × suit + rank, both counted from 0"


def require_room(name: str, games: int, variant: Variant) -> None:
    if games > (most := MOST_CARDS // (variant.decks * variant.deck.size)):
        raise InputError(f"{name}: an array holds at most {most:,} of these games, not {games:,}. Take them in parts.")


def written(cards: object) -> str:
    """Cards that are names or codes, as text."""
    if isinstance(cards, str) or not isinstance(cards, Iterable):
        return str(cards)
    listed = list(cards)
    if all(isinstance(card, Integral) and card in NAMES for card in listed):
        return spell(bytes(listed))
    return " ".join(map(str, listed))


def read_array(decks: Decks, variant: Variant) -> Codes:
    """A row for each game. One deck alone is one row."""
    rows = _rows(decks)
    require_room("decks", len(rows), variant)
    wanted = np.sort([card.code for card in variant.deck.cards])
    codes = np.empty((len(rows), variant.decks * len(wanted)), np.uint8)
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        some, part = rows[start : start + _ROWS_AT_ONCE], codes[start : start + _ROWS_AT_ONCE]
        doubtful: Iterable[int] = range(len(part))
        if (numbers := _numbers(some)).shape == part.shape:
            part[:] = numbers
            # NumPy sorts 16 bits with vector instructions, and 8 bits without.
            held = np.sort(part.astype(np.uint16).reshape(len(part), variant.decks, -1))
            doubtful = np.flatnonzero((held != wanted).any(axis=(1, 2)) | (part != numbers).any(axis=1)).tolist()
        for row in doubtful:
            part[row] = list(_read_row(some[row], f"decks, row {start + row}", variant))
    return codes


def _rows(decks: Decks) -> Sequence[Any] | NDArray[Any]:
    rows = np.atleast_1d(np.asarray(decks)) if hasattr(decks, "__array__") else decks
    if isinstance(rows, str):
        return [rows]
    if not isinstance(rows, Sequence | np.ndarray):
        raise InputError(f"decks: give an array or a list, with a row for each game, not this {type(decks).__name__}.")
    is_card = len(rows) and isinstance(rows[0], Number | str) and len(read_cards(str(rows[0])).cards) < 2
    return [rows] if is_card else rows


def _numbers(rows: Sequence[Any] | NDArray[Any]) -> NDArray[Any]:
    """The rows as a table of integers, or an empty array if they are none."""
    is_table = isinstance(rows, np.ndarray) or all(isinstance(row, Sized) and len(row) <= 2 * MAX_CARDS for row in rows)
    try:
        numbers = np.asarray(rows if is_table else [])
    except ValueError:  # The rows differ in length.
        return np.empty(0)
    return numbers if numbers.dtype.kind in "iu" else np.empty(0)


def _read_row(row: object, name: str, variant: Variant) -> bytes:
    size = variant.decks * variant.deck.size
    if not isinstance(row, str):
        row = list(islice(row, 2 * MAX_CARDS + 1)) if isinstance(row, Iterable) else [row]
        for card in row:
            if not isinstance(card, str) and not (isinstance(card, Integral) and card in NAMES):
                shown = card if isinstance(card, Number) else f"this {type(card).__name__}"
                raise InputError(f"{name}: {shown} is not a card. Give its name or an integer: {_NUMBERING}.")
    halves = [row[: size // 2], row[size // 2 :]] if variant.decks == 2 and isinstance(row, list) else [row]
    try:
        cards = b"".join(read_deals(["\n".join(map(written, halves))], name, variant))
    except InputError as error:
        raise InputError(re.sub(r", lines? [0-9]+( to [0-9]+)?:", ":", str(error), count=1)) from None
    if len(cards) != size:
        raise InputError(f"{name}: it holds more than the {size} cards of one game.")
    return cards
