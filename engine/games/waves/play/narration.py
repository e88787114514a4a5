"""What happened in a game of Waves, and why, in words."""

from collections.abc import Sequence

from engine.core.words import listed
from engine.games.waves.rules.cards import FACES, STOP
from engine.games.waves.rules.effects import EFFECTS
from engine.games.waves.rules.history import Happening, Resolved, Revealed, Scored, Turned, WavesView
from engine.games.waves.rules.keys import WavesRules
from engine.games.waves.rules.scoring import entry, strengths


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


def told(rules: WavesRules, revealed: Revealed, after: Sequence[Happening], names: Sequence[str]) -> str:
    moves = [
        f"{names[seat]} {'stops' if card == STOP else f'plays {spoken(card)}'}"
        for seat, card in sorted(revealed.cards.items())
    ]
    parts = ["Both stop." if list(revealed.cards.values()) == [STOP, STOP] else f"{listed(moves)}."]
    for past in after:
        if isinstance(past, Resolved):
            parts.append(_resolved(past, names))
        elif isinstance(past, Scored):
            parts.append(_scored(rules, past, names))
        elif isinstance(past, Turned) and past.reason != "redraw":
            opening = f"Round {past.round} opens with" if past.reason == "opening" else "The new wave is"
            parts.append(f"{opening} “{past.board.wave}”.")
    return " ".join(parts)


def _resolved(past: Resolved, names: Sequence[str]) -> str:
    card = f"{names[past.seat]}'s {past.kind}"
    if past.blocked_by:
        return f"{card} is blocked by {past.blocked_by}."
    done = listed(EFFECTS[one.effect].did.format(one.after.wave) for one in past.applied if not one.idle)
    return f"{card} {done}." if done else f"{card} does nothing: {listed(one.idle for one in past.applied)}."


def _scored(rules: WavesRules, past: Scored, names: Sequence[str]) -> str:
    _, wave, tables, _ = past.board
    if past.winner is None:
        what = f"Both meet “{wave}” equally" if past.verdict == "tied" else f"Nobody meets “{wave}”"
        return f"{what}: {'the round is void' if past.ends_round else 'it is replayed with the cards left'}."
    best, other = (entry(tables[seat], wave, rules.counts) or "" for seat in (past.winner, 1 - past.winner))
    why = f"{spoken(best)} beats {spoken(other)} on" if other in strengths(wave) else f"only {spoken(best)} meets"
    return f"{names[past.winner]} takes the marker: {why} “{wave}”."
