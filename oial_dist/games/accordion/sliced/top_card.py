"""Once In A Lifetime with `moves: top_card`, leftmost first, one game a bit.

Buried cards come back into play, so the row holds every card, pile after pile, and a plane marks the tops. A move
takes one card out and puts it back further left; the cards between shift right. Each pass makes one move a game.

    2H KS| 5D| 7C| 9D AS|   →   2H KS AS| 5D| 7C| 9D|
"""

from typing import NamedTuple

from oial_dist.cards import MAX_CARDS
from oial_dist.engines.sliced.planes import Card, CardRow, Count, Games, anyone, choose, everybody, nobody
from oial_dist.engines.sliced.vectors import Memory, Value, Variable, break_if, integer, loop, select
from oial_dist.games.accordion.sliced.preference import Preference, Specialised
from oial_dist.games.accordion.sliced.recent import RecentPiles


class _Moves(NamedTuple):
    card: Card
    by_distance: dict[int, Games]
    furthest_source: Value


def top_card(rules: Specialised, block: Value, size: Value, cards_at: Value, _unused: Value, scores_at: Value) -> None:
    dealt, row, piles = CardRow.at(cards_at), CardRow.scratch(rules.kept_planes), Count(rules.score_bits, size)
    is_top, is_source, playing = Memory.scratch(MAX_CARDS), Memory.scratch(MAX_CARDS), Variable(everybody())
    for position in loop(0, size):
        row[position], is_top[position] = dealt[position], everybody()
    # Every move takes a card to an earlier pile, so a game has fewer than size² of them.
    for _ in loop(0, size * size):
        moves = _find_moves(row, is_top, is_source, size, playing.value, rules)
        playing.value = anyone(moves.by_distance.values())
        break_if(playing.value.is_zero())
        piles.decrease(_make_moves(row, is_top, is_source, moves))
    piles.write(scores_at, block)


def _find_moves(
    row: CardRow, is_top: Memory, is_source: Memory, size: Value, playing: Games, rules: Specialised
) -> _Moves:
    recent, preference = RecentPiles(rules, row[0]), Preference(rules, integer(0), integer(0))
    looking, reached = Variable(playing), Variable(integer(0))
    by_distance = {distance: Variable(nobody()) for distance in rules.reach}
    for position in loop(0, size):
        card, tops = row[position], is_top[position] & looking.value
        moves = preference.pick({distance: tops & games for distance, games in recent.open_moves(card).items()})
        for distance, games in moves.items():
            by_distance[distance].value |= games
        recent.push(card, tops)
        is_source[position], reached.value = anyone(moves.values()), position
        looking.value &= ~is_source[position]
        break_if(looking.value.is_zero())
    # A game pushes nothing after its source, which therefore stays the most recent.
    return _Moves(recent.cards[1], {distance: games.value for distance, games in by_distance.items()}, reached.value)


def _make_moves(row: CardRow, is_top: Memory, is_source: Memory, moves: _Moves) -> Games:
    """Carry each card leftwards past as many tops as its distance. Returns the games in which a pile ran out."""
    distances = range(1, max(moves.by_distance) + 1)
    tops_to_go = {distance: Variable(moves.by_distance.get(distance, nobody())) for distance in distances}
    carrying, ran_out, just_landed = Variable(nobody()), Variable(nobody()), Variable(nobody())
    for position in loop(moves.furthest_source, 0, -1):
        top_on_left = is_top[position - 1]
        is_top[position] = select(carrying.value, top_on_left, is_top[position]) & ~just_landed.value
        carrying.value |= is_source[position]
        ran_out.value |= is_source[position] & top_on_left
        passes_top = carrying.value & top_on_left
        just_landed.value = lands = passes_top & tops_to_go[1].value
        row[position] = choose(lands, moves.card, choose(carrying.value, row[position - 1], row[position]))
        carrying.value &= ~lands
        for distance, games in tops_to_go.items():
            one_more = tops_to_go[distance + 1].value if distance + 1 in tops_to_go else nobody()
            games.value = select(passes_top, one_more, games.value)
    is_top[0] &= ~just_landed.value
    return ran_out.value
