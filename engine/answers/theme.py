"""One colour for each power, suit, player and modifier, on every page.

The palette is Okabe and Ito's, with some of Paul Tol's: colour-blind readers can tell them apart, on light and dark.
"""

import zlib
from collections.abc import Iterable, Sequence
from itertools import chain, cycle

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


def _apart(names: Sequence[str], wishes: Iterable[tuple[str, str | None]]) -> dict[str, str]:
    """The first to wish for a colour has it, and the rest get those left. Only a ninth name has to share."""
    chosen: dict[str, str] = {}
    for name, wish in wishes:
        if wish and wish not in chosen.values():
            chosen[name] = wish
    free = chain((shade for shade in PALETTE if shade not in chosen.values()), cycle(PALETTE))
    return {name: chosen.get(name) or next(free) for name in names}


def colours(names: Sequence[str]) -> dict[str, str]:
    """For players or modifiers that are drawn together: each one's `colour`, unless another has it."""
    first = sorted(names, key=lambda name: (name.casefold() not in _NAMED, name))
    found = _apart(first, ((name, colour(name)) for name in first))
    return {name: found[name] for name in names}


def power_colours(powers: Sequence[str]) -> dict[str, str]:
    """A different colour for each of a rule set's powers; the usual one where the name suggests it."""
    return _apart(powers, ((power, _NAMED.get(power.casefold())) for power in powers))


def faded(shade: str, opacity: float) -> str:
    red, green, blue = (int(shade[at : at + 2], 16) for at in (1, 3, 5))
    return f"rgba({red},{green},{blue},{opacity})"
