# Two packs shuffled together: 104 cards.
deck:
  packs: 2
games: 50M
