# A short deck of 32 cards.
deck:
  ranks: 8
games: 100M
