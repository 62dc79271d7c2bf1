# The third pile to the left is preferred to the next one.
prefer: far
games: 100M
