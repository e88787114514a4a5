"""Findings, views and comparisons."""
