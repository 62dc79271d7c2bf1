"""Cards in JSON and JSON Lines. The text is walked token by token, so one line may hold any number of decks."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain

from oial_dist.base.errors import InputError, line_error
from oial_dist.readers.cards import CARD_FIELDS, RANK_FIELDS, CardRun, field_name, read_cards, read_record
from oial_dist.readers.text import MAX_LINE

STARTS_LIKE_JSON = re.compile(r"""(?:\s|(?:#|//|```)[^\n]*\n)*+(?:\{|\[\s*+[\[{"])""")

_MAX_DEPTH = 50
_TOKEN = re.compile(
    r"""[^\S\n]*+(?:(?P<mark>[\[\]{}:,\n])|(?P<text>"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')|(?:\#|//|```)[^\n]*+"""
    r"""|(?P<bare>[^\s\[\]{}:,"'][^\n\[\]{}:,"]*+))"""
)
_KEPT_FIELDS = frozenset((*RANK_FIELDS, *CARD_FIELDS, "suit"))
_PLAY_FIELDS = ("moves", "steps", "plays", "piles")  # These name cards too, but not as they were dealt.


def _tokens(text: Iterable[str], name: str) -> Iterator[tuple[int, str, str]]:
    """Each token's line, its punctuation mark and its value. Only one of the two is not empty."""
    line, rest = 1, ""
    for block in chain(text, ["\n"]):
        rest += block
        place = 0
        # A value that touches the end of the block may go on in the next one.
        while (token := _TOKEN.match(rest, place)) and (token["mark"] or token.end() < len(rest)):
            place = token.end()
            if token["mark"] == "\n":
                line += 1
            elif token.lastgroup:
                yield line, token["mark"] or "", _unquoted(token["text"]) if token["text"] else token["bare"] or ""
        rest = rest[place:]
        if "\n" in rest or len(rest) > MAX_LINE:
            raise line_error(name, line, f"a quoted text does not end on its line, or within {MAX_LINE:,} characters")


def _unquoted(text: str) -> str:
    if "\\" in text:
        with suppress(ValueError):
            return str(json.loads(text))
    return text[1:-1]


@dataclass
class _List:
    """A list either holds nothing but cards, or stands under a key such as `tags` and holds none."""

    must_hold_cards: bool
    waiting: list[tuple[int, str]] = field(default_factory=list)
    has_cards: bool = False
    fault: InputError | None = None

    def take(self, name: str, closing: bool = False) -> Iterator[CardRun]:
        if closing and len(self.waiting) == 2:  # Perhaps ["8", "Spades"].
            self.waiting = [(self.waiting[0][0], " ".join(value for _, value in self.waiting))]
        for line, value in self.waiting:
            reading = read_cards(value)
            self.has_cards |= bool(reading.cards)
            if reading.strays:
                self.fault = self.fault or line_error(name, line, reading.fault)
            if self.fault and (self.has_cards or self.must_hold_cards):
                raise self.fault
            yield CardRun(line, reading.cards)
        self.waiting.clear()


@dataclass
class _Object:
    key: str | None = None  # Of the value that comes next.
    last_text: str = ""
    fields: dict[str, str] = field(default_factory=dict)

    def fill(self, mark: str, value: str, name: str, line: int) -> Iterator[CardRun]:
        if mark:
            self.key = field_name(self.last_text) if mark == ":" else None
        elif self.key in _KEPT_FIELDS:
            self.fields[self.key] = value.strip()
        elif self.key is None:
            self.last_text = value
        elif len((reading := read_cards(value)).cards) > max(3, len(reading.strays)):  # As in {"monday": "8S TH …"}.
            if reading.strays:
                raise line_error(name, line, reading.fault)
            yield CardRun(line, reading.cards)

    def close(self, name: str, line: int) -> Iterator[CardRun]:
        if (reading := read_record(self.fields)) and not reading.strays:
            yield CardRun(line, reading.cards)
        elif reading and (reading.cards or self.fields.keys() & {"suit", "card"}):  # Else a label: {"deck": 2, …}.
            raise line_error(name, line, reading.fault)


def runs_in_json(text: Iterable[str], name: str) -> Iterator[CardRun]:
    nest: list[_List | _Object] = [_List(must_hold_cards=True)]
    line, depth_in_play = 1, 0
    for line, mark, value in _tokens(text, name):
        inner = nest[-1]
        if depth_in_play or (isinstance(inner, _Object) and inner.key in _PLAY_FIELDS and mark not in (",", "}")):
            depth_in_play += (mark in ("[", "{")) - (mark in ("]", "}"))
        elif mark in ("[", "{"):
            if len(nest) > _MAX_DEPTH:
                raise line_error(name, line, f"the JSON is nested more than {_MAX_DEPTH} deep")
            if isinstance(inner, _List):
                yield from inner.take(name)
            of_cards = inner.must_hold_cards if isinstance(inner, _List) else inner.key in (*CARD_FIELDS, "decks")
            nest.append(_List(of_cards) if mark == "[" else _Object())
        elif mark in ("]", "}"):
            if len(nest) == 1 or isinstance(inner, _List) != (mark == "]"):
                raise line_error(name, line, f"this {mark} closes nothing")
            nest.pop()
            yield from inner.take(name, closing=True) if isinstance(inner, _List) else inner.close(name, line)
        elif isinstance(inner, _Object):
            yield from inner.fill(mark, value, name, line)
        elif not mark:
            inner.waiting.append((line, value))
            if len(inner.waiting) > 2 or len(nest) == 1:
                yield from inner.take(name)
    if len(nest) > 1:
        raise line_error(name, line, "the JSON breaks off before its last bracket")
