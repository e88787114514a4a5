"""Intervals, tests, tallies and measures. Nothing here draws."""
