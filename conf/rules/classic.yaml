# The family's rules: a pile goes on the next pile to its left, or else on the third.
games: 100M
