"""What the kernel can play. It stands apart, so that asking does not load Numba."""

from engine.games.auction.rules.keys import FIRST_KEYS

COMPILED_BOTS = ("random", "matcher", "raiser", "blocker", "reader", "bluffer")
COMPILED_KEYS = FIRST_KEYS
