"""What happened in a game of Waves, and why, in words."""

from collections.abc import Sequence

from engine.core.referee import Seat
from engine.core.words import listed
from engine.games.waves.rules.cards import FACES, STOP, Wave
from engine.games.waves.rules.effects import EFFECTS
from engine.games.waves.rules.history import Applied, Happening, Resolved, Revealed, Scored, Turned, WavesView
from engine.games.waves.rules.scoring import TIE_BREAKS, Entry


def spoken(card: str) -> str:
    return "{} of {}".format(*FACES[card]) if card in FACES else card


def turns(view: WavesView) -> list[tuple[Revealed, list[Happening]]]:
    """Each reveal, with all that came of it before the next."""
    found: list[tuple[Revealed, list[Happening]]] = []
    for past in view.history:
        if isinstance(past, Revealed):
            found.append((past, []))
        elif found:
            found[-1][1].append(past)
    return found


def told(revealed: Revealed, after: Sequence[Happening], names: Sequence[str]) -> str:
    moves = [
        f"{names[seat]} {'stops' if card == STOP else f'plays {spoken(card)}'}"
        for seat, card in sorted(revealed.cards.items())
    ]
    parts = ["Both stop." if list(revealed.cards.values()) == [STOP, STOP] else f"{listed(moves)}."]
    for past in after:
        if isinstance(past, Resolved):
            parts.append(_resolved(past, names))
        elif isinstance(past, Scored):
            parts.append(scored(past, names))
        elif isinstance(past, Turned) and past.reason != "redraw":
            opening = f"Round {past.round} opens with" if past.reason == "opening" else "The new wave is"
            parts.append(f"{opening} “{past.board.wave}”.")
    return " ".join(parts)


def _resolved(past: Resolved, names: Sequence[str]) -> str:
    card = f"{names[past.seat]}'s {past.kind}"
    if past.blocked_by:
        return f"{card} is blocked by {past.blocked_by}."
    done = listed(_did(one, past.seat) for one in past.applied if not one.idle)
    idle = listed(dict.fromkeys(one.idle for one in past.applied))
    return f"{card} {done}." if done else f"{card} does nothing: {idle}."


def _did(one: Applied, seat: Seat) -> str:
    latest = "".join(one.before.tables[1 - seat][-1:])
    return EFFECTS[one.effect].did.format(wave=one.after.wave, card=spoken(latest))


def _entry(entry: Entry, wave: Wave) -> str:
    return f"a total of {entry.total}" if wave.summed else spoken(entry.cards[0])


def scored(past: Scored, names: Sequence[str]) -> str:
    wave = past.board.wave
    equal = f"Nobody meets “{wave}”, and both are as near" if past.by_nearest else f"Both meet “{wave}” equally"
    if past.winner is None:
        what = equal if past.verdict == "tied" else f"Nobody meets “{wave}”"
        return f"{what}: {'nobody wins the round' if past.ends_round else 'it is replayed with the cards left'}."
    takes = f"{names[past.winner]} takes {'the marker' if past.markers == 1 else f'{past.markers} markers'}"
    if past.tie_break:
        return f"{equal}. {takes}, as {TIE_BREAKS[past.tie_break].text}."
    best, other = _entry(past.entries[past.winner], wave), past.entries[1 - past.winner]
    if past.by_nearest:
        return f"{takes}: nobody meets “{wave}”, and {best} is nearest."
    why = f"{best} beats {_entry(other, wave)} on" if other.meets else f"only {best} meets"
    upset = other.meets and (past.entries[past.winner].total < other.total) == (wave.goal == "highest")
    return f"{takes}: {why} “{wave}”{', since the numbers wrap round' * upset}."
