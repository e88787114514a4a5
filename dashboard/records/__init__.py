"""Playtests, names, exports and backups."""
