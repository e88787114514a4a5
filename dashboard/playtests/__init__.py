"""The Playtests page."""
