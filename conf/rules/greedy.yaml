# After each card, the player finds the order of moves that leaves the fewest piles.
player: greedy
games: 500k
