# Only the card just dealt may move, and only once.
cascade: none
games: 100M
