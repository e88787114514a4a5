"""What the kernel can play. It stands apart, so that asking does not load Numba."""

COMPILED_BOTS = ("random", "matcher", "raiser", "blocker", "reader", "bluffer")
