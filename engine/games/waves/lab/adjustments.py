"""The ways in which advice may change The Waves of Fight."""

from collections import Counter
from collections.abc import Iterator
from itertools import permutations

from engine.games.adjusting import Adjustment, nearby, switches, tie_breaks
from engine.games.waves.rules.cards import MODIFIERS, WAVE_NAMES
from engine.games.waves.rules.effects import EFFECTS
from engine.games.waves.rules.keys import WavesRules

ESSENCE = ()
ONE_THING = (("modifier_cards", "modifier"),)
DRAMA = ("modifiers", "comebacks", "lead_changes")
HABITS = {"staller": "tactician", "greedy": "tactician"}
FORESEEN = ("duds",)


def mechanics(rules: WavesRules) -> dict[str, tuple[str, tuple[str, ...]]]:
    return {kind: (f"the {kind} card", ("modifiers", "modifier_cards", "modifier")) for kind in rules.in_deck}


def awkward(before: WavesRules, after: WavesRules) -> str:
    return ""


def judges(rules: WavesRules) -> tuple[str, ...]:
    """Bots that try to win, each in its own way."""
    return "tactician", "staller", "greedy"


def still_the_game(before: WavesRules, after: WavesRules) -> bool:
    """At least half of the modifiers and of the different waves stay, and there is still a hand to play from."""

    def parts(rules: WavesRules) -> tuple[int, ...]:
        modifiers = sum(kind.copies for kind in rules.kinds.values())
        return modifiers, len(rules.in_deck), len(set(rules.waves)), rules.hand_size

    return all(2 * now >= was for was, now in zip(parts(before), parts(after), strict=True))


def adjustments(rules: WavesRules) -> Iterator[Adjustment]:
    yield from switches(rules)
    yield from nearby("rounds", rules.rounds, (-2, -1, 1, 2))
    yield from nearby("hand_size", rules.hand_size, (-3, -1, 2, 5))
    yield from nearby("loser_draws", rules.loser_draws, (-1, 1, 2))
    yield from (Adjustment("max_plays", most, 1.3) for most in (1, 2, 3, 5) if most != rules.max_plays)
    yield from tie_breaks(rules.tie_break, {"first": 1, "trailing": 1, "fewer_cards": 1})
    yield from _modifiers(rules)
    yield from _waves(rules)


def _modifiers(rules: WavesRules) -> Iterator[Adjustment]:
    """Fewer or more of a kind, or some of one kind exchanged for another, so that the deck keeps its size."""
    counts, own = rules.modifier_cards, rules.whole()["modifier"]
    for kind in MODIFIERS:
        for n in {0, counts[kind] // 2, counts[kind] + 3} - {counts[kind]}:
            yield Adjustment("modifier_cards", {**counts, kind: n}, 0.8 + abs(n - counts[kind]) / 6 + (not n))
    for less, more in permutations(MODIFIERS, 2):
        for n in {counts[less], (counts[less] + 1) // 2} - {0}:
            swapped = {**counts, less: counts[less] - n, more: counts[more] + n}
            yield Adjustment("modifier_cards", swapped, 0.8 + n / 5 + (not swapped[less]))
    for at, row in enumerate(own):
        for n in {0, row["copies"] // 2, row["copies"] + 2} - {row["copies"]}:
            yield Adjustment("modifier", [*own[:at], {**row, "copies": n}, *own[at + 1 :]], 1.2)
    for effect in sorted(EFFECTS.keys() - rules.kinds.keys()):
        yield Adjustment("modifier", [*own, {"name": effect, "copies": 4, "does": [effect]}], 2.5)


def _waves(rules: WavesRules) -> Iterator[Adjustment]:
    """A family of waves is halved, dropped, added, or exchanged for another."""
    families: dict[str, list[str]] = {}
    for name, wave in WAVE_NAMES.items():
        families.setdefault(wave.family, []).append(name)
    pile = Counter(rules.waves)

    def piled(out: list[str], added: list[str]) -> Adjustment:
        waves = pile - Counter(out) + Counter(added)
        return Adjustment("waves", list(waves.elements()), 0.8 + 3 * max(len(out), len(added)) / pile.total())

    for family, names in families.items():
        held = [name for name in rules.waves if name in names]
        for times in {1, max(len(rules.waves) // 2 // len(names), 1)}:
            yield piled([], names * times)
        for out in (held, held[::2]) if held else ():
            yield piled(out, [])
            for other in (names for name, names in families.items() if name != family):
                yield piled(out, [other[at % len(other)] for at in range(len(out))])
        if held:
            yield Adjustment("markers", {**rules.markers, **dict.fromkeys(held, 2)}, 1.5)
