"""Once In A Lifetime on a web page: the fields for browser.js, and lessons whose examples fit the rules."""

from collections.abc import Iterator
from importlib.resources import files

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
    habits = {"rightmost": rules.cascade == "rightmost", "far": rules.prefer == "far"}
    script = files(__package__) / "browser.js"
    return BrowserRules("Once In A Lifetime", script, "accordion", fields, habits, list(_lessons(rules)))


def _lessons(rules: Rules) -> Iterator[Lesson]:
    dealing = "All the cards are laid out" if rules.tableau.deals_first else "The cards are dealt one at a time"
    jokers = " A joker matches every card." if rules.deck.jokers else ""
    words = f"{dealing} in a row, from left to right. Each starts a pile of its own.{jokers}"
    yield Lesson("Deal into a row", words, _example(rules, 3, []))

    mover = "The card just dealt" if rules.cascade == "none" else "A whole pile"
    preposition = rules.tableau.preposition
    # Where there are many distances, the nearest and the farthest stand for all.
    for distance in rules.reach if len(rules.reach) <= 3 else (rules.reach[0], rules.reach[-1]):
        heading, where = "Match a neighbour", "next to it on the"
        if distance > 1:
            heading, where = f"Jump {distance} back", f"{distance} places to its"
        shared = " or ".join(traits(rules.tests[distance]))
        words = f"{mover} goes {preposition} the pile {where} left, if their top cards have the same {shared}."
        if row := _example(rules, distance + 1, [move := Move(distance, 0)]):
            yield Lesson(heading, f"{words} Then the gap closes.", row, move)

    duty = (
        "Play until no move is left." if rules.tableau.deals_first else "Every move must be made before the next card."
    )
    goal = "The fewer piles at the end, the better" + ("." if rules.why_too_few(1) else ", and one pile wins.")
    words = f"Piles that can move light up: click or tap one. {duty} {goal}"
    yield Lesson("Gather them all", words, (rules.deck.cards,))


def _example(rules: Rules, length: int, moves: list[Move]) -> Row:
    """A row with these moves and as few others as can be found, or no piles if the deck has no such row."""
    fitting = []
    for index in range(_DEALS_TRIED):
        row = laid_out(rules.deal(0, index)[:length]).row
        if (legal := rules.moves_of(range(len(row)), row)) == moves:
            return row
        if set(moves) <= set(legal):
            fitting.append((len(legal), row))
    return min(fitting)[1] if fitting else ()
