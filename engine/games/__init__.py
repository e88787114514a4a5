"""The typed `Game`, the register of games, rule sets by name, and a folder for each game."""
