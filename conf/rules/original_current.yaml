# What the original study's later programs do. It cannot be won.
game: original
reach: [1, 3]
prefer: near
games: 20M
