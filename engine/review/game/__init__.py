"""One game, and how close games were."""
