# Problem 127 of the UVa Online Judge: single cards move, the far target first.
moves: top_card
prefer: far
games: 10M
