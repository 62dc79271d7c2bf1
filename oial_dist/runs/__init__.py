"""From requests to answers: what must be played, and what follows from the tallies."""
