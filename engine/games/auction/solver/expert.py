"""The expert's choice at a table of two. It gets a seat's view and a source of chance, and nothing else."""

from random import Random

import numpy as np

from engine.games.auction.rules.referee import AuctionView
from engine.games.auction.solver import simplex, sweep
from engine.games.auction.solver.belief import Belief, belief
from engine.games.auction.solver.outlook import outlook
from engine.games.auction.solver.position import Floats, Hand, Position, Worth, choices, worth

_PILES_DRAWN = {0: 1, 1: 16, 2: 16, 3: 8, 4: 4}
"""How many possible piles are solved, by the number of cards still to be turned. Longer piles are estimated."""
_MOST_DEALS = 32
_LONGEST_KNOWN_PILE = 5
_UNLIKELY = 0.02


def choose(view: AuctionView, rng: Random) -> int:
    assert view.seat is not None
    rival = 1 - view.seat
    hands = view.hands[view.seat], view.hands[rival]
    bids = choices(hands[0])
    if len(bids) == 1:
        return bids[0]
    believed = _likely(belief(view, rival))
    sensible, haphazard = _payoffs(view, hands, believed, rng)
    # The opponent keeps to their habits as far as those are trusted, and otherwise does their worst.
    exploit = np.einsum("pij,pj->i", sensible, believed.by_habit) + np.einsum(
        "pij,pj->i", haphazard, believed.by_chance
    )
    untrusted = believed.chances - (believed.by_habit + believed.by_chance).sum(1)
    mix = simplex.best_mix(np.einsum("pij,p->ij", sensible, untrusted) + exploit[:, None])
    return rng.choices(bids, mix.tolist())[0]


def _likely(believed: Belief) -> Belief:
    keep = believed.chances >= _UNLIKELY
    powers = tuple(power for power, kept in zip(believed.powers, keep, strict=True) if kept)
    return Belief(powers, believed.chances[keep], believed.by_habit[keep], believed.by_chance[keep])


def _payoffs(view: AuctionView, hands: tuple[Hand, Hand], believed: Belief, rng: Random) -> tuple[Floats, Floats]:
    """For each power: the margins against a sensible opponent, and against one who bids at random."""
    assert view.seat is not None
    rules, own, powers = view.rules, view.powers[view.seat], believed.powers
    turns, lots = rules.pile_size - view.turn, [view.pot, *([card] for card in view.unseen)]
    # Weighing spare low bids too would take too long for a move.
    roots = [Position.of(rules, (own, power), hands, ())._replace(any_bid=False) for power in powers]
    worths = [[worth(rules, (own, power), lot) for lot in lots] for power in powers]
    known = turns == len(view.unseen)
    drawn = int(turns <= _LONGEST_KNOWN_PILE) if known else min(_PILES_DRAWN.get(turns, 0), _MOST_DEALS // len(powers))
    if not turns:
        last = _solved(roots, worths, [[]])
        return last, last
    gains = np.array([[root.gains(lot) for lot in each] for root, each in zip(roots, worths, strict=True)], float)
    carries = [root.carries(each[0]) for root, each in zip(roots, worths, strict=True)]
    sensible, haphazard = outlook(hands, gains[:, 0], gains[:, 1:], turns, carries)
    return _solved(roots, worths, _draw(len(view.unseen), turns, drawn, rng)) if drawn else sensible, haphazard


def _solved(roots: list[Position], worths: list[list[Worth]], dealt: list[list[int]]) -> Floats:
    """For each power, the mean payoffs over the piles. Powers under which ties end alike are solved together."""
    found: dict[int, Floats] = {}
    for root in dict.fromkeys(roots):
        alike = [at for at, other in enumerate(roots) if other == root]
        contests = [(tuple(sorted(worths[at][n] for n in pile)), worths[at][0]) for at in alike for pile in dealt]
        solved = np.array(sweep.solve_contests(root, contests))
        found |= dict(zip(alike, solved.reshape(len(alike), len(dealt), *solved.shape[1:]).mean(1), strict=True))
    return np.array([found[at] for at in range(len(roots))])


def _draw(unseen: int, turns: int, piles: int, rng: Random) -> list[list[int]]:
    """Possible piles, as card numbers from 1. Dealing them from whole shuffles keeps a few from being lopsided."""
    drawn: list[list[int]] = []
    deck: list[int] = []
    while len(drawn) < piles:
        if len(deck) < turns:
            deck = rng.sample(range(1, unseen + 1), unseen)
        drawn.append([deck.pop() for _ in range(turns)])
    return drawn
