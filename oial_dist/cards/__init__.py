"""Cards, decks and the deal, in plain Python."""

from oial_dist.cards.deck import JOKER, MAX_CARDS, MAX_JOKERS, MAX_PACKS, RANKS, SUITS, Card, Deck

__all__ = ["JOKER", "MAX_CARDS", "MAX_JOKERS", "MAX_PACKS", "RANKS", "SUITS", "Card", "Deck"]
