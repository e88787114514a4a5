"""Playing Waves: the table, the bots and the scorekeeper."""
