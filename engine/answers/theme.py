"""One colour for each power, suit, player and modifier, on every page.

The palette is Okabe and Ito's, with some of Paul Tol's: colour-blind readers can tell them apart, on light and dark.
"""

import zlib
from collections.abc import Sequence

GREEN, BLUE, VERMILION, AMBER = "#009E73", "#2B83C6", "#D55E00", "#E69F00"
SKY, PINK, OLIVE, VIOLET = "#56B4E9", "#CC79A7", "#999933", "#8A72D6"
GREY = "#8C9296"
ACCENT = "#2A9479"
PALETTE = (BLUE, VERMILION, GREEN, PINK, AMBER, SKY, VIOLET, OLIVE)
SHAPES = ("circle", "diamond", "square", "triangle-up", "star", "cross", "hexagon", "x")

_NAMED = {
    "earth": GREEN, "water": BLUE, "fire": VERMILION, "air": AMBER,
    "hearts": VERMILION, "diamonds": AMBER, "clubs": GREEN, "spades": BLUE,
    "redraw": SKY, "change-value": AMBER, "change-suit": PINK, "prevent": VIOLET,
    "red": VERMILION, "blue": BLUE, "green": GREEN, "yellow": AMBER, "orange": AMBER, "pink": PINK, "purple": VIOLET,
}  # fmt: skip


def colour(name: str) -> str:
    """For a suit, a modifier or a player. It follows from the name alone, so no filter can change it."""
    key = name.casefold()
    return _NAMED.get(key) or PALETTE[zlib.crc32(key.encode(errors="replace")) % len(PALETTE)]


def power_colours(powers: Sequence[str]) -> dict[str, str]:
    """A different colour for each of a rule set's powers; the usual one where the name suggests it."""
    chosen: dict[str, str] = {}
    for power in powers:
        if (usual := _NAMED.get(power.casefold())) and usual not in chosen.values():
            chosen[power] = usual
    free = (shade for shade in PALETTE if shade not in chosen.values())
    return {power: chosen.get(power) or next(free) for power in powers}


def faded(shade: str, opacity: float) -> str:
    red, green, blue = (int(shade[at : at + 2], 16) for at in (1, 3, 5))
    return f"rgba({red},{green},{blue},{opacity})"
