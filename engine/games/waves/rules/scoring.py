"""The rules that need no history: who meets a wave, and who wins."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Literal, NamedTuple

from engine.core.referee import Outcome, Score, Seat
from engine.games.waves.rules.cards import FACES, Wave
from engine.games.waves.rules.effects import Board
from engine.games.waves.rules.keys import WavesRules

Verdict = Literal["won", "tied", "nobody"]
MET = 1000
"""Where the nearest entry can win, this sets one that meets the wave above all that do not."""
BEYOND_ANY_SUM = 1 + sum(number for number, _ in FACES.values())


class Entry(NamedTuple):
    """The cards that stand for a player. The higher strength wins, and 0 cannot."""

    cards: tuple[str, ...]
    strength: int
    meets: bool

    @property
    def total(self) -> int:
        return sum(FACES[card][0] for card in self.cards)


class Race(NamedTuple):
    """What a tie-break can go by. `played` counts each seat's cards since the table was cleared."""

    first: Seat
    markers: tuple[int, ...]
    played: tuple[int, ...]


class TieBreak(NamedTuple):
    """It favours the seat with the lower of the two `counts`."""

    text: str
    counts: Callable[[Race], Sequence[int]]


TIE_BREAKS = {
    "first": TieBreak("the round's first player", lambda race: (race.first, 1 - race.first)),
    "trailing": TieBreak("the player with fewer markers", lambda race: race.markers),
    "fewer_cards": TieBreak("the player who played fewer cards", lambda race: race.played),
}


def favoured(rules: WavesRules, race: Race) -> tuple[str, Seat | None]:
    """The tie-break that would settle a tie now, and for whom."""
    for name in rules.tie_break:
        a, b = TIE_BREAKS[name].counts(race)
        if a != b:
            return name, int(b < a)
    return "", None


@cache
def strengths(wave: Wave, nearest: bool = False) -> dict[str, int]:
    """The cards that qualify for a wave, each with a strength above 0. With `nearest`, the others rank below them."""
    found = {}
    for card, (number, suit) in FACES.items():
        meets = wave.suit in (None, suit) and wave.number in (None, number)
        best = wave.number or (10 if wave.goal == "highest" else 1)
        if meets or nearest:
            near = 1 if meets and wave.number else 10 - abs(number - best)
            found[card] = near + MET * (meets and nearest)
    return found


def entry(table: Sequence[str], wave: Wave, rules: WavesRules, counts: str = "") -> Entry:
    """Out of a player's number cards on the table. `counts` stands in for the rule set's."""
    nearest, qualifying = rules.nobody == "nearest", strengths(wave)
    if wave.summed:
        met = tuple([card for card in table if card in qualifying])
        cards = met or (tuple(table) if nearest else ())
        total = sum(FACES[card][0] for card in cards)
        strength = total if wave.goal == "highest" or not cards else BEYOND_ANY_SUM - total
        return Entry(cards, strength + MET * (nearest and bool(met)), bool(met))
    if not table:
        return Entry((), 0, False)
    rank = strengths(wave, nearest)
    card = table[-1] if (counts or rules.counts) == "last" else max(reversed(table), key=lambda c: rank.get(c, 0))
    return Entry((card,), rank.get(card, 0), card in qualifying)


def against(own: Entry, other: Entry, wave: Wave, rules: WavesRules) -> int:
    """An entry's strength beside another's. With `wrap`, the numbers form a ring where a 1 meets a 10."""
    if rules.wrap and own.meets and other.meets and not wave.summed and {own.total, other.total} == {1, 10}:
        return other.strength + (1 if own.strength < other.strength else -1)
    return own.strength


def entries(board: Board, rules: WavesRules, counts: str = "") -> tuple[Entry, Entry]:
    """Both seats' entries, with the strengths that they have against each other."""
    a, b = entry(board.tables[0], board.wave, rules, counts), entry(board.tables[1], board.wave, rules, counts)
    if rules.wrap:
        first, second = against(a, b, board.wave, rules), against(b, a, board.wave, rules)
        return a._replace(strength=max(a.strength, first)), b._replace(strength=max(b.strength, second))
    return a, b


def compare(a: Entry, b: Entry) -> tuple[Verdict, Seat | None]:
    """How two seats' entries would be scored, and for whom, before any tie-break."""
    if a.strength == b.strength:
        return ("tied" if a.strength else "nobody"), None
    return "won", int(b.strength > a.strength)


def can_change(kind: str, wave: Wave, rules: WavesRules) -> bool:
    """Whether a modifier that is not blocked can ever have an effect on this wave."""
    boards = [Board(wave, wave, (("1H",), ("2H",)), prevented) for prevented in (False, True)]
    return not all(effect.idle(board, 0, rules.wide) for effect in rules.kinds[kind].effects for board in boards)


def judge(rules: WavesRules, markers: Sequence[Score]) -> Outcome:
    top = max(markers)
    won = markers[0] != markers[1] and (top >= rules.majority or rules.win == "most")
    return Outcome(True, tuple(markers), (markers.index(top),) if won else (0, 1))
