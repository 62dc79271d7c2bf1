"""Functions that use the Python which is compiled, in ways that are easily got wrong."""

import oial_dist
from oial_dist import rank, suit

FACES = {11, 12, 13}
VALUES = [0, 11, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10]
RANKS = "A23456789TJQK"


def mixed(items, total=0):
    for item in items:
        total = (total * 31 + item + 7) % 65521
    return total


def lists_of_numbers(cards):
    row, total = cards[:9], 0
    for at in range(9, 48, 3):
        what, low, high = cards[at], rank(cards[at + 1]) - 7, rank(cards[at + 2]) - 5
        step = (1, 2, -1, -3)[suit(what)]
        if len(row) < 7:
            row += cards[at - 7 : at]
        if rank(what) == 1:
            del row[low:high:step]
        elif rank(what) == 2:
            row[low:high] = row[:2]
        elif rank(what) == 3:
            row[::step] = [card + 1 for card in row[::step]]
        elif rank(what) == 4:
            row.insert(low * 3, row.pop(low))
        elif rank(what) == 5:
            row.extend(row)
        elif rank(what) == 6:
            row.remove(row[low])
        elif rank(what) == 7:
            row.sort(reverse=step > 0)
        elif rank(what) == 8:
            row.reverse()
        elif rank(what) == 9:
            del row[low], row[high:]
        elif rank(what) == 10:
            row[low:] = reversed(row)
        elif rank(what) == 11:
            row = row[:high] * low + 2 * [what]
        elif rank(what) == 12:
            row[low], row[-1] = row[-1], row.index(row[low]) + row.count(what)
        else:
            same = row
            same.clear()
        total = mixed(row, total)
    return total


def lists_of_lists(cards):
    piles = [[] for _ in range(4)]
    for card in cards:
        at = rank(card) % len(piles)
        piles[at].append(card)
        if suit(card) == 0:
            piles.insert(at, piles[-1] if rank(card) == 1 else [card])
        elif len(piles) < 4:
            piles += [[card], []]
        elif suit(card) == 1:
            piles[at - 1] += piles.pop(0)[:3] if rank(card) < 5 and at < 2 else piles[at][-2:]
        elif rank(card) < 4:
            del piles[at : at + 2]
        elif rank(card) < 7:
            piles[at : at + 1] = [piles[0][:], [card]]
        elif rank(card) < 9:
            piles.reverse()
        elif rank(card) < 11:
            piles.remove(piles[at])
        else:
            piles = piles[::2] + sorted(piles)[:2]
    return mixed([mixed(pile) for pile in piles]) if [] not in piles else len(piles)


def take_if_ace(row, at):
    if rank(row[at]) == 1:
        row[at] += 1
        return True
    return False


def lazy_loops(cards):
    found = any(take_if_ace(cards, at) for at in range(len(cards)))
    found += all(not take_if_ace(cards, at) for at in range(20))
    first = next((at for at, card in enumerate(cards[:5], start=1) if rank(card) in FACES), -1)
    for card in reversed(cards):
        cards[rank(card)] = card
    for card in cards:
        if suit(card) == 0:
            cards.pop()
    pairs = sum(rank(one) == rank(other) for one, other in zip(cards, cards[1:]))  # noqa: B905, RUF007
    card = [card for card in cards for _ in range(suit(card)) if card % 2 if card % 3]
    return mixed([*card, found, first, pairs, max(rank(one) for one in cards), len({rank(one) for one in cards[:9]})])


def numbers(cards, weights=(2, -3), *, face="K", limit=None):
    seen = [False] * 14
    for card in cards[:20]:
        seen[rank(card)] += 1
    low, high = rank(cards[0]) - 7, oial_dist.rank(cards[1])
    odd = ~(low > 0) + -(high > 3) + low // high + low % high + low % -high + (low >> high * 9) + (low << high) + low**3
    odd |= 2
    odd //= weights[1]
    named = sum(RANKS[rank(card) - 1] == face for card in cards[:30]) + VALUES[high]
    return mixed([*seen, odd, named, abs(low), divmod(low, 4)[1], limit is None, low < 2 < high, low or high])


def first_move(row):
    for source in range(len(row)):
        for distance in [1, 3]:
            if source >= distance and row[source][1] == row[source - distance][1]:
                return source, source - distance
    return None


def tuples_and_none(cards):
    row = []
    for card in cards:
        row.append((rank(card), suit(card)))
        move = first_move(row)
        while move:
            row[move[1]] = row.pop(move[0])
            move = first_move(row)
        if not move and len(row) > 3 and row[-1][0] == row[-4][0]:
            row[-4:] = []
    return mixed([one * other for one, other in row])


def sometimes_huge(cards):
    return rank(cards[0]) ** (30 if rank(cards[1]) == 1 else 3) * 3 % 1000


def sometimes_unset(cards):
    for card in cards[:40]:
        if rank(card) == 13 and suit(card) < 3:
            king = card
    return king


def sometimes_nothing(cards):
    if cards[0] + cards[1] > 6:
        return 1
    return None


def sometimes_beyond_the_end(cards):
    return cards[cards[0] + (cards[1] < 9) - 9]


def sometimes_off_the_scale(cards):
    return cards[0] * cards[1] * 25 - (cards[2] == 0)
