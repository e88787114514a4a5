"""What a choice is worth, found by making it: one game is played twice on the same cards, once each way."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from random import Random
from statistics import fmean
from typing import NamedTuple

from engine.answers.sections import Section
from engine.core.referee import TABLE, Seat, Step
from engine.core.words import signed
from engine.games.auction import AUCTION
from engine.games.auction.play import bots
from engine.games.auction.rules.keys import AuctionRules
from engine.games.auction.rules.referee import AuctionState, AuctionView
from engine.games.experiments import experiment as ex
from engine.games.experiments.experiment import Axes, Experiment, Played
from engine.games.experiments.simulated_measures import gap
from engine.stats.differences import interval
from engine.stats.intervals import FEWEST_GAMES
from engine.stats.simulation import Match, Pairs

_LEAD, _WINS = gap("gained", "Final lead gained"), gap("won", "Games won, in percentage points")
_PLENTY, _PLAIN = 3000, 400
_GIVEN_UP = 0.8
"""The hunter of small cards gives up the pots above this rank among the prizes."""
_SAME_CARDS = "Each game is played both ways, on the same cards, so that nothing but the choice differs."


class Fork(NamedTuple):
    """One way to go on from a position. `bid` is what the seat must lay now, and `player` takes its place."""

    state: AuctionState
    bid: int | None = None
    player: bots.Choose | None = None


Forking = Callable[[AuctionState], tuple[Seat, Fork, Fork] | None]
"""Gives the seat with a choice to make in a position, and the two ways."""


def _result(fork: Fork, seat: Seat, cards: Iterator[Step], kinds: Sequence[str], luck: str) -> tuple[float, float]:
    """The seat's lead over the others, and its part of the win."""
    state, forced, rng = fork.state, fork.bid, Random(luck)
    players = [fork.player if at == seat and fork.player else AUCTION.bot(kind).choose for at, kind in enumerate(kinds)]
    while need := state.need():
        if need.chance:
            state = state.apply(need.met({TABLE: next(cards).values[TABLE]}))
            continue
        bids = {at: players[at](state.view(at), rng) for at in need.seats}
        state, forced = state.apply(need.met(bids if forced is None else {**bids, seat: forced})), None
    outcome = state.outcome()
    scores = [float(score) for score in outcome.scores or ()]
    return scores.pop(seat) - fmean(scores), (seat in outcome.winners) / len(outcome.winners)


def _both_ways(forking: Forking, kinds: Sequence[str], steps: list[Step], end: AuctionState) -> Pairs:
    """What the first way gains over the second, at the game's first chance to choose."""
    state = AUCTION.start(end.rules)
    for at, step in enumerate(steps):
        if step.kind == "bid" and (found := forking(state)):
            seat, *forks = found
            cards = [later for later in steps[at:] if later.kind == "card"]
            one, other = (_result(fork, seat, iter(cards), kinds, repr(steps[-9:])) for fork in forks)
            return {_LEAD.key: (one[0] - other[0], 1), _WINS.key: (100 * (one[1] - other[1]), 1)}
        state = state.apply(step)
    return {}


def _sit_or_join(state: AuctionState) -> tuple[Seat, Fork, Fork] | None:
    sitter = next((seat for seat in range(state.rules.players) if seat not in state.bidders), None)
    if sitter is None:
        return None
    return sitter, Fork(state), Fork(state._replace(bidders=tuple(sorted((*state.bidders, sitter)))))


def _rank(view: AuctionView) -> float:
    """The share of the deck that is worth less than the pot to its player."""
    rules, power = view.rules, bots.own_power(view)
    return fmean(rules.worth([card], power) < rules.worth(view.pot, power) for card in rules.deck)


def _block_or_save(state: AuctionState) -> tuple[Seat, Fork, Fork] | None:
    """On a pot among the rival's best that lacks one's own symbol, while one's highest bid is unspent."""
    mine, theirs = state.powers[:2]
    shown, hand = {symbol for card in state.pot for symbol in card.symbols}, state.options(0)
    ready = len(hand) > 1 and hand[-1] == state.rules.full_hand[-1] and 1 in state.bidders
    if ready and theirs in shown and mine not in shown and _rank(state.view(1)) >= 0.6:
        return 0, Fork(state, hand[-1]), Fork(state, hand[0])
    return None


def _hunting_big(view: AuctionView, rng: Random) -> int:
    return view.options[-1 if _rank(view) >= 0.5 else 0]


def _hunting_small(view: AuctionView, rng: Random) -> int:
    rank = _rank(view)
    return view.options[0 if rank >= _GIVEN_UP else int((1 + 2 * rank / _GIVEN_UP) / 3 * len(view.options))]


def _big_or_small(state: AuctionState) -> tuple[Seat, Fork, Fork]:
    return 0, Fork(state, player=_hunting_big), Fork(state, player=_hunting_small)


class Dilemma(NamedTuple):
    """`ways` are the answers if the first way gains, and if it loses. `against` is whom the figures are for."""

    key: str
    question: str
    forking: Forking
    ways: tuple[str, str]
    tried: str
    against: str = "against"

    def experiment(self, rules: AuctionRules, kinds: Sequence[str]) -> Experiment:
        slow = set(kinds) - set(bots.BOTS)
        matches = {
            kind: Match.among(rules, kind).observed(
                partial(_both_ways, self.forking, (kind,) * rules.seats), _PLAIN if slow else _PLENTY
            )
            for kind in kinds
        }
        return Experiment(list(matches.values()), lambda played: [self._section(rules, matches, played)])

    def _section(self, rules: AuctionRules, matches: Mapping[str, Match], played: Played) -> Section:
        leads = {kind: played[match][_LEAD.key] for kind, match in matches.items()}
        if not (leads := {kind: tally for kind, tally in leads.items() if tally.games >= FEWEST_GAMES}):
            return Section(self.key, self.question, "It did not come up often enough in these games to tell.")
        spans = {kind: interval(_LEAD, tally, ex.RISK / 2 / len(leads)) for kind, tally in leads.items()}
        sides = {f"{kind} bots ({signed(at, 1)})": (low > 0) - (high < 0) for kind, (at, low, high) in spans.items()}
        ways = set(sides.values()) - {0}
        opening = "It depends on the others" if len(ways) > 1 else self.ways[-1 in ways] if ways else "Neither shows"
        unit = "round" if rules.win == "rounds" else AUCTION.score_unit
        wordings = (f"{verb} {self.against} {{}}" for verb in ("gains", "loses", "makes no clear difference"))
        answer = (
            f"{opening}. The bots tried {self.tried}. In {unit}s of final lead, that {ex.by_side(sides, *wordings)}."
        )
        charts = []
        for measure, title in ((_LEAD, "What does it do to the lead?"), (_WINS, "And to the games won?")):
            dots = ex.points(measure, ((kind, "", played[match][measure.key]) for kind, match in matches.items()))
            axes = Axes("Bots", measure.label, share=False)
            charts += ex.chart(f"{self.key}-{measure.key}", title, "", axes, dots, (0, "No gain"))
        return Section(self.key, self.question, answer, (), charts, [_SAME_CARDS])


SITTING_OUT = Dilemma(
    "sitting-out", "Is sitting out a tie good or bad?", _sit_or_join, ("Good", "Bad"),
    "sitting the first tie out, and not bidding on its pot with the others", "among",
)  # fmt: skip
BLOCKING = Dilemma(
    "blocking", "Block them, or save your high bids?", _block_or_save, ("Block", "Save"),
    "spending the highest bid, and not the lowest, on one big pot with only the opponent's symbol",
)  # fmt: skip
HUNTING = Dilemma(
    "hunting", "A few big cards, or many small ones?", _big_or_small, ("A few big ones", "Many small ones"),
    "laying the highest bids on the better half of the pots, instead of giving the best fifth up to win the rest",
)  # fmt: skip
