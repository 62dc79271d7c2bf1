"""Benchmarks. Figures that are compared are measured in turns, since machines are noisy."""
