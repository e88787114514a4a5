"""Playing an auction: the table, the bots and the scorekeeper."""
