# The player knows the whole deck, and reaches the lowest score that any choices can.
player: hindsight
games: 10k
