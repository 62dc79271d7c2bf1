# Two decks are turned over in pairs. The score is the identical pairs anywhere.
game: all_pairs
games: 100M
