# A pile can go on any of the three piles to its left.
reach: [1, 2, 3]
games: 100M
