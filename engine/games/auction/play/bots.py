"""Bots for auction games. All reckon in whole numbers, so that the kernel can match them exactly."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from random import Random

from engine.core.referee import Bot, Seat
from engine.games.auction.play.appeal import appeal, keenness
from engine.games.auction.rules.cards import Powers
from engine.games.auction.rules.keys import AuctionRules
from engine.games.auction.rules.referee import AuctionView
from engine.games.auction.rules.settling import goes_low

LEANS = (0, 0, 1, 2)
"""How many cards above its plan a bot may go, each as likely. Without it, bots that think alike would always tie."""
BLUFF_CHANCE = 0.5
WORST_MISS = 3
"""The most that one bid counts against a power, in tenths of the highest bid: a card given up says little."""

Choose = Callable[[AuctionView, Random], int]


def nearest(bids: Sequence[int], rules: AuctionRules, pot: int, best: int) -> int:
    """The bid nearest to `pot` on a scale where `best` meets the highest bid; the lower of two."""
    target, best = pot * rules.full_hand[-1], max(best, 1)
    return min(bids, key=lambda bid: abs(bid * best - target))


def matching(view: AuctionView, bids: Sequence[int], powers: Powers) -> int:
    """The bid that matches what the pot is worth to these powers, on average."""
    rules, (cards, best) = view.rules, appeal(view.rules)
    pot = sum(max(keenness(rules, cards[power], view.pot), 0) for power in powers)
    return nearest(bids, rules, pot, sum(best[power] for power in powers))


def own_power(view: AuctionView) -> str | None:
    return None if view.seat is None else view.powers[view.seat]


def possible(view: AuctionView, rival: Seat) -> Powers:
    """The powers that a rival may have, before any bid is read."""
    if view.powers[rival] is not None or not view.rules.powers:
        return [view.powers[rival]]
    return [power for power in view.rules.powers if power not in view.powers]


def suspected(view: AuctionView, rival: Seat) -> Powers:
    """The powers for which a rival's bids lie closest to what the pots were worth."""
    rules, powers = view.rules, possible(view, rival)
    if len(powers) == 1:
        return powers
    cards, bests = appeal(rules)
    best, top = max(bests[power] for power in rules.powers), rules.full_hand[-1]
    seen = [(turn.pot, turn.bids[rival]) for turn in view.history if rival in turn.bids]

    def miss(power: str | None) -> int:
        gaps = (abs(bid * best - min(max(keenness(rules, cards[power], pot), 0), best) * top) for pot, bid in seen)
        return sum(min(10 * gap, WORST_MISS * top * best) for gap in gaps)

    misses = [miss(power) for power in powers]
    return [power for power, missed in zip(powers, misses, strict=True) if missed == min(misses)]


def plan(view: AuctionView, suspect: Callable[[AuctionView, Seat], Powers]) -> int:
    """The place of the bid that tops the expected one, if that is at most one card above a fair price. Else the lowest.

    A fair price counts what the pot gives the bot and what it denies the rivals alike.
    A pot that goes to the lowest bid is never given up, which would be to take it.
    """
    hand = view.options
    suspects = {rival: suspect(view, rival) for rival in view.bidders if rival != view.seat}
    expected = max(matching(view, view.hands[rival], powers) for rival, powers in suspects.items())
    theirs = [power for powers in suspects.values() for power in powers]
    fair = hand.index(matching(view, hand, theirs + [own_power(view)] * len(theirs)))
    enough = bisect_right(hand, expected)
    given_up = fair if goes_low(view.rules, sum(card.value for card in view.pot)) else 0
    return max(enough, fair) if enough <= fair + 1 and enough < len(hand) else given_up


def _contest(view: AuctionView, suspect: Callable[[AuctionView, Seat], Powers], rng: Random) -> int:
    return view.options[min(plan(view, suspect) + LEANS[int(rng.random() * len(LEANS))], len(view.options) - 1)]


def _wary(choose: Choose) -> Choose:
    """A bot that lays its lowest bid where a high one could only cost it points."""

    def wary(view: AuctionView, rng: Random) -> int:
        bid, cards = choose(view, rng), appeal(view.rules).cards[own_power(view)]
        return view.options[0] if keenness(view.rules, cards, view.pot) < 0 else bid

    return wary


def random(view: AuctionView, rng: Random) -> int:
    return view.options[int(rng.random() * len(view.options))]


def matcher(view: AuctionView, rng: Random) -> int:
    return matching(view, view.options, [own_power(view)])


def raised(view: AuctionView) -> int:
    """The place of the first bid above the matching one."""
    above = bisect_right(view.options, matching(view, view.rules.full_hand, [own_power(view)]))
    # With nothing higher it gives a single card up cheaply, but fights for a carried pot.
    return above if above < len(view.options) else (above - 1) * (len(view.pot) > 1)


def raiser(view: AuctionView, rng: Random) -> int:
    return view.options[raised(view)]


def blocker(view: AuctionView, rng: Random) -> int:
    return _contest(view, possible, rng)


def reader(view: AuctionView, rng: Random) -> int:
    return _contest(view, suspected, rng)


def bluffer(view: AuctionView, rng: Random) -> int:
    rules, power, honest = view.rules, own_power(view), reader(view, rng)
    early = len(view.history) < rules.turns // 3
    if power is not None and not rules.powers_public and early and rng.random() < BLUFF_CHANCE:
        decoy = rules.powers[(rules.powers.index(power) + 1) % len(rules.powers)]
        return matching(view, view.options, [decoy])
    return honest


BOTS = {
    "random": Bot("Shuffles its bids and plays the top one.", random),
    "matcher": Bot("Bids in proportion to what the pot is worth to it.", _wary(matcher)),
    "raiser": Bot("Bids one card above what the pot is worth to it.", _wary(raiser)),
    "blocker": Bot("Tops the bid that it expects if the pot is worth it, and otherwise bids low.", _wary(blocker)),
    "reader": Bot("Guesses its opponents' powers from their bids, and tops the bid that it expects.", _wary(reader)),
    "bluffer": Bot("Guesses its opponents' powers, and bluffs about its own early in the game.", _wary(bluffer)),
}
