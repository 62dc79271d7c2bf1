# Two decks are turned over in pairs. The score is the identical pairs before the first miss.
game: until_miss
games: 100M
