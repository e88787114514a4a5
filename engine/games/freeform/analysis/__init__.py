"""What can be counted in games that nobody checked."""
