"""The rows that a freeform game adds to the database: one for each bid, each prize bid on, each card and the game."""

import re
from typing import NamedTuple, cast

from engine.core.facts import Closeness, Facts, Small, Standing, Tiny, columns
from engine.core.record import Record
from engine.games.freeform.rules.transcript import Transcript


class FreeBid(NamedTuple):
    round: Small
    turn: Small
    seat: Tiny
    bid: float
    pot: float | None
    """The number that the prize starts with."""
    result: str
    """Highest, tied or lower: who took the prize is not known."""


class FreeTurn(NamedTuple):
    round: Small
    turn: Small
    card: str | None
    pot: float | None
    bidders: Tiny
    high_bid: float
    tied: bool


class FreeCard(NamedTuple):
    round: Small
    turn: Small
    seat: Tiny
    card: str


class FreeGame(NamedTuple):
    players: Tiny
    bid_turns: Small
    tied: Small


TABLES = {
    "freeform_bids": columns(FreeBid),
    "freeform_turns": columns(FreeTurn),
    "freeform_cards": columns(FreeCard),
    "freeform_games": columns(FreeGame),
}


def standings(state: Transcript) -> list[Standing]:
    """The turns. No score is known before the end."""
    moments = dict.fromkeys((reveal.round, reveal.turn) for reveal in state.reveals)
    return [Standing(*moment, (0,) * len(state.powers)) for moment in moments]


def pot(prize: str | None) -> float | None:
    found = re.match(r"[-−+]?[0-9]{1,12}(?:\.[0-9]+)?", prize or "")
    return float(found[0].replace("−", "-")) if found else None


def facts(record: Record) -> Facts:
    state = cast(Transcript, record.state)
    bids, turns, cards = [], [], list[FreeCard]()
    for reveal in state.reveals:
        moment, leaders, worth = (reveal.round, reveal.turn), reveal.leaders, pot(reveal.prize)
        cards += [FreeCard(*moment, seat, card) for seat, card in reveal.cards.items()]
        for seat, bid in reveal.bids.items():
            result = "lower" if seat not in leaders else "tied" if len(leaders) > 1 else "highest"
            bids.append(FreeBid(*moment, seat, float(bid), worth, result))
        if leaders:
            high = float(reveal.bids[leaders[0]])
            turns.append(FreeTurn(*moment, reveal.prize, worth, len(reveal.bids), high, len(leaders) > 1))
    game = FreeGame(len(record.players), len(turns), sum(turn.tied for turn in turns))
    rows = {"freeform_bids": bids, "freeform_turns": turns, "freeform_cards": cards, "freeform_games": [game]}
    powers = state.powers or (None,) * len(record.players)
    return Facts(
        len(standings(state)), powers, None, Closeness(), {}, cast("dict[str, list[tuple[object, ...]]]", rows)
    )
