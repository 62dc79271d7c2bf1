# From 16 cards to 52, with the near pile first and with the far one.
points:
  - rules=classic,far_first rules.deck.ranks=range(4,14) games=10M
