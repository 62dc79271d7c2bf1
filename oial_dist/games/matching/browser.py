"""The matching games on a web page."""

from importlib.resources import files

from oial_dist.cards import Deck
from oial_dist.games.browser import BrowserRules, Lesson


def browser_rules(deck: Deck, ends_at_a_miss: bool) -> BrowserRules:
    one, other = (deck.cards[-1],), (deck.cards[len(deck.cards) // 2 - 1],)
    turning = "Two decks are shuffled, each on its own. You turn over the top card of both at once."
    counting = "Go on through the whole deck, and count your pairs. One pair is enough to win."
    ending = Lesson("A miss costs nothing", counting, (one, other))
    if ends_at_a_miss:
        counting = f"Your score is the number of pairs before it. To win, you need all {deck.size}."
        ending = Lesson("A miss ends the round", counting, (one, other))
    climbing = (
        "Each pair is a rung, and the higher rungs are far rarer. For the top one, both decks must be in the same "
        f"order. That is one chance in {deck.size}! ({deck.size} factorial), the number of ways to order a deck."
    )
    lessons = [
        Lesson("Turn two cards", f"{turning} The very same card twice is a pair.", (one, one)),
        ending,
        Lesson("Climb the ladder", climbing, tuple((card, card) for card in deck.cards[:3])),
    ]
    title, script = "Pairs until a miss" if ends_at_a_miss else "All the pairs", files(__package__) / "browser.js"
    return BrowserRules(title, script, "matching", {"endsAtAMiss": ends_at_a_miss}, {}, lessons)
