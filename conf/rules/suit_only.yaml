# Equal ranks do not match.
match: suit
games: 100M
