"""Bots try a rule set before people do: simulations, comparisons and tournaments. Nothing here is stored."""
