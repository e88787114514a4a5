"""What Waves needs when it is played here, or entered from a real table."""

from collections.abc import Sequence

from engine.core.referee import Step
from engine.games.waves.rules.keys import WavesRules
from engine.games.waves.rules.referee import BOTH, WavesState, start


def _unknown_hands(state: WavesState) -> Step:
    return Step("hand", state.round + 1, 0, dict.fromkeys(BOTH))


def unseen(state: WavesState) -> Step | None:
    """The step that a scorekeeper cannot see, with nothing made up."""
    return _unknown_hands(state) if state.awaits == "hand" else None


def shown_at_end(state: WavesState, steps: Sequence[Step]) -> None:
    """The cards left in hand do not score, so nobody has to show them."""


def extra_round(state: WavesState) -> Step | None:
    """The deal of a round that a real table plays although the game is decided."""
    return _unknown_hands(state) if state.round < state.rules.rounds else None


def kept(rules: WavesRules, steps: Sequence[Step]) -> list[Step]:
    """The steps as a log has them: up to the last turn whose modifiers are resolved. Empty if there is none."""
    state, whole = start(rules), 0
    for taken, step in enumerate(steps, 1):
        state = state.apply(step)
        if state.turn and not state.unresolved:
            whole = taken
    return list(steps[:whole])
