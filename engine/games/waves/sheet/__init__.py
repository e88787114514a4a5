"""Games of Waves on paper: reading and writing the log."""
