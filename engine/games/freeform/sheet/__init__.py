"""Freeform games in sheets."""
