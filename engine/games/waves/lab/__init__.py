"""Simulating Waves."""
