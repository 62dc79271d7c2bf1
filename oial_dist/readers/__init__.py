"""Users' files, as people and their programs really write them."""
