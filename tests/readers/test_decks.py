import json
import random
import textwrap
from contextlib import suppress
from itertools import count, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oial_dist.base.errors import InputError
from oial_dist.cards import Deck
from oial_dist.games.accordion import Accordion
from oial_dist.games.matching import AllPairs
from oial_dist.readers.cards import spell
from oial_dist.readers.decks import read_deals

DECKS = [[str(card) for card in random.Random(seed).sample(Deck().cards, 52)] for seed in (1, 2)]
ONE, TWO = (" ".join(deck) for deck in DECKS)
RANK_WORDS = "Ace Two Three Four Five Six Seven Eight Nine Ten Jack Queen King"
RANK_NAMES = dict(zip("A23456789TJQK", RANK_WORDS.split(), strict=True))
SUIT_NAMES = {"C": "Clubs", "D": "Diamonds", "H": "Hearts", "S": "Spades"}
SYMBOLS = dict(zip("CDHS", "♣♦♥♠", strict=True))


def read(text, variant=Accordion(), partial=False):  # noqa: B008
    return [spell(deal) for deal in read_deals([text], "f", variant, partial)]


def rank(card):
    return card[0].replace("T", "10")


def words(card):
    return f"{RANK_NAMES[card[0]]} of {SUIT_NAMES[card[1]]}"


def glyph(card):
    return chr(0x1F0A0 + 16 * "SHDC".index(card[1]) + "-A23456789TJ-QK".index(card[0]))


def rows(write):
    return "".join(f"{write(game, place, card)}\n" for game in (0, 1) for place, card in enumerate(DECKS[game], 1))


def objects(write):
    return [[write(card) for card in deck] for deck in DECKS]


NOTATIONS = {
    "tens": lambda card: rank(card) + card[1],
    "zero for ten": lambda card: card.replace("T", "0"),
    "lower case": str.lower,
    "suit first": lambda card: card[1] + rank(card),
    "symbols": lambda card: rank(card) + SYMBOLS[card[1]],
    "emoji first": lambda card: f"{SYMBOLS[card[1]]}\ufe0f{rank(card)}",
    "spaced symbols": lambda card: f"{rank(card)} {SYMBOLS[card[1]]}",
    "coloured": lambda card: f"\x1b[31m{card}\x1b[0m",
    "words": words,
    "constants": lambda card: words(card).upper().replace(" ", "_"),
    "python objects": lambda card: f"Card('{SUIT_NAMES[card[1]]}', '{rank(card)}')",
    "glyphs": glyph,
}
LAYOUTS = {
    "wrapped with comments": "# as dealt\n"
    + textwrap.fill(ONE, 39)
    + "  // won\n\n"
    + textwrap.fill(TWO, 78)
    + "\n#\n",
    "wrapped regardless of decks": textwrap.fill(f"{ONE} {TWO}", 72),
    "one line": f"{ONE} {TWO}",
    "unspaced": f"{ONE}\n{TWO}".replace(" ", ""),
    "titles": f"My decks as of 2026-01-04\n\nSunday\n{ONE}\nMonday:\n{TWO}\nThe end\n",
    "labels": f"Deck 1: {ONE}\nGame #2: {TWO}\n",
    "count first": f"2\n{ONE}\n{TWO}\n",
    "markdown": f"```\n- {ONE}\n- {TWO}\n```",
    "numbered list": rows(lambda _game, place, card: f"{place}. {words(card)}"),
    "numbered suits first": rows(lambda _game, place, card: f"{place}) {SYMBOLS[card[1]]}{rank(card)}"),
    "face and suit": "Face;Suit\n" + rows(lambda _game, _place, card: f"{rank(card)};{SUIT_NAMES[card[1]]}"),
    "named columns": "game,position,Card Suit,colour,Card Rank\n"
    + rows(lambda game, place, card: f'{game},{place},{card[1]},"red, or not",{rank(card)}'),
    "card column": "id\tcard\n" + rows(lambda _game, place, card: f"{place}\t{card}"),
    "deck column": f"name,deck,score\nSunday,{ONE},4\nMonday,{TWO},12\n",
    "data frame": f",{','.join(map(str, range(52)))}\n0,{ONE.replace(' ', ',')}\n1,{TWO.replace(' ', ',')}\n",
    "column a card": f"who {' '.join(f'c{n}' for n in range(1, 53))}\nme {ONE}\nyou {TWO}".replace(" ", ","),
    "json": json.dumps(DECKS),
    "json indented": json.dumps({"tags": ["old"], "piles": [50, 2], "decks": DECKS}, indent=2),
    "json strings": json.dumps({"sunday": ONE, "monday": TWO, "note": "as dealt"}),
    "json escapes": json.dumps(objects(NOTATIONS["emoji first"])),
    "json pairs": json.dumps(objects(lambda card: [rank(card), SUIT_NAMES[card[1]]])),
    "json objects": json.dumps(objects(lambda card: {"suit": card[1], "id": 7, "value": rank(card), "code": card})),
    "json lines": "\n".join(json.dumps({"deck": game, "cards": deck}) for game, deck in enumerate(DECKS)),
    "python": repr(DECKS),
    "json with moves": json.dumps([{"moves": [{"card": deck[1]}, deck[:2]], "cards": deck} for deck in DECKS]),
    "json fenced": f"```json\n{json.dumps({'decks': DECKS})}\n```",
    "top first": f"Top to bottom\n{ONE}\n-- bottom --\n{TWO}\n",
    "numbered pairs": "\n".join(
        " ".join(f"{place}) ({card[1]}, {rank(card)})" for place, card in enumerate(deck, 1)) for deck in DECKS
    ),
}


@pytest.mark.parametrize("separator", [" ", ", ", "\n", ";"])
@pytest.mark.parametrize("notation", NOTATIONS)
def test_every_notation_gives_the_same_decks(notation, separator):
    assert read("\n".join(separator.join(map(NOTATIONS[notation], deck)) for deck in DECKS)) == [ONE, TWO]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_decks(layout):
    assert read(LAYOUTS[layout]) == [ONE, TWO]


@pytest.mark.parametrize("layout", ["json escapes", "json indented", "titles"])
def test_blocks_may_end_anywhere(layout):
    text = LAYOUTS[layout]
    pieces = [text[:20], *(text[start : start + 7] for start in range(20, len(text), 7))]
    assert [spell(deal) for deal in read_deals(pieces, "f", Accordion())] == [ONE, TWO]


@pytest.mark.parametrize(("opening", "deck"), [("", f"{ONE}\n"), ("[[", json.dumps(DECKS[0]) + ",")])
def test_endless_input_is_streamed(opening, deck):
    endless = (opening * (number == 0) + deck for number in count())
    assert len(list(islice(read_deals(endless, "f", Accordion()), 1000))) == 1000


FIRST, SECOND, LAST = DECKS[0][0], DECKS[0][1], DECKS[0][-1]
DOUBLED = [FIRST, FIRST, *DECKS[0][2:]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{TWO}\n{' '.join(DOUBLED)}", f"line 2: {FIRST} appears twice and {SECOND} is missing"),
        ("\n".join(DOUBLED + DECKS[1]), f"line 2: {FIRST} appears twice and {SECOND} is missing"),
        (json.dumps([DOUBLED], indent=1), f"line 4: {FIRST} appears twice and {SECOND} is missing"),
        (f"{ONE[:-3]}\n{TWO}", f"line 1: 51 cards instead of 52: {LAST} is missing"),
        (f"{ONE[:-3]}\n{LAST} {ONE[:-3]}", f"line 1: 51 cards instead of 52: {LAST} is missing"),
        ("\n".join(DECKS[0][:-1] + DECKS[1]), f"lines 1 to 51: 51 cards instead of 52: {LAST} is missing"),
        (f"{ONE} {FIRST}\n{TWO}", f"line 1: 53 cards instead of 52: {FIRST} appears twice"),
        (f"{TWO}\n{ONE} Joker", "line 2: .* JK is not in a deck .* add rules.deck.jokers=1"),
        (f"{TWO}\n{ONE.replace(SECOND, '1X')}", "line 2: 1X is not a card"),
        ("\n".join(["Aec of Spades", *map(words, DECKS[0][1:])]), "line 1: Aec is not a card"),
        (json.dumps([["1X", *DECKS[0][1:]]]), "line 1: 1X is not a card"),
        (json.dumps({"monday": ["1X", *DECKS[0][1:]]}), "line 1: 1X is not a card"),
        (json.dumps(DECKS)[:-1], "breaks off"),
        ("[" * 100, "nested more than"),
        (" ".join(map(str, range(52))), "line 1: .* bare numbers do not say which card is which"),
        (f"{ONE}\n{' '.join(map(str, range(52)))}\n{TWO}", "line 2: .* bare numbers"),
        ("\n".join(map(str, range(52))), "bare numbers"),
        (json.dumps([list(range(52))]), "bare numbers"),
        (" ".join(rank(card) + "?" for card in DECKS[0]), "lost its suit symbol"),
        ("position,card\n" + "".join(f"{52 - n},{card}\n" for n, card in enumerate(DECKS[0])), "line 2: position 52"),
        (" ".join(map(str, Deck(ranks=8).cards)), "add rules.deck.ranks=8"),
        ("# nothing\n", "no cards"),
        (f"# top card last\n{ONE}", "line 1: .* bottom card comes first"),
        (f"Bottom to top: {ONE}", "line 1: .* bottom card comes first"),
        ("\n".join([*DECKS[0][:-1], FIRST]), f"line 52: {FIRST} appears twice and {LAST} is missing"),
    ],
)
def test_a_bad_deck_is_named_with_its_line(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_the_deck_follows_the_rules():
    assert read(f"{ONE}\n{TWO}", Accordion(deck=Deck(packs=2))) == [f"{ONE} {TWO}"]
    with pytest.raises(InputError, match="3C is not in a deck of ranks A to 2"):
        read("AC 3C", Accordion(deck=Deck(2, 1)))


@pytest.mark.parametrize(
    "text",
    [
        "JK AD jk AC",
        "JKADJKAC",
        "Red Joker, Ace of Diamonds, BLACK_JOKER, Ace of Clubs",
        "🃏🃁🃟🃑",
        "🂿 A♦ Joker A♣",
        "rank,suit\nJoker,\nA,D\nJoker,Joker\nA,C",
        '[{"value": "JOKER", "suit": "RED"}, "AD", {"rank": "Joker", "suit": null}, "AC"]',
    ],
)
def test_jokers_however_they_are_written(text):
    assert read(text, Accordion(deck=Deck(1, 2, 1, 2))) == ["JK AD JK AC"]


def test_a_matching_game_takes_two_decks():
    assert read(f"{ONE}\n{TWO}\n{TWO} {ONE}", AllPairs()) == [f"{ONE} {TWO}", f"{TWO} {ONE}"]
    with pytest.raises(InputError, match="deck 1 has no partner"):
        read(ONE, AllPairs())


def test_partial_decks_are_one_a_line_and_hold_no_card_too_often():
    assert read("ks 5d\nAS", partial=True) == ["KS 5D", "AS"]
    with pytest.raises(InputError, match="line 2: AS appears twice"):
        read("KS\nAS AS", partial=True)


@given(
    st.sampled_from(list(LAYOUTS.values())),
    st.integers(0, 400),
    st.integers(0, 9),
    st.text('[]{}",:\n#A1♠ \\', max_size=4),
)
def test_a_damaged_file_gives_whole_decks_or_a_message(text, place, cut, inserted):
    with suppress(InputError):
        for deal in read(text[:place] + inserted + text[place + cut :]):
            assert sorted(deal.split()) == sorted(DECKS[0])


@pytest.mark.parametrize("line", ["Pik-Ass Herz-Dame", "12 40 3", "KX", "AS QX 4Z"])
def test_no_partial_deck_is_taken_for_a_title(line):
    with pytest.raises(InputError, match="line 2: "):
        read(f"AS KD\n{line}\n4H 5H", partial=True)
    assert read(f"AS KD\n# {line}\n4H 5H", partial=True) == ["AS KD", "4H 5H"]
