"""Once In A Lifetime on a web page: the fields for browser.js, and lessons whose examples fit the rules."""

from collections.abc import Iterator
from importlib.resources import files

from oial_dist.cards import JOKER, Card
from oial_dist.cards.deal import preference_layout
from oial_dist.games.accordion.match import traits
from oial_dist.games.accordion.rules import Rules
from oial_dist.games.browser import BrowserRules, Lesson
from oial_dist.games.steps import Move, Row, laid_out

_DEALS_TRIED = 100  # For an example.


def browser_rules(rules: Rules) -> BrowserRules:
    fields = {
        "aims": [(distance, traits(test)) for distance, test in rules.tests.items()],
        "under": rules.moves == "under",
        "cascades": rules.cascade != "none",
        "dealsFirst": rules.tableau.deals_first,
    }
    tosses = preference_layout(len(rules.reach))[0] if rules.prefer == "random" else None
    habits = {"rightmost": rules.cascade == "rightmost", "far": rules.prefer == "far", "tosses": tosses}
    script = files(__package__) / "browser.js"
    return BrowserRules("Once In A Lifetime", script, "accordion", fields, habits, list(_lessons(rules)))


def _lessons(rules: Rules) -> Iterator[Lesson]:
    dealing = "are all laid out" if rules.tableau.deals_first else "are dealt one at a time"
    words = f"The {rules.deck.size} cards {dealing} in a row, from left to right. Each starts a pile of its own."
    yield Lesson("Deal into a row", words, _example(rules, 3, []))

    mover = "The card just dealt" if rules.cascade == "none" else "A whole pile"
    preposition, shown = rules.tableau.preposition, list[str]()
    # Where there are many distances, the nearest and the farthest of each test stand for all.
    alike = ([one for one in rules.reach if rules.tests[one] == test] for test in rules.tests.values())
    for distance in sorted({one for its in alike for one in (its if len(its) <= 3 else (its[0], its[-1]))}):
        heading, where = "Match a neighbour", "next to it on the"
        if distance > 1:
            heading, where = f"Jump {distance} back", f"{distance} places to its"
        tested = traits(rules.tests[distance])
        shared = " or ".join(tested).replace("colour", "colour (red or black)")
        words = f"{mover} goes {preposition} the pile {where} left, if their top cards have the same {shared}."
        shown.append(min(reversed(tested), key=shown.count))
        if row := _example(rules, distance + 1, [move := Move(distance, 0)], shown[-1]):
            yield Lesson(heading, f"{words} Then the gap closes.", row, move)
    if rules.deck.jokers:
        words = "A joker matches every card, both when it moves and when it lies on top of a pile."
        row = _example(rules, nearest := rules.reach[0], [])
        yield Lesson("Jokers are wild", words, (*row, (JOKER,)), Move(nearest, 0) if len(row) == nearest else None)

    duty = (
        "Play until no move is left." if rules.tableau.deals_first else "Every move must be made before the next card."
    )
    goal = "The fewer piles at the end, the better" + ("." if rules.why_too_few(1) else ", and one pile wins.")
    # A rule that only takes a distance away has no lesson of its own.
    places = " or ".join(map(str, rules.reach)) + (" places" if max(rules.reach) > 1 else " place")
    words = f"Piles go only {places} back. Those that can move light up: click, tap or drag one. {duty} {goal}"
    yield Lesson("Gather them all", words, (rules.deck.cards,))


def _example(rules: Rules, length: int, moves: list[Move], trait: str = "") -> Row:
    """A row with these moves and as few others as can be found, or no piles if the deck has no such row.

    If the deck allows, its ends share this trait and nothing more. A joker would hide why they match.
    """
    fitting = []
    for index in range(_DEALS_TRIED):
        cards = [card for card in rules.deal(0, index) if card != JOKER][:length]
        row = laid_out(cards).row
        if set(moves) <= set(legal := rules.moves_of(range(len(row)), row)):
            hides_trait = bool(trait) and _shared(cards[0], cards[-1]) != trait
            if not hides_trait and legal == moves:
                return row
            fitting.append((hides_trait, len(legal), row))
    return min(fitting)[-1] if fitting else ()


def _shared(one: Card, other: Card) -> str:
    """The trait that a learner would see first."""
    return "rank" if one.rank == other.rank else "suit" if one.suit == other.suit else "colour"
