"""Playtests by strangers: a page that teaches and plays the game, and the codes that come back from it."""
