"""What the table bot sees in a bid: how it stands to the pot, and to the bids that simple plans would lay.

All is a share or a place in the hand, so that what was learnt carries over to other decks and other bids.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random

from engine.core.choosing import Features, Move, Prior, Stint
from engine.core.record import Record
from engine.core.referee import Seat
from engine.games.auction.play import bots
from engine.games.auction.play.appeal import appeal, keenness
from engine.games.auction.play.learning import bids
from engine.games.auction.rules.keys import AuctionRules
from engine.games.auction.rules.referee import AuctionView
from engine.games.auction.rules.settling import goes_low

SIZES = ("worth", "rank", "face")
"""A pot's, from 0 to 1: its worth to the player against the best card's, its rank among the prizes, its face value."""
HEIGHTS = ("scale", "place")
"""A bid's, from 0 to 1: against the highest bid, and its place in the hand."""
SIGNS = ("any", "own", "carried", "outbid", "harmful")
"""What may be true of a pot: it shows one's symbol, was carried, is dear to contest, or costs points to bid high on."""
PLANS = ("match", "raise", "top", "face match")
BESIDE_RIVALS = ("beats", "beats by worth", "ties", "wasted", "sure")
"""From the learner: the rivals' bids that a bid beats or ties, and whether a lower does as well, or it beats all."""
NEAR = 2
"""How many places from a plan's bid still tell that it was followed."""

_USUAL = {"scale from worth": -2.0, "place from worth": -2.0, "place from rank": -2.5, "scale from face": -1.0}
_USUAL |= {"place, harmful": -2.0, "lowest, harmful": 1.0, "match +0": 0.3, "match +1": 0.3, "lowest, outbid": 0.3}
_SPREADS = {
    **{f"{height} from {size}": 6.0 for height in HEIGHTS for size in SIZES},
    **{f"{height} squared": 3.0 for height in HEIGHTS},
    "scale": 3.0,
    **dict.fromkeys(BESIDE_RIVALS, 1.0),
    **{
        f"{end}, {sign}": spread
        for end, spread in (("place", 2.0), ("lowest", 1.0), ("highest", 1.0))
        for sign in SIGNS
    },
    **{f"{plan} {off:+}": 0.8 for plan in PLANS for off in range(-NEAR, NEAR + 1)},
}
PRIORS = {name: Prior(_USUAL.get(name, 0), spread) for name, spread in _SPREADS.items()}


@lru_cache(maxsize=64)
def prizes(rules: AuctionRules, power: str | None) -> list[int]:
    """What bidding high on each card of the deck is worth."""
    return [keenness(rules, appeal(rules).cards[power], (card,)) for card in rules.deck]


def _at_stake(rules: AuctionRules, face: int) -> int:
    return -face if goes_low(rules, face) else face


def best_face(rules: AuctionRules) -> int:
    return max(1, *(_at_stake(rules, card.value) for card in rules.deck))


def features(view: AuctionView) -> list[Features]:
    rules, hand, power = view.rules, view.options, bots.own_power(view)
    (cards, bests), deck = appeal(rules), prizes(rules, power)
    worth, face = keenness(rules, cards[power], view.pot), max(_at_stake(rules, sum(c.value for c in view.pot)), 0)
    sizes = (
        min(max(worth, 0) / max(bests[power], 1), 1),
        sum((prize < worth) + (prize <= worth) for prize in deck) / (2 * len(deck)),
        min(face / best_face(rules), 1),
    )
    top = bots.plan(view, bots.possible)
    plans = (
        hand.index(bots.matching(view, hand, [power])),
        bots.raised(view),
        top,
        hand.index(bots.nearest(hand, rules, face, best_face(rules))),
    )
    holds = (True, any(power in card.symbols for card in view.pot), len(view.pot) > 1, top == 0, worth < 0)
    signs, found = [sign for sign, true in zip(SIGNS, holds, strict=True) if true], []
    for at, (scale, place, beats, ties, gains) in enumerate(bids(view)):
        seen = {"scale": scale, "scale squared": scale**2, "place squared": place**2}
        seen |= zip(BESIDE_RIVALS, (beats, beats * sizes[0], ties, gains == 0, beats == 1), strict=True)
        for name, size in zip(SIZES, sizes, strict=True):
            seen |= {f"scale from {name}": (scale - size) ** 2, f"place from {name}": (place - size) ** 2}
        for sign in signs:
            seen |= {f"place, {sign}": place, f"lowest, {sign}": at == 0, f"highest, {sign}": at == len(hand) - 1}
        seen |= {f"{plan} {at - its:+}": 1 for plan, its in zip(PLANS, plans, strict=True) if abs(at - its) <= NEAR}
        found.append(seen)
    return list(found)


def stints(record: Record, seat: Seat, moves: Sequence[Move], guesses: int, rng: Random) -> Iterator[Stint]:
    """A stint is a game. A power that nobody wrote down may be any that no other player is known to hold."""
    yield [[_holding(move, seat, power) for move in moves] for power in bots.possible(moves[0].view, seat)]


def _holding(move: Move, seat: Seat, power: str | None) -> Move:
    powers = move.view.powers
    return Move(move.view._replace(powers=(*powers[:seat], power, *powers[seat + 1 :])), move.chosen)
