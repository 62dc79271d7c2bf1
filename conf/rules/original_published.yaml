# What the programs behind the original study's published table did. It cannot be won.
game: original
reach: [1, 2, 3]
prefer: far
games: 50M
