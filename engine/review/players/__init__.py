"""The players, and what they thought."""
