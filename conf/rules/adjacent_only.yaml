# A pile can only go on its neighbour.
reach: [1]
games: 100M
