"""Questions for the bots, from which each game builds its studies."""
