"""A race: the search for the best points of a sweep, which drops the others as soon as it safely can."""
