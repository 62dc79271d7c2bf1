"""A run: many games of one variant."""
