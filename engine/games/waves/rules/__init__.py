"""The rules of Waves: its keys, its referee, and the facts that the referee's record gives."""
