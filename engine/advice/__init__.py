"""From the aims that a rule set misses to a few tested changes."""
