"""An exact count: every deal of a small deck, or a game's own law."""
