"""What an auction needs when it is played here, or entered from a real table."""

from collections.abc import Sequence

from engine.core.referee import TABLE, Need, Step
from engine.games.auction.rules.keys import AuctionRules
from engine.games.auction.rules.referee import AuctionState, start, with_previews


def unseen(state: AuctionState) -> Step | None:
    """The step that a scorekeeper cannot see or need not enter, with nothing made up."""
    if state.awaits == "preview":
        return Step("preview", state.round, state.turn, {TABLE: None})
    if state.awaits == "power" and not state.rules.powers_public:
        return Step("power", 0, 0, dict.fromkeys(range(state.rules.players)))
    return None


def shown_at_end(state: AuctionState, steps: Sequence[Step]) -> tuple[Need, Sequence[str]] | None:
    """What the players of a real game still have to turn over, with all that it could be."""
    rules = state.rules
    if rules.powers and not rules.powers_public and steps[-1].kind != "power":
        return Need("power", 0, 0, tuple(range(rules.players)), True), rules.powers
    return None


def extra_round(state: AuctionState) -> Step | None:
    """An auction always plays all its rounds."""
    return None


def kept(rules: AuctionRules, steps: Sequence[Step]) -> list[Step]:
    """The steps as a log has them: the powers first, then whole turns. Empty if no turn is whole."""
    deals, state = [step for step in steps if step.kind == "power"][-1:], start(rules)
    taken: list[Step] = []
    whole = 0
    for step in [*deals, *(step for step in steps if step.kind != "power")]:
        # Once the powers are known, the referee no longer needs to be told what was seen.
        if step.kind != "seen" or state.doubts:
            state = state.apply(step)
            taken.append(step)
            whole = len(taken) if state.history and state.awaits in ("card", None) else whole
    return with_previews(rules, taken[:whole])
