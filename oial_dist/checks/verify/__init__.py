"""Holding an implementation to the rules: our own engines, an outside program, or a table of results."""
