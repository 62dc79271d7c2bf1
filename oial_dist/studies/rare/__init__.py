"""Odds that are too long to sample, by splitting."""
