"""The rules of an auction: its keys, its referee, and the facts that the referee's record gives."""
