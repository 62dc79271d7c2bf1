"""A comparison: variants on the same deals, and whether they differ."""
