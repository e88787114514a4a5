"""What to look at before next time."""
