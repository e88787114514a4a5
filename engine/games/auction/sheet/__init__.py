"""Games of an auction on paper: reading and writing the log."""
