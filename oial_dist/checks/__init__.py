"""Checks of numbers and of speed: verifications, audits and benchmarks. They never rely on reuse."""
