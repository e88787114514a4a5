"""Simulating an auction."""
