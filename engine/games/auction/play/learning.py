"""What the learner sees in an auction. The kernel compiles `see_position` and `see_bid` as they stand here.

All is a share or a place, so that what was learnt is a good start under other rules.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from engine.games.auction.play.appeal import appeal, keenness
from engine.games.auction.rules.cards import Card
from engine.games.auction.rules.keys import AuctionRules
from engine.games.auction.rules.referee import AuctionView
from engine.games.auction.rules.settling import goes_low
from engine.games.learning.network import Row, Sight, blank

TELLING = 8.0
"""How fast a power grows less likely as a bid lies further from what its holder would lay."""
DOUBT = 1e-4
"""Added to each power's chance on every turn, so that none is ever ruled out."""


class Pile(NamedTuple):
    """The pot and the cards to come, all public. Worths are means over the powers, and a usual card's is 1."""

    pot: float
    carried: bool
    low: bool
    rank: float
    """The share of the unseen cards that are worth less than the pot."""
    rest: float
    best: float
    shown_next: float
    shown_all: float
    left: int
    left_in_game: int


class Stakes(NamedTuple):
    """What hangs on the powers, by the seat's beliefs. `seeming` is the pot's worth to it as its rivals would guess."""

    mine: float
    theirs: float
    keenest: float
    seeming: float
    exposed: float
    lead: float
    round_lead: float


class Hand(NamedTuple):
    """A seat's bids, or all those of the rivals who bid. The highest bid of the rules is 1."""

    size: int
    mean: float
    lowest: float
    highest: float


class Bid(NamedTuple):
    """`beats` and `ties` are shares of the rivals' bids. `gains` is its lead in those over the next lower bid."""

    scale: float
    place: float
    beats: float
    ties: float
    gains: float


def see_position(x: Row, pile: Pile, stakes: Stakes, own: Hand, rivals: Hand, edge: float, power: int) -> None:
    """`edge` is the chance that one of its bids beats one of theirs. `power` is -1 where it cannot matter which."""

    def bent(value: float) -> float:
        return 3 * value / (2 + abs(value))

    swing, near, far = (stakes.mine + stakes.theirs) / 2, 1 / sqrt(pile.left + 1), 1 / sqrt(pile.left_in_game + 1)
    at_stake, more = abs(swing) + abs(pile.rest) * pile.left + 0.01, own.mean - rivals.mean
    x[1], x[2], x[3], x[4] = bent(stakes.mine - 1), bent(stakes.theirs - 1), bent(pile.pot - 1), bent(2 * swing - 2)
    x[5], x[6] = bent(stakes.keenest - stakes.theirs), bent(2 * (stakes.mine - stakes.theirs))
    x[7], x[8], x[9] = bent(3 * (stakes.seeming - stakes.mine)), 2 * stakes.exposed - 1, 3 * pile.rank - 1.5
    x[10], x[11] = bent(3 * pile.rest - 3), bent(pile.best - swing)
    x[12], x[13] = 2 * swing / at_stake, bent(2 * swing * (pile.left + 1) / at_stake - 2)
    x[14], x[15], x[16], x[17] = pile.carried, pile.low, bent(pile.shown_next), bent(pile.shown_all)
    x[18], x[19], x[20], x[21] = 4 * near - 2, 3 * far - 1, pile.left / 5 - 1, pile.left == pile.left_in_game
    x[22], x[23] = bent(stakes.lead * far), bent(stakes.round_lead * near)
    x[24], x[25], x[26] = stakes.lead / 5, bent(more * at_stake * far), bent(more * at_stake * near)
    x[27], x[28] = bent((edge - 0.5) * at_stake * far * 2), bent((stakes.lead + 2 * (edge - 0.5) * at_stake) * far)
    x[29], x[30], x[31], x[32] = 4 * own.mean - 2, 4 * rivals.mean - 2, 4 * more, 6 * edge - 3
    x[33], x[34] = 3 * own.highest - 2, 3 * rivals.highest - 2
    x[35], x[36] = bent(10 * (own.highest - rivals.highest)), bent(10 * (own.lowest - rivals.lowest))
    x[37], x[38], x[39] = bent(own.size - pile.left - 1), bent(rivals.size / own.size - 1), bent(swing * far)
    if power >= 0:
        x[40 + power] = 1


def see_bid(x: Row, bid: Bid, rank: float) -> None:
    def between(first: int, knots: int, value: float) -> None:
        at = min(int(value * (knots - 1)), knots - 2)
        x[first + at + 1] = value * (knots - 1) - at
        x[first + at] = 1 - (value * (knots - 1) - at)

    scale, place, beats, ties, gains = bid
    middle = beats + ties / 2
    x[1], x[2], x[3], x[4] = 4 * scale - 2, 4 * place - 2, 4 * middle - 2, ties > 0
    x[5], x[6], x[7] = 8 * (scale - 0.5) ** 2, 8 * (place - 0.5) ** 2, 8 * (middle - 0.5) ** 2
    x[8], x[9], x[10], x[11] = place == 0, place == 1, beats == 1, beats + ties == 0
    x[12], x[13], x[14] = gains == 0, 3 * gains, 3 * ties
    x[15], x[16] = ties > 0 and beats + ties > 0.999, ties > 0 and beats == 0
    x[17], x[18], x[19] = 3 * abs(place - rank), 3 * abs(middle - rank), 3 * abs(scale - rank)
    between(20, 10, scale)
    between(30, 9, place)
    between(39, 9, middle)


@lru_cache(maxsize=64)
def worths(rules: AuctionRules) -> tuple[dict[Card, int], float]:
    """What bidding high on each card is worth, summed over the powers; and what makes a usual card's worth 1."""
    cards, powers = appeal(rules).cards, rules.powers or (None,)
    summed = {card: sum(keenness(rules, cards[power], (card,)) for power in powers) for card in rules.deck}
    return summed, len(powers) * len(rules.deck) / max(sum(abs(summed[card]) for card in rules.deck), 1)


def _keen(rules: AuctionRules, pot: tuple[Card, ...]) -> list[int]:
    return [keenness(rules, appeal(rules).cards[power], pot) for power in rules.powers or (None,)]


def _shares(values: Sequence[float]) -> list[float]:
    return [value / sum(values) for value in values]


def _mean(values: Sequence[float], chances: Sequence[float]) -> float:
    return sum(value * chance for value, chance in zip(values, chances, strict=True))


def _suspicion(view: AuctionView, seat: int) -> list[float]:
    """An onlooker's chance for each power that a seat holds it, from how its bids followed the pots' worths."""
    rules, unit = view.rules, worths(view.rules)[1]
    if rules.powers_public or not rules.powers:
        return [float(view.powers[seat] == power) for power in rules.powers or (None,)]
    chances = _shares([1.0] * len(rules.powers))
    for turn in (turn for turn in view.history if seat in turn.bids):
        keen, scale = _keen(rules, turn.pot), turn.bids[seat] / max(rules.full_hand[-1], 1)
        misses = [scale - min(max((own + sum(keen) / len(keen)) * unit / 4, 0), 1) for own in keen]
        chances = _shares([p / (1 + TELLING * miss**2) + DOUBT for p, miss in zip(chances, misses, strict=True)])
    return chances


def _stakes(view: AuctionView, seat: int) -> Stakes:
    rules, unit = view.rules, worths(view.rules)[1]
    powers, keen, cards = rules.powers or (None,), _keen(rules, view.pot), appeal(rules).cards
    own, seems = [float(power == view.powers[seat]) for power in powers], _suspicion(view, seat)
    beliefs = {
        rival: _shares(
            [p * (1 - mine * bool(rules.powers)) for p, mine in zip(_suspicion(view, rival), own, strict=True)]
        )
        for rival in range(rules.players)
        if rival != seat
    }

    def points(taker: int, chances: Sequence[float], since: int) -> float:
        turns = [turn for turn in view.history if taker in turn.takers and turn.round >= since]
        return _mean([sum(cards[p][c] / len(t.takers) for t in turns for c in t.pot) for p in powers], chances)

    theirs = [_mean(keen, belief) * unit for rival, belief in beliefs.items() if rival in view.bidders]
    lead, round_lead = (
        unit * (points(seat, own, since) - max(points(rival, belief, since) for rival, belief in beliefs.items()))
        for since in (0, view.round)
    )
    mine, seeming = _mean(keen, own) * unit, _mean(keen, seems) * unit
    return Stakes(mine, sum(theirs) / len(theirs), max(theirs), seeming, _mean(seems, own), lead, round_lead)


def _pile(view: AuctionView) -> Pile:
    rules, (summed, unit) = view.rules, worths(view.rules)
    keen, rest, shown = _keen(rules, view.pot), [summed[c] for c in view.unseen], [summed[c] for c in view.upcoming]
    pot, unit, many = sum(keen), unit / len(keen), max(len(rest), 1)
    return Pile(
        pot * unit,
        len(view.pot) > 1,
        goes_low(rules, sum(card.value for card in view.pot)),
        sum((worth < pot) + (worth <= pot) for worth in rest) / (2 * many),
        sum(rest) * unit / many,
        max([0, *rest]) * unit,
        shown[0] * unit - 1 if shown else 0,
        sum(shown) * unit / len(shown) - 1 if shown else 0,
        rules.pile_size - view.turn,
        rules.turns - len(view.history) - 1,
    )


def rivals_bids(view: AuctionView) -> list[int]:
    return [bid for rival in view.bidders if rival != view.seat for bid in view.hands[rival]]


def bids(view: AuctionView) -> list[Bid]:
    """Each option beside the bids that the rivals have left. The table bot sees these too."""
    hand, theirs, top = view.options, rivals_bids(view), max(view.rules.full_hand[-1], 1)
    below, equal = [sum(other < bid for other in theirs) for bid in hand], [theirs.count(bid) for bid in hand]
    reach = [2 * under + same for under, same in zip(below, equal, strict=True)]
    return [
        Bid(
            bid / top,
            at / max(len(hand) - 1, 1),
            below[at] / len(theirs),
            equal[at] / len(theirs),
            (reach[at] - reach[at - 1] if at else 2) / (2 * len(theirs)),
        )
        for at, bid in enumerate(hand)
    ]


def sight(view: AuctionView) -> Sight:
    assert view.seat is not None
    rules, pile, options, top = view.rules, _pile(view), bids(view), max(view.rules.full_hand[-1], 1)
    own, rivals = (
        Hand(len(hand), sum(hand) / len(hand) / top, min(hand) / top, max(hand) / top)
        for hand in (view.options, rivals_bids(view))
    )
    edge = sum(bid.beats + bid.ties / 2 for bid in options) / len(options)
    power = -1 if rules.symmetric else rules.powers.index(str(view.powers[view.seat]))
    seen = Sight([1.0, *blank()[1:]], [blank() for _ in options])
    see_position(seen.position, pile, _stakes(view, view.seat), own, rivals, edge, power)
    for row, bid in zip(seen.moves, options, strict=True):
        see_bid(row, bid, pile.rank)
    return seen
