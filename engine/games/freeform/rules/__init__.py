"""The keys of a freeform rule set, and a game as it was written down."""
