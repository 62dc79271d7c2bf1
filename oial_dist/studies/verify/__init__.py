"""A verification: our engines, an outside program or a table of results against the rules, or a shuffle."""
