# Of the piles that can move, the rightmost goes first.
cascade: rightmost
games: 100M
