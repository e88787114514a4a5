"""Auction games in compiled code: a tuned copy of the referee and the plain bots. Importing it loads Numba.

`g` is a lane, and so a game. Each loop over the lanes has no branch that depends on the game, so the processor takes
eight or sixteen games in one instruction. Numba widens every sum to 64 bits: the casts keep the lanes narrow.
Differential tests hold all of it to the referee.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple, cast

from engine.core.choosing import LEARNER, TABLE_BOT
from engine.core.referee import TABLE, Step
from engine.games.auction.lab.kernel import layout as k
from engine.games.auction.lab.kernel.playing import play
from engine.games.auction.lab.kernel.tables import numbers_for, tables_for
from engine.games.auction.lab.kernel_scope import RESTRICTIONS, parts_of_a_point
from engine.games.auction.rules.keys import AuctionRules
from engine.games.auction.rules.referee import with_previews
from engine.games.learning.kernel import Mind, mind_of
from engine.stats.intervals import Tally
from engine.stats.simulation import Match, Totals

_CHUNK_BIDS = 2**22
_FEWEST_LANES = 32
"""In practice. A lane that is left empty takes nearly as long as one with a plain bot."""
_DECIDED = ("after_decided", "runaways")
"""The tallies that need the turn on which a game was decided, which takes as long as a quick game itself."""


class Traced(NamedTuple):
    """One of the kernel's games. `luck[turn][seat]` is the 32 bits that a bot drew on."""

    steps: list[Step]
    luck: list[list[int]]


class Kernel:
    """Plays one match. Making the first one compiles the code, or loads it. Threads may share it."""

    def __init__(self, match: Match) -> None:
        self.match, self.rules = match, (rules := cast(AuctionRules, match.rules))
        self._numbers = numbers_for(rules, match.bots, match.weights)
        self._numbers["deciding"] = match.asks(*_DECIDED)
        thought = 1 + 4 * (TABLE_BOT in match.bots) + 16 * (LEARNER in match.bots)
        effort = 1 if max(self._numbers["bots"]) < k.BLOCKER else rules.players * thought
        self.chunk = k.LANES * max(_CHUNK_BIDS // (effort * rules.turns * rules.players * k.LANES), 1)
        """A number of games that takes a small part of a second."""
        play(tables_for({}, ""), self.mind(), 0)

    def mind(self) -> Mind:
        return mind_of(self.match.learners, RESTRICTIONS)

    def practice(self, stream: str, mind: Mind) -> Callable[[], None]:
        """Each call plays games until the mind's tape has about a batch of choices."""
        tables, m = tables_for(self._numbers, stream), mind[0]
        choices = self.rules.turns * list(m["brain"][: self.rules.players]).count(m["pupil"])
        games = min(max(int(m["batch"]) // choices, _FEWEST_LANES), k.LANES)
        return lambda: play(tables, mind, games)

    def play(self, stream: str, games: int) -> Totals:
        play(tables := tables_for(self._numbers, stream), self.mind(), games)
        sums, turns = tables["sums"][0].tolist(), self.rules.turns
        tallies = {"turns": Tally(games, games * turns, games, games * turns**2, games * turns, games)}
        highest: dict[str, float] = {"turns": turns}
        for key, (column, unit, n) in _columns(self.rules).items():
            counted, x, xx, most = sums[column]
            if counted and n and (self._numbers["deciding"] or key not in _DECIDED):
                tallies[key] = Tally(int(counted), x / unit, counted * n, xx / unit**2, x / unit * n, counted * n * n)
                highest[key] = most / unit
        (counted, x, xx, most), (_, n, nn, _) = sums[k.CARRIED], sums[k.TURNED]
        if counted:
            tallies["points_carried"] = Tally(int(counted), x, n, xx, (sums[k.CARRIED_AND_TURNED][2] - xx - nn) / 2, nn)
            highest["points_carried"] = most
        return Totals(games, tallies, highest)

    def trace(self, stream: str, games: int) -> Iterator[Traced]:
        """The first games that `play` plays, move by move."""
        rules, players, turns = self.rules, self.rules.players, self.rules.turns
        tables, mind = tables_for(self._numbers, stream), self.mind()
        tables["tracing"], t = True, tables[0]
        for left in range(games, 0, -k.LANES):
            play(tables, mind, min(left, k.LANES))
            for g in range(min(left, k.LANES)):
                powers = [rules.powers[power] for power in t["power"][:players, g]] if rules.powers else []
                steps = [Step("power", 0, 0, dict(enumerate(powers)))] if powers else []
                played = zip(t["deck"][:turns, g].tolist(), t["bid"][:turns, :players, g].tolist(), strict=True)
                for index, (card, bids) in enumerate(played):
                    when = index // rules.pile_size + 1, index % rules.pile_size + 1
                    steps.append(Step("card", *when, {TABLE: rules.deck[card]}))
                    steps.append(Step("bid", *when, {seat: bid for seat, bid in enumerate(bids) if bid != k.NO_BID}))
                yield Traced(
                    with_previews(rules, steps) if rules.preview else steps, t["luck"][:turns, :players, g].tolist()
                )


def _columns(rules: AuctionRules) -> dict[str, tuple[int, int, int]]:
    """For each tally: its column, how many of the column's units make one, and a game's `n`."""
    turns, point = rules.turns, 1 if rules.win == "rounds" else parts_of_a_point(rules)
    lead = point * (rules.players - 1)
    columns = {
        "ties": (k.TIED, 1, turns),
        "longest_chain": (k.LONGEST_CHAIN, 1, 1),
        "cards_lost": (k.DISCARDED, 1, turns),
        "powers_decided": (k.POWERS_DECIDED, 1, bool(rules.powers)),
        "draws": (k.DRAWN, 1, 1),
        "margin": (k.MARGIN, point, 1),
        "lead_changes": (k.LEAD_CHANGES, 1, 1),
        "comebacks": (k.COMEBACK, 1, 1),
        "after_decided": (k.SETTLED_TURNS, 1, turns),
        "runaways": (k.RUNAWAY, 1, 1),
        "first_seat": (k.FIRST_SEAT, 1, 1),
    }
    by_seat = {"wins": (k.WINS, 1), "share": (k.SHARE, k.A_WIN), "score": (k.SCORE, point), "lead": (k.LEAD, lead)}
    for name, (first, unit) in by_seat.items():
        columns |= {f"{name}:{seat}": (first + seat, unit, 1) for seat in range(rules.players)}
    for name, (first, unit) in {"power": (k.POWER_WINS, 1), "power_share": (k.POWER_SHARE, k.A_WIN)}.items():
        columns |= {f"{name}:{power}": (first + at, unit, 1) for at, power in enumerate(rules.powers)}
    return columns
