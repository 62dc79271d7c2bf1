"""Splitting, which estimates a chance that is too small to sample by copying the partial deals that promise most."""

from oial_dist.series.splitting.replicates import Estimates, Example, Splitting

__all__ = ["Estimates", "Example", "Splitting"]
