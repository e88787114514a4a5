"""What happened on a turn, in the table's words. All of it is read from the referee's record."""

from collections.abc import Sequence

from engine.core.words import listed
from engine.games.auction.rules.keys import AuctionRules
from engine.games.auction.rules.referee import AuctionView
from engine.games.auction.rules.settling import Seats, Turn


def _who(seats: Seats, names: Sequence[str], one: str = "", many: str = "") -> str:
    return f"{listed(names[seat] for seat in seats)} {one if len(seats) == 1 else many}".rstrip()


def _tie(rules: AuctionRules, turn: Turn, names: Sequence[str]) -> str:
    level, standing = turn.ranking.leaders, turn.ranking.standing
    if len({turn.bids[seat] for seat in level}) > 1:
        return "Every bid is cancelled"
    bid = standing[0] if standing else turn.bids[level[0]]
    if len(level) == rules.players:
        return f"{'Both' if rules.players == 2 else 'All'} bid {bid}"
    return f"{_who(level, names)} tie at {bid}{', the lowest' if turn.ranking.lowest else ''}"


def _taken(rules: AuctionRules, turn: Turn, names: Sequence[str], prize: str) -> str:
    taker, (level, standing, lowest, cancelled) = _who(turn.leaders, names), turn.ranking
    if len(level) > 1:
        why = f", which favours {turn.tie_break.favourite}" if turn.tie_break else ""
        return f"{_tie(rules, turn, names)}: {taker} takes {prize} by the tie-break{why}."
    why = "is the only bid left" if len(standing) == 1 else "is the lowest bid" if lowest else "beats"
    beaten = f" {listed(standing[1:])}" if len(standing) > 1 and not lowest else ""
    equal = listed(f"{bid}s" for bid in sorted({turn.bids[seat] for seat in cancelled}))
    return f"{f'The {equal} cancel. ' if equal else ''}{taker} takes {prize}: {standing[0]} {why}{beaten}."


def _refunds(turn: Turn, names: Sequence[str]) -> str:
    return f" {_who(turn.refunded, names, 'gets their bid', 'get their bids')} back." if turn.refunded else ""


def told(rules: AuctionRules, turn: Turn, names: Sequence[str]) -> str:
    prize = f"the {turn.pot[0]}" if len(turn.pot) == 1 else f"the pot of {len(turn.pot)} cards"
    if turn.result == "won":
        return _taken(rules, turn, names, prize) + _refunds(turn, names)
    tie = _tie(rules, turn, names)
    if turn.leaders != turn.ranking.leaders:
        tie += f", and the tie-break leaves {_who(turn.leaders, names)}"
    if turn.result == "split":
        return f"{tie}: they share {prize}."
    if turn.result == "discarded":
        return f"{tie}: {'the pile is empty, so ' if rules.tie == 'carry' else ''}nobody gets {prize}."
    if turn.turn == rules.pile_size:
        return f"{tie}: the pot stays for the next round."
    out = tuple(seat for seat in sorted(turn.bids) if seat not in turn.leaders and rules.tie_bidders == "tied")
    sitting = f" {_who(out, names, 'sits', 'sit')} out until it is won." if out else ""
    return f"{tie}: the next card joins the pot.{sitting}"


def one_ending(view: AuctionView, turn: Turn, names: Sequence[str]) -> str:
    """What sets one way in which a turn may have ended apart from the others."""
    taking = _who(turn.leaders, names, "takes it.", "stay tied.")
    refunds = _refunds(turn, names) or " No bid comes back." * any(other.refunded for other in view.doubts)
    return (taking * any(other.leaders != turn.leaders for other in view.doubts) + refunds).strip()


def news(view: AuctionView, names: Sequence[str]) -> list[str]:
    rules = view.rules
    if not view.history:
        losses = ", but the lowest takes one below 0" * (rules.has_losses and rules.negative_to == "lowest")
        cancelling = " Equal bids cancel." * (rules.equal_bids == "cancel")
        spending = "Each bid can be played once a round." if rules.bids_are_spent else "Some bids come back."
        return [f"The highest bid takes the card{losses}.{cancelling} {spending}"]
    # A player who sat out has missed every turn since their last bid.
    since = max(at for at, turn in enumerate(view.history) if view.seat is None or view.seat in turn.bids)
    lines = [told(rules, turn, names) for turn in view.history[since:]]
    if view.history[-1].round < view.round:
        lines[-1] += f" Round {view.round} begins, with all bids back."
    return lines
