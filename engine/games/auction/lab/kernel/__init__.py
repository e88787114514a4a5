"""Auction games in compiled code: a tuned copy of the referee and the plain bots. Importing it loads Numba."""

import hashlib
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from engine.core.referee import TABLE, Step
from engine.games.auction.lab.kernel import layout as k
from engine.games.auction.lab.kernel.bidding import Luck
from engine.games.auction.lab.kernel.playing import play
from engine.games.auction.lab.kernel_scope import COMPILED_BOTS
from engine.games.auction.rules.keys import AuctionRules
from engine.stats.intervals import Tally
from engine.stats.simulation import Totals

_CHUNK_DRAWS = 2**22
_BATCH_DRAWS = 2**17
"""Random numbers are made this many at a time, so that they stay in the processor's cache."""


class Traced(NamedTuple):
    """One of the kernel's games. `luck[turn][seat]` is the 32 bits that a bot drew on."""

    steps: list[Step]
    luck: list[list[int]]


class Kernel:
    """Plays one match. Making the first one compiles the code, or loads it. Threads may share it."""

    def __init__(self, rules: AuctionRules, bots: tuple[str, ...]) -> None:
        self.rules, self.bots = rules, bots
        self._draws = rules.players + len(rules.deck) * (rules.players + 1)
        effort = 1 if max(map(COMPILED_BOTS.index, bots)) < k.BLOCKER else 2 * rules.players
        self.chunk = k.LANES * max(_CHUNK_DRAWS // (effort * self._draws * k.LANES), 1)
        """A number of games that takes a small part of a second."""
        self.play("", 1)

    def _luck(self, stream: str, games: int, blocks: int) -> Iterator[tuple[Luck, int]]:
        """Batches of luck, each with the number of games that are still to play."""
        source = np.random.SFC64(int.from_bytes(hashlib.blake2b(stream.encode(), digest_size=16).digest()))
        for left in range(games, 0, -blocks * k.LANES):
            size = min(blocks, -(-left // k.LANES)) * self._draws * k.LANES
            yield source.random_raw(size // 2).view(np.uint32).reshape(-1, self._draws, k.LANES), left

    def play(self, stream: str, games: int) -> Totals:
        tables = k.tables_for(self.rules, self.bots)
        for luck, left in self._luck(stream, games, max(_BATCH_DRAWS // (self._draws * k.LANES), 1)):
            play(tables, luck, left)
        sums, tallies, highest = tables["sums"][0].tolist(), {}, {}
        for key, (column, unit, n) in _columns(self.rules).items():
            counted, x, xx, most = sums[column]
            if counted and n:
                tallies[key] = Tally(int(counted), x / unit, counted * n, xx / unit**2, x / unit * n, counted * n * n)
                highest[key] = most / unit
        turns = highest["turns"] = len(self.rules.deck)
        tallies["turns"] = Tally(games, games * turns, games, games * turns**2, games * turns, games)
        return Totals(games, tallies, highest)

    def trace(self, stream: str, games: int) -> Iterator[Traced]:
        """The first games that `play` plays, move by move."""
        rules, players, turns = self.rules, self.rules.players, len(self.rules.deck)
        tables = k.tables_for(rules, self.bots)
        for luck, left in self._luck(stream, games, 1):
            play(tables, luck, left)
            t = tables[0]
            for g in range(min(left, k.LANES)):
                powers = [rules.powers[power] for power in t["power"][:players, g]] if rules.powers else []
                steps = [Step("power", 0, 0, dict(enumerate(powers)))] if powers else []
                played = zip(t["deck"][:turns, g].tolist(), t["bid"][:turns, :players, g].tolist(), strict=True)
                for index, (card, bids) in enumerate(played):
                    when = index // rules.pile_size + 1, index % rules.pile_size + 1
                    steps.append(Step("card", *when, {TABLE: rules.deck[card]}))
                    steps.append(Step("bid", *when, {seat: bid for seat, bid in enumerate(bids) if bid != k.NO_BID}))
                yield Traced(steps, luck[0, players:, g].reshape(turns, -1)[:, 1:].tolist())


def _columns(rules: AuctionRules) -> dict[str, tuple[int, int, int]]:
    """For each tally: its column, how many of the column's units make one, and a game's `n`."""
    turns, lead = len(rules.deck), k.WHOLE * (rules.players - 1)
    columns = {
        "ties": (k.TIED, 1, turns),
        "longest_chain": (k.LONGEST_CHAIN, 1, 1),
        "cards_lost": (k.DISCARDED, 1, turns),
        "points_carried": (k.CARRIED, 1, rules.worth(rules.deck, None)),
        "powers_decided": (k.POWERS_DECIDED, 1, bool(rules.powers)),
        "draws": (k.DRAWN, 1, 1),
        "margin": (k.MARGIN, k.WHOLE, 1),
        "lead_changes": (k.LEAD_CHANGES, 1, 1),
        "comebacks": (k.COMEBACK, 1, 1),
        "after_decided": (k.SETTLED_TURNS, 1, turns),
        "first_seat": (k.FIRST_SEAT, 1, 1),
        "sitter_share": (k.SITTER_SHARE, k.WHOLE, 1),
        "sitter_lead": (k.SITTER_LEAD, lead, 1),
    }
    by_seat = {"wins": (k.WINS, 1), "share": (k.SHARE, k.WHOLE), "score": (k.SCORE, k.WHOLE), "lead": (k.LEAD, lead)}
    for name, (first, unit) in by_seat.items():
        columns |= {f"{name}:{seat}": (first + seat, unit, 1) for seat in range(rules.players)}
    return columns | {f"power:{power}": (k.POWER_WINS + at, 1, 1) for at, power in enumerate(rules.powers)}
