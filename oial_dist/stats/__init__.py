"""Intervals and tests, as pure functions of counts. docs/statistics.md gives the methods."""
