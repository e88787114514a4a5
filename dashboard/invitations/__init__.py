"""Inviting playtesters, and reading what came back."""
