"""Putting a sheet's games before the referee."""
