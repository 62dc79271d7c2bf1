# A pile must skip one pile or two.
reach: [2, 3]
games: 100M
