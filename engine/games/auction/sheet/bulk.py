"""A tuned copy of the referee and of `facts`, which judges thousands of whole games at once.

It only ever accepts. Whatever it doubts goes to the referee, so every refusal is the referee's own.
"""

from contextlib import suppress
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from engine.core.errors import FacedownError
from engine.core.facts import Closeness, Facts, Judged
from engine.core.referee import TABLE, Outcome
from engine.games.auction.rules.cards import Card
from engine.games.auction.rules.deciding import counts_bids, is_runaway
from engine.games.auction.rules.keys import FIRST_KEYS, AuctionRules
from engine.games.auction.sheet import bulk_deciding, spelling

COLUMNS = ("round", "turn", "card", "power", "bid")
KEYS = (*FIRST_KEYS, "symbols", "multipliers")

Array = NDArray[Any]
_OUT = -1
"""The bid of a player who sits out."""


def judge(rules: AuctionRules, rows: pl.DataFrame) -> Judged | None:
    """The games that are whole and legal, if any. `rows` has `game` and `seat` from 0, and the `COLUMNS` as text."""
    if rules.beyond(KEYS) or rules.has_losses or rules.tie == "split":
        # Shares of a split pot are exact fractions, which arrays cannot hold.
        return None
    faces = list(dict.fromkeys(rules.deck))
    readable, *arrays = _laid_out(rules, rows, faces)
    [accepted] = np.nonzero(readable & _GameArrays(rules, faces, *arrays).are_legal())
    return _GameArrays(rules, faces, *(array[accepted] for array in arrays)).judged(accepted) if len(accepted) else None


def _laid_out(rules: AuctionRules, rows: pl.DataFrame, faces: list[Card]) -> tuple[Array, Array, Array, Array]:
    """Which games' rows agree; and cards by game and turn, bids by game, turn and seat, and powers by game and seat."""
    cards, powers = {}, {power: at for at, power in enumerate(rules.powers)}
    for text in rows["card"].drop_nulls().unique():
        with suppress(FacedownError, ValueError):
            cards[text] = faces.index(spelling.read(rules, "card", text))
    numbers = rows.select(
        "game",
        "seat",
        pl.col("round", "turn", "bid").cast(pl.UInt16, strict=False),
        pl.col("card").replace_strict(cards, default=None, return_dtype=pl.Int32),
        pl.col("power").replace_strict(powers, default=None, return_dtype=pl.Int32),
        unstated=pl.col("power").is_null(),
    )
    game, seat, round_, turn, bid, card, power, unstated = numbers.cast(pl.Int32).fill_null(-1).to_numpy().T
    fit = (round_ >= 1) & (round_ <= rules.rounds) & (turn >= 1) & (turn <= rules.pile_size) & (seat < rules.players)
    fit &= (bid >= 0) & (card >= 0) & ((power >= 0) | (unstated == 1))
    shape = (game.max() + 1, len(rules.deck), rules.players)
    written = np.bincount(game, minlength=shape[0])
    game, seat, at, bid, card, power = (
        column[fit] for column in (game, seat, (round_ - 1) * rules.pile_size + turn - 1, bid, card, power)
    )
    turned, bids, held = np.full(shape[:2], -1), np.full(shape, _OUT), np.full(shape[::2], -1 if powers else 0)
    turned[game, at], bids[game, at, seat], held[game[power >= 0], seat[power >= 0]] = card, bid, power[power >= 0]
    readable = ((bids != _OUT).sum(axis=(1, 2)) == written) & (held >= 0).all(axis=1)
    readable[game[(turned[game, at] != card) | ((held[game, seat] != power) & (power >= 0))]] = False
    return readable, turned, bids, held


class _GameArrays:
    def __init__(self, rules: AuctionRules, faces: list[Card], cards: Array, bids: Array, powers: Array) -> None:
        self.rules, self.faces, self.cards, self.bids, self.powers = rules, faces, cards, bids, powers
        self.bidding, self.high = bids != _OUT, bids.max(axis=2)
        self.leading = bids == self.high[..., None]
        self.won = self.leading.sum(axis=2) == 1
        self.turn = np.broadcast_to(np.arange(cards.shape[1]) % rules.pile_size + 1, cards.shape)
        self.round = np.broadcast_to(np.arange(cards.shape[1]) // rules.pile_size + 1, cards.shape)
        self.carried = ~self.won & (self.turn < rules.pile_size) & (rules.tie == "carry")

    def _running(self, values: Array, goes_on: Array) -> Array:
        """Each turn's values, plus those of the turn before wherever that one `goes_on`."""
        total = values.astype(np.int64)
        for at in range(1, total.shape[1]):
            total[goes_on[:, at - 1], at] += total[goes_on[:, at - 1], at - 1]
        return total

    def are_legal(self) -> Array:
        rules = self.rules
        legal: Array = (np.sort(self.cards, axis=1) == sorted(map(self.faces.index, rules.deck))).all(axis=1)
        if rules.powers:
            legal &= (np.diff(np.sort(self.powers, axis=1), axis=1) > 0).all(axis=1)
        called = np.ones_like(self.bidding)
        if rules.tie_bidders == "tied":
            called[:, 1:] = np.where(self.carried[:, :-1, None], self.leading[:, :-1], True)
        by_round = self.bids.reshape(len(self.bids), rules.rounds, rules.pile_size, rules.players)
        for bid in set(rules.bids):
            legal &= ((by_round == bid).sum(axis=2) <= rules.bids.count(bid)).all(axis=(1, 2))
        legal &= ((called == self.bidding) & np.isin(self.bids, [_OUT, *rules.bids])).all(axis=(1, 2))
        return legal

    def judged(self, accepted: Array) -> Judged:
        rules, cards, won, carried = self.rules, self.cards, self.won, self.carried
        powers = rules.powers or (None,)
        value = np.array([card.value for card in self.faces])[cards]
        by_seat = cards[..., None], self.powers[:, None, :]
        worth = np.array([[rules.worth([card], power) for power in powers] for card in self.faces])[by_seat]
        shows = np.array([[power in card.symbols for power in powers] for card in self.faces])[by_seat]
        pot, size = self._running(value, carried), self._running(np.ones_like(value), carried)
        at_stake, takes = self._running(worth, carried), self.leading & won[..., None]
        standings, faces = (at_stake * takes).cumsum(axis=1), (pot[..., None] * takes).sum(axis=1)
        chain = self._running(~won, ~won & (self.turn < rules.pile_size)) * ~won
        lost, top = ~won & ~carried, standings[:, -1] == standings[:, -1].max(axis=1, keepdims=True)
        if counts_bids(rules):
            decided = bulk_deciding.decided(rules, top[:, 0], self.bids, worth, at_stake - worth, standings)
        else:
            reach = standings + worth[:, ::-1].cumsum(axis=1)[:, ::-1] - worth + at_stake * carried[..., None]
            rivals = ~top[:, None] & (reach >= standings.max(axis=2, where=top[:, None], initial=0)[..., None])
            decided = (rivals.any(axis=2) * np.arange(2, rules.turns + 2)).max(axis=1, initial=1)
        decided = np.where(top.sum(axis=1) > 1, rules.turns, decided)
        by_faces = faces == faces.max(axis=1, keepdims=True)
        game, seat = np.indices(faces.shape)
        summary = {
            "game_id": game[:, 0],
            "tied": (~won).sum(axis=1),
            "longest_chain": chain.max(axis=1),
            "cards_discarded": (size * lost).sum(axis=1),
            "points_turned": value.sum(axis=1),
            "points_carried": (value * carried).sum(axis=1),
            "points_discarded": (pot * lost).sum(axis=1),
            "powers_decided": (top != by_faces).any(axis=1) if rules.powers else None,
            "runaway": is_runaway(rules.turns, decided),
            "carried_taken": ((pot - value) * won).sum(axis=1),
        }
        seats = {"game_id": game, "seat": seat, "face_score": faces, "sat_out": (~self.bidding).sum(axis=1)}
        tables = {
            "events": self._events(),
            "bids": self._bid_rows(pot, size, self._running(shows, carried) > 0, at_stake * takes),
            "turns": self._turn_rows(pot, size, chain),
            "auction_seats": pl.DataFrame({name: column.ravel() for name, column in seats.items()}),
            "auction_games": pl.DataFrame(summary),
        }
        narrowed = (size > 1) & carried & (self.leading.sum(axis=2) < self.bidding.sum(axis=2))
        results = self._results(standings, top, decided, narrowed.sum(axis=1) * (rules.tie_bidders == "tied"))
        return Judged(accepted.tolist(), results, tables)

    def _results(self, standings: Array, top: Array, decided: Array, narrowed: Array) -> list[tuple[Outcome, Facts]]:
        turns, winner = standings.shape[1], top.argmax(axis=1)[:, None, None]
        best, own = standings.max(axis=2), np.take_along_axis(standings, winner, axis=2)
        alone = (standings == best[..., None]).sum(axis=2) == 1
        leader, changes = np.full(len(best), -1), np.zeros(len(best), np.int64)
        for at in range(turns):
            ahead = np.where(alone[:, at], standings[:, at].argmax(axis=1), leader)
            leader, changes = ahead, changes + ((ahead != leader) & (leader >= 0))
        columns = standings[:, -1], top, self.powers, changes, (best - own[..., 0]).max(axis=1), decided, narrowed
        results = []
        for scores, tops, powers, changed, behind, when, narrow in zip(*(c.tolist() for c in columns), strict=True):
            outcome = Outcome(True, tuple(scores), tuple(seat for seat, is_top in enumerate(tops) if is_top))
            course = Closeness(changed, None if outcome.drawn else float(behind), when)
            held = [self.rules.powers[power] if self.rules.powers else None for power in powers]
            rulings = {"narrowed_tie": narrow, "draw": int(outcome.drawn)}
            results.append((outcome, Facts(turns, held, None, course, rulings, {})))
        return results

    def _bid_rows(self, pot: Array, size: Array, wanted: Array, paid: Array) -> pl.DataFrame:
        game, at, seat = made = np.nonzero(self.bidding)
        spent = self._running(self.bidding, self.turn < self.rules.pile_size)
        leads, wanting = self.leading[made], (wanted & self.bidding).sum(axis=2)[game, at]
        other = np.where(leads, np.sort(self.bids, axis=2)[game, at, -2], self.high[game, at])
        return pl.DataFrame({
            "game_id": game, "round": self.round[game, at], "turn": self.turn[game, at], "seat": seat,
            "bid": self.bids[made], "pot": pot[game, at], "cards": size[game, at],
            "own_symbol": wanted[made] if self.rules.powers else None,
            "rival_symbol": wanting > wanted[made] if self.rules.powers else None,
            "forced": spent[made] == len(self.rules.bids),
            "result": pl.Series(["lost", "tied", "won"])[leads * (1 + self.won[game, at])],
            "best_other": other, "won_by": self.bids[made] - other, "paid": paid[made],
            "lowest": False, "cancelled": False, "refunded": False, "tie_break": None,
        }).with_columns(won_by=pl.when(pl.col("won_by") > 0).then("won_by"))  # fmt: skip

    def _turn_rows(self, pot: Array, size: Array, chain: Array) -> pl.DataFrame:
        ends = (chain > 0) & ((self.turn == self.rules.pile_size) | np.roll(self.won, -1, axis=1))
        columns = {
            "game_id": np.indices(pot.shape)[0], "round": self.round, "turn": self.turn, "card": self.cards,
            "pot": pot, "cards": size, "bidders": self.bidding.sum(axis=2), "high_bid": self.high,
            "leaders": self.leading.sum(axis=2), "result": 2 * self.won + self.carried,
            "winner": self.bids.argmax(axis=2), "chain": chain, "chain_ends": ends,
        }  # fmt: skip
        return pl.DataFrame({name: column.ravel() for name, column in columns.items()}).with_columns(
            card=pl.Series(map(str, self.faces))[self.cards.ravel()],
            result=pl.Series(["discarded", "carried", "won"])[columns["result"].ravel()],
            winner=pl.when(pl.col("leaders") == 1).then("winner"),
            lowest=False,
            cancelled=0,
            tie_break=None,
        )

    def _events(self) -> pl.DataFrame:
        """Each game is laid out as its powers, and then a card and the bids of each turn, so nothing needs sorting."""
        rules, (games, turns, seats) = self.rules, self.bids.shape
        dealt, words = int(bool(rules.powers)), [*rules.powers, *map(str, self.faces)]
        bids = np.where(self.bidding, self.bids + len(words), -1)
        played = np.dstack([self.cards + len(rules.powers), bids]).reshape(games, -1)
        values = np.hstack([self.powers[:, : dealt * seats], played])
        slots = [("power", 0, 0, 0, seat) for seat in range(dealt * seats)]
        for at in range(turns):
            moment = at // rules.pile_size + 1, at % rules.pile_size + 1
            slots.append(("card", dealt + 2 * at, *moment, TABLE))
            slots += [("bid", dealt + 2 * at + 1, *moment, seat) for seat in range(seats)]
        kinds = {"kind": pl.String, "step": pl.Int16, "round": pl.Int16, "turn": pl.Int16, "seat": pl.Int8}
        game, slot = made = np.nonzero(values >= 0)
        value = pl.Series([*words, *map(str, range(max(rules.bids) + 1))])[values[made]]
        return pl.DataFrame(slots, kinds, orient="row")[slot].with_columns(game_id=game, value=value)
