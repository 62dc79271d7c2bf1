"""From the cards in a file to whole deals, or to a message that says which card is wrong and where."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from itertools import accumulate, chain, groupby, islice

from oial_dist.base.arguments import argument
from oial_dist.base.errors import InputError, join, line_error
from oial_dist.cards import JOKER, MAX_JOKERS, MAX_PACKS, RANKS, SUITS, Card, Deck
from oial_dist.games import Variant
from oial_dist.readers.card_json import STARTS_LIKE_JSON, runs_in_json
from oial_dist.readers.card_lines import runs_in_lines
from oial_dist.readers.cards import CardRun
from oial_dist.readers.text import lines

_MOST_NAMED = 4


def read_deals(text: Iterable[str], name: str, variant: Variant, partial: bool = False) -> Iterator[bytes]:
    """Each deal in blocks of text, a `Card.code` a card. With `partial` each line is one, however few its cards."""
    if partial and variant.decks > 1:
        raise InputError(f"{argument('partial')}: game={variant.game} needs two whole decks.")
    head = next(text := iter(text), "")
    if STARTS_LIKE_JSON.match(head):
        runs = runs_in_json(chain([head], text), name)
    else:
        runs = runs_in_lines(lines(chain([head], text), name), name, 1 if partial else variant.deck.size)
    decks = (_part_decks if partial else _whole_decks)((run for run in runs if run.cards), name, variant.deck)
    deal, count = b"", 0
    for count, deck in enumerate(decks, 1):
        deal += deck
        if count % variant.decks == 0:
            yield deal
            deal = b""
    if not count:
        raise InputError(f"{name}: there are no cards in it. Write a deck as in TD AS 7H …, first dealt first.")
    if deal:
        raise InputError(f"{name}: game={variant.game} takes two decks a game, and deck {count:,} has no partner.")


@cache
def _codes(deck: Deck) -> Counter[int]:
    return Counter(sorted(card.code for card in deck.cards))


def _whole_decks(runs: Iterator[CardRun], name: str, deck: Deck) -> Iterator[bytes]:
    wanted, size = list(_codes(deck).elements()), deck.size
    pending: list[CardRun] = []
    cards = b""
    for run in runs:
        if cards and len(run.cards) % size == 0:  # A whole deck cannot be the end of another.
            raise _describe(pending, name, deck)
        pending.append(run)
        cards += run.cards
        while len(cards) >= size:
            if sorted(cards[:size]) != wanted:
                raise _diagnose(pending, runs, name, deck)
            yield cards[:size]
            cards = cards[size:]
            pending = [CardRun(run.line, cards)] if cards else []
            if len(run.cards) % size == len(cards) > 0 and len(cards) < size // 8:  # A line with a card too many.
                raise _describe([CardRun(run.line, run.cards[-size - len(cards) :])], name, deck)
    if pending:
        raise _describe(pending, name, deck)


def _part_decks(runs: Iterator[CardRun], name: str, deck: Deck) -> Iterator[bytes]:
    for line, on_line in groupby(runs, key=lambda run: run.line):
        cards = b""
        for run in on_line:
            cards += run.cards
            if faults := surplus(Counter(cards), deck):
                raise line_error(name, line, join(faults, len(faults)))
        yield cards


def _diagnose(pending: list[CardRun], following: Iterator[CardRun], name: str, deck: Deck) -> InputError:
    """What is wrong with the runs that the writer meant as this deck: those that come nearest to being one."""
    runs, wanted = list(pending), _codes(deck)
    with suppress(InputError):
        runs += islice(following, deck.size + _MOST_NAMED)
    if Counter(run.cards[0] for run in runs[: deck.size] if len(run.cards) > 1) == wanted:
        return line_error(name, runs[0].line, "each column holds a deck, but decks go in rows. Transpose the table")
    held = list(accumulate(Counter(run.cards) for run in runs[: len(pending) + _MOST_NAMED + 1]))
    faults = [((cards - wanted) + (wanted - cards)).total() for cards in held]
    is_all_one_deck = len(held) == len(runs) and held[-1].total() == deck.size
    return _describe(runs if is_all_one_deck else runs[: faults.index(min(faults)) + 1], name, deck)


def _describe(runs: Sequence[CardRun], name: str, deck: Deck) -> InputError:
    cards = b"".join(run.cards for run in runs)
    if len(cards) % deck.size == 0 and not _other_deck(Counter(cards), deck):
        cards = cards[: deck.size]  # A line may hold several decks, and then the first is the one that is wrong.
    held, wanted = Counter(cards), _codes(deck)
    if runs[0].title_above and len(cards) == deck.size - 1 and len(runs[0].cards) == 1:
        return runs[0].title_above  # One card a line, and the first was mistyped.
    faults = surplus(held, deck)
    if missing := [str(Card.from_code(code)) for code in (wanted - held)]:
        faults.append(f"{join(missing)} {'is' if len(missing) == 1 else 'are'} missing")
    fault = join(faults, len(faults))
    if len(cards) != deck.size:
        fault = f"{len(cards)} {'card' if len(cards) == 1 else 'cards'} instead of {deck.size}: {fault}"
    if other := _other_deck(held, deck):
        fault += f". If the deck is meant to be so, add {other}"
    seen = accumulate(Counter(run.cards) for run in runs)
    first_surplus = next((run.line for run, so_far in zip(runs, seen, strict=True) if so_far - wanted), None)
    if first_surplus is None and runs[0].line != runs[-1].line:
        return InputError(f"{name}, lines {runs[0].line} to {runs[-1].line}: {fault}.")
    return line_error(name, first_surplus or runs[0].line, fault)


def surplus(held: Counter[int], deck: Deck) -> list[str]:
    wanted = _codes(deck)
    faults = []
    if foreign := [str(Card.from_code(code)) for code in held if code not in wanted]:
        holds = f"ranks {RANKS[0]} to {RANKS[deck.ranks - 1]} and suits {' '.join(SUITS[: deck.suits])}"
        holds += " without jokers" if str(JOKER) in foreign else ""
        faults.append(f"{join(foreign)} {'is' if len(foreign) == 1 else 'are'} not in a deck of {holds}")
    repeated = {Card.from_code(code): times for code, times in held.items() if times > wanted[code] > 0}
    if len(repeated) > _MOST_NAMED:
        return [*faults, f"{join(list(map(str, repeated)))} appear too often"]
    return faults + [f"{card} appears {'twice' if n == 2 else f'{n} times'}" for card, n in repeated.items()]


def _other_deck(held: Counter[int], deck: Deck) -> str:
    """The overrides for the deck that these cards make up whole, if there is one."""
    cards = [Card.from_code(code) for code in held if code != JOKER.code] or [Card(0, 0)]
    ranks, suits = (max(numbers) + 1 for numbers in zip(*cards, strict=True))
    other = Deck(ranks, suits, held[cards[0].code], held[JOKER.code])
    if other.size < 4 or not 0 < other.packs <= MAX_PACKS or other.jokers > MAX_JOKERS or _codes(other) != held:
        return ""
    changed = {name: count for name, count in asdict(other).items() if count != getattr(deck, name)}
    return " ".join(f"rules.deck.{name}={count}" for name, count in changed.items())
