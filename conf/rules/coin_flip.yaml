# When a pile has two targets, a coin decides.
prefer: random
games: 100M
