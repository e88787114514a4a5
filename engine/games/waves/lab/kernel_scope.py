"""What the kernel can play. It stands apart, so that asking does not load Numba."""

from engine.games.waves.rules.keys import WavesRules

COMPILED_BOTS = ("random", "greedy", "tactician", "staller", "table", "learner")
COMPILED_KEYS = (
    "rounds", "hand_size", "modifier_cards", "reshuffle", "counts", "after_stop", "modifiers", "clash", "nobody", "win",
    "waves", "markers", "tie_break", "max_plays", "keep_hand", "loser_draws", "modifier", "wrap",
)  # fmt: skip
COMPILED_EFFECTS = ("redraw", "prevent", "lift", "knock-out", "swap", "change-value", "change-suit", "flip")
"""Those after swap change only the wave, and the kernel has them as a table. Another such needs only its name here."""
COMPILED_TIE_BREAKS = ("first", "trailing", "fewer_cards")
RESTRICTIONS = ("stalling", "watching")
"""A learner can also do without any one kind of modifier."""


def covers(rules: WavesRules) -> bool:
    effects = {effect for kind in rules.kinds.values() for effect in kind.does}
    known = effects <= {*COMPILED_EFFECTS} and {*rules.tie_break} <= {*COMPILED_TIE_BREAKS}
    return known and not rules.beyond(COMPILED_KEYS)
