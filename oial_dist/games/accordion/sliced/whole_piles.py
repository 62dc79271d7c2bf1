"""Once In A Lifetime with a fixed player and whole piles, one game a bit. Only top cards matter.

With a cascade, each pass along the row makes exactly one move in every game that has one, and the piles right of
the move close the gap. A card is dealt to all games as soon as one of them needs it, which harms none, since the
moves that they still owe come first. So all live rows have the same length, and a game with no move is over.

A vector visits about 980 places where one game needs 320, and the operations of a visit bound the speed. Regrouping
games by the length of their rows would save only 12% of the visits.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from oial_dist.cards import MAX_CARDS
from oial_dist.engines.sliced.planes import (
    PLANES,
    Behind,
    BehindInRegisters,
    CardRow,
    Count,
    Games,
    anyone,
    choose,
    everybody,
    nobody,
    replace_compared,
)
from oial_dist.engines.sliced.vectors import (
    Memory,
    Value,
    Variable,
    break_if,
    fence,
    has_avx512,
    integer,
    loop,
    when,
    width,
)
from oial_dist.games.accordion.sliced.preference import Preference, Specialised
from oial_dist.games.accordion.sliced.recent import RecentPiles


def leftmost(
    rules: Specialised, block: Value, size: Value, cards_at: Value, orders_at: Value, scores_at: Value
) -> None:
    _leftmost(rules, _Table(rules, size, cards_at), orders_at).write(scores_at, block)


def rightmost(
    rules: Specialised, block: Value, size: Value, cards_at: Value, orders_at: Value, scores_at: Value
) -> None:
    _rightmost(rules, _Table(rules, size, cards_at), orders_at).write(scores_at, block)


def no_cascade(
    rules: Specialised, block: Value, size: Value, cards_at: Value, orders_at: Value, scores_at: Value
) -> None:
    _no_cascade(rules, size, cards_at, orders_at).write(scores_at, block)


def short_decks(
    order_and_rules: tuple[str, Specialised],
    block: Value,
    sizes_at: Value,
    new_cards: Value,
    cards_at: Value,
    scores_at: Value,
    rows_at: Value,
    room: Value,
) -> None:
    """Dealt one by one, the top cards of a settled row make no move. With no cascade they must be kept from it."""
    (cascade, rules), size = order_and_rules, Memory.integers_at(sizes_at)[block]
    if cascade == "none":
        piles = _no_cascade(rules, size, cards_at, integer(0), settled=size - new_cards)
    else:
        last_rows = _LastRows(CardRow.at(rows_at + block * room * (PLANES * width() // 8)), room)
        play = _leftmost if cascade == "leftmost" else _rightmost
        piles = play(rules, _Table(rules, size, cards_at, last_rows), integer(0))
    piles.write(scores_at, block)


def _leftmost(rules: Specialised, table: "_Table", orders_at: Value) -> Count:
    for turn, waiting in table.passes():
        preference, cards = Preference(rules, orders_at, turn), table.walk()
        for position, distances in table.positions(turn, waiting):
            with cards.at(position):
                move_or_close_gap(cards, distances, everybody(), waiting, rules, preference)
        cards.finish(table.length.value)
    return table.piles


def _rightmost(rules: Specialised, table: "_Table", orders_at: Value) -> Count:
    # A game may not move a card that it would not yet have dealt. Card n lies at position n - turn.
    has_dealt, movers = Memory.scratch(MAX_CARDS), Memory.scratch(MAX_CARDS)
    for card in loop(0, table.size):
        has_dealt[card] = movers[card] = nobody()
    for turn, waiting in table.passes():
        looking, found_further_right = Variable(waiting.value), Variable(nobody())
        cards = Behind(table.row)
        for position, distances in table.positions(turn, looking):
            has_dealt[position + turn] |= looking.value
            with cards.at(position):
                movers[position] = has_dealt[position + turn] & anyone(_open_moves(cards, distances, rules).values())
            looking.value &= ~movers[position]
        for position in loop(table.length.value - 1, 0, -1):
            movers[position] &= ~found_further_right.value
            found_further_right.value |= movers[position]
        preference, cards = Preference(rules, orders_at, turn), table.walk()
        for position, distances in table.positions(turn, waiting):
            with cards.at(position):
                move_or_close_gap(cards, distances, movers[position], waiting, rules, preference)
        cards.finish(table.length.value)
    return table.piles


def _no_cascade(rules: Specialised, size: Value, cards_at: Value, orders_at: Value, settled: Value | int = 0) -> Count:
    """No gap ever closes, so only the last few piles matter."""
    dealt, piles = CardRow.at(cards_at), Count(rules.score_bits, settled)
    recent = RecentPiles(rules, dealt[0])
    for position in loop(0, settled):
        recent.push(dealt[position], everybody())
    for turn in loop(settled, size):
        card = dealt[turn]
        moves = Preference(rules, orders_at, turn).pick(recent.open_moves(card))
        if not rules.goes_under:
            for distance, games in moves.items():
                recent.cards[distance] = choose(games, card, recent.cards[distance])
        stays = ~anyone(moves.values())
        recent.push(card, stays)
        piles.increase(stays)
    return piles


def move_or_close_gap(
    cards: Behind,
    distances: Sequence[int],
    may_move: Games,
    waiting: Variable,
    rules: Specialised,
    preference: Preference | None = None,
) -> None:
    """Games still `waiting` move this pile if they can; in those that have moved, it slides one to the left."""
    picked = None
    if preference and rules.prefer == "random":
        picked = preference.pick(_open_moves(cards, distances, rules))
        # Loading the cards again is cheaper than spilling them all from the registers.
        fence()
    card, no_gap = cards[0], waiting.value
    # One distance at a time, so that a card and its target fit in sixteen registers.
    for distance in rules.in_order(distances):
        target = cards[distance]
        can_move = picked[distance] if picked else rules.matches(card, target, distance)
        lands = nobody() if rules.goes_under else waiting.value & may_move & can_move
        if distance == 1:
            cards[1] = choose(no_gap & ~lands, target, card)
        else:
            cards[distance] = replace_compared(lands, card, target)
        waiting.value &= ~(may_move & can_move)
    if 1 not in distances:
        cards[1] = choose(no_gap, cards[1], card)


def _open_moves(cards: Behind, distances: Sequence[int], rules: Specialised) -> dict[int, Games]:
    return {distance: rules.matches(cards[0], cards[distance], distance) for distance in distances}


class _LastRows(NamedTuple):
    cards: CardRow
    room: Value


class _Table:
    """The row of a block of games, and the walk along it."""

    def __init__(self, rules: Specialised, size: Value, cards_at: Value, last_rows: _LastRows | None = None) -> None:
        self._last_rows, kept = last_rows, range(PLANES) if last_rows else rules.kept_planes
        self._reach, self.size, self._dealt = rules.reach, size, CardRow.at(cards_at)
        self.row, self.length = CardRow.scratch(kept, margin=rules.reach[-1]), Variable(integer(0))
        self.piles = Count(rules.score_bits, size)
        self._fits_registers = has_avx512() and len(kept) * (rules.reach[-1] + 1) <= 30

    def walk(self) -> Behind:
        return (BehindInRegisters if self._fits_registers else Behind)(self.row, self._reach[-1])

    def passes(self) -> Iterator[tuple[Value, Variable]]:
        """Each turn with the games that have yet to move in it. Those that never do are over."""
        playing = Variable(everybody())
        self._deal(integer(0))
        for turn in loop(0, self.size - 1):
            waiting = Variable(playing.value)
            yield turn, waiting
            self._keep_rows(waiting.value)
            self.length.value -= 1
            playing.value &= ~waiting.value
            self.piles.decrease(playing.value)
            break_if(playing.value.is_zero())
        self._keep_rows(playing.value)

    def _keep_rows(self, over: Games) -> None:
        """The next pass would close a gap in them."""
        if self._last_rows:
            kept, room = self._last_rows
            with when((room > 0) & ~over.is_zero()):
                for position in loop(0, self.length.value):
                    kept[position] = choose(over, self.row[position], kept[position])

    def positions(self, turn: Value, waiting: Variable) -> Iterator[tuple[Value, Sequence[int]]]:
        """Each position with the distances that stay inside the row, dealing on while any game is `waiting`."""
        for position in range(1, self._reach[-1]):
            with when(self.size - turn > position):
                with when(self.length.value < position + 1):
                    self._deal(turn)
                yield integer(position), [distance for distance in self._reach if distance <= position]
        walk_on = self._in_one_unrolled_loop if self._fits_registers else self._dealt_and_then_new
        for further in walk_on(turn, waiting):
            yield further, self._reach

    def _dealt_and_then_new(self, turn: Value, waiting: Variable) -> Iterator[Value]:
        """For cards in memory, where a loop that never has to deal is faster."""
        yield from loop(self._reach[-1], self.length.value)
        for position in loop(self.length.value, self.size - turn):
            break_if(waiting.value.is_zero())
            self._deal(turn)
            yield position

    def _in_one_unrolled_loop(self, turn: Value, waiting: Variable) -> Iterator[Value]:
        # After so many positions each card is back in the same registers, so none is ever copied to others.
        for position in loop(self._reach[-1], 2**32, copies=self._reach[-1] + 1):
            with when(~(position < self.length.value)):
                break_if(~(position < self.size - turn))
                break_if(waiting.value.is_zero())
                self._deal(turn)
            yield position

    def _deal(self, turn: Value) -> None:
        self.row[self.length.value] = self._dealt[self.length.value + turn]
        self.length.value += 1
