"""Bots for auction games. All reckon in whole numbers, so that a tuned copy can match them exactly."""

from collections.abc import Sequence
from random import Random

from engine.auction.referee import View
from engine.auction.rules import AuctionRules
from engine.core.referee import Bot, Seat

BLUFF_CHANCE = 0.5


def _nearest(bids: Sequence[int], rules: AuctionRules, stake: int, best: int) -> int:
    """The bid nearest to `stake` on a scale where `best` meets the highest bid; the lower of two."""
    target, best = stake * rules.full_hand[-1], max(best, 1)
    return min(bids, key=lambda bid: abs(bid * best - target))


def _own_power(view: View) -> str | None:
    return None if view.seat is None else view.powers[view.seat]


def _possible(view: View, rival: Seat) -> list[str | None]:
    """The powers that a rival may have, before any bid is read."""
    if view.powers[rival] is not None or not view.rules.powers:
        return [view.powers[rival]]
    return [power for power in view.rules.powers if power not in view.powers]


def _suspected(view: View, rival: Seat) -> list[str | None]:
    """The powers for which a rival's bids lie closest to what the pots were worth."""
    rules, possible = view.rules, _possible(view, rival)
    if len(possible) == 1:
        return possible
    best, top = max(rules.best_worth.values()), rules.full_hand[-1]
    seen = [(turn.pot, turn.bids[rival]) for turn in view.history if rival in turn.bids]
    misses = [
        sum((bid * best - min(rules.worth(pot, power), best) * top) ** 2 for pot, bid in seen) for power in possible
    ]
    return [power for power, miss in zip(possible, misses, strict=True) if miss == min(misses)]


def _bid_on_swing(view: View, power: str | None, suspects: Sequence[str | None]) -> int:
    """Bid for what the pot gives the holder of `power`, plus the mean of what it denies the suspects."""
    rules = view.rules
    stake = len(suspects) * rules.worth(view.pot, power) + sum(rules.worth(view.pot, s) for s in suspects)
    best = len(suspects) * rules.best_worth[power] + sum(rules.best_worth[s] for s in suspects)
    return _nearest(view.options, rules, stake, best)


def _rivals(view: View) -> list[Seat]:
    return [seat for seat in view.bidders if seat != view.seat]


def random(view: View, rng: Random) -> int:
    return view.options[int(rng.random() * len(view.options))]


def matcher(view: View, rng: Random) -> int:
    power = _own_power(view)
    return _nearest(view.options, view.rules, view.rules.worth(view.pot, power), view.rules.best_worth[power])


def raiser(view: View, rng: Random) -> int:
    rules, power = view.rules, _own_power(view)
    matched = _nearest(rules.full_hand, rules, rules.worth(view.pot, power), rules.best_worth[power])
    # With nothing higher it gives a single card up cheaply, but fights for a carried pot.
    fallback = view.options[-1] if len(view.pot) > 1 else view.options[0]
    return next((bid for bid in view.options if bid > matched), fallback)


def blocker(view: View, rng: Random) -> int:
    return _bid_on_swing(view, _own_power(view), [p for rival in _rivals(view) for p in _possible(view, rival)])


def reader(view: View, rng: Random) -> int:
    return _bid_on_swing(view, _own_power(view), [p for rival in _rivals(view) for p in _suspected(view, rival)])


def bluffer(view: View, rng: Random) -> int:
    rules, power = view.rules, _own_power(view)
    early = (view.round - 1) * rules.pile_size + view.turn <= len(rules.deck) // 3
    if power is not None and not rules.powers_public and early and rng.random() < BLUFF_CHANCE:
        decoy = rules.powers[(rules.powers.index(power) + 1) % len(rules.powers)]
        return _nearest(view.options, rules, rules.worth(view.pot, decoy), rules.best_worth[decoy])
    return reader(view, rng)


BOTS = {
    "random": Bot("Shuffles its bids and plays the top one.", random),
    "matcher": Bot("Bids in proportion to what the pot is worth to it.", matcher),
    "raiser": Bot("Bids one above what the matcher would.", raiser),
    "blocker": Bot("Bids for what it wants and for what its opponents may want.", blocker),
    "reader": Bot("Works out its opponents' powers from their bids, and blocks those.", reader),
    "bluffer": Bot("A reader that often bids as if it had another power, early in the game.", bluffer),
}
