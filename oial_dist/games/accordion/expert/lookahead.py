"""How the expert chooses: by the network's guess, and where that is close and the game is worth it, by expectimax."""

from collections.abc import Sequence
from functools import cache

from oial_dist.cards import Card, Deck
from oial_dist.games.accordion.expert.network import CERTAIN, FEWEST_LEFT, Network, chance, learned
from oial_dist.games.accordion.rules import Rules
from oial_dist.games.accordion.search import Line, settle
from oial_dist.games.steps import Step, laid_out

SHORTLIST = 6  # The most ways to settle a row that are looked into,
MARGIN = 3  # and how many times worse than the best their guess may be.
MOST_CARDS = 62  # With more cards left it looks no card ahead.

Cards = tuple[Card, ...]


def network_for(rules: Rules) -> Network | None:
    """It has learned the classic rules, with any number of ranks."""
    classic = Deck(rules.deck.ranks), (1, 3), "rank_or_suit", "pile"
    return learned() if (rules.deck, rules.reach, rules.match, rules.moves) == classic else None


def cards_ahead(count: int, best_guess: int, has_network: bool) -> int:
    """How far to look, with `count` cards left. Most games are as good as lost, and those get little thought."""
    if count < FEWEST_LEFT or (count <= 6 and best_guess >= CERTAIN >> 10):
        return count
    return int(best_guess >= CERTAIN >> 9 and count <= (16 if has_network else MOST_CARDS))


def best_line(rules: Rules, last: Step, left: Cards) -> Line:
    """The moves to make before the next card, when the cards `left` are to come in an order that nobody knows."""
    ways = [(settled.tops, line) for settled, line in settle(rules, [last], set())]
    if len(ways) == 1:
        return ways[0][1]
    network = network_for(rules)

    @cache
    def worth(tops: Cards, left: Cards, depth: int) -> tuple[int, int]:
        """The chance, and the piles with a minus sign, each summed over every sequence of `depth` more cards."""
        if not depth:
            return chance(network, tops, left) if left else int(len(tops) == 1), -len(tops)
        bests = [
            max(worth(row, left[:at] + left[at + 1 :], depth - 1) for row in _outcomes(rules, (*tops, card)))
            for at, card in enumerate(left)
        ]
        return sum(best[0] for best in bests), sum(best[1] for best in bests)

    shortlist = sorted(ways, key=lambda way: worth(way[0], left, 0), reverse=True)[:SHORTLIST]
    best_guess = worth(shortlist[0][0], left, 0)[0]
    if len(left) >= FEWEST_LEFT:
        shortlist = [way for way in shortlist if MARGIN * worth(way[0], left, 0)[0] >= best_guess]
    depth = cards_ahead(len(left), best_guess, network is not None) if len(shortlist) > 1 else 0
    return max(shortlist, key=lambda way: worth(way[0], left, depth))[1]


def _outcomes(rules: Rules, tops: Sequence[Card]) -> list[Cards]:
    return [settled.tops for settled, _ in settle(rules, [laid_out(tops)], set())]
