"""The rows that a game of Waves adds to the database: one for each wave, modifier and hand."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple, cast

from engine.core.facts import Closeness, Columns, Facts, Standing, closeness
from engine.core.record import Record
from engine.core.referee import Outcome, Seat
from engine.games.waves.rules.cards import FACES, MODIFIERS, STOP, WAVES, Wave
from engine.games.waves.rules.history import Resolved, Revealed, Scored, Tables, Turned
from engine.games.waves.rules.keys import WavesRules
from engine.games.waves.rules.referee import BOTH, WavesState
from engine.games.waves.rules.scoring import can_change, compare, strengths

TABLES: dict[str, Columns] = {
    "waves": {
        "round": "SMALLINT",
        "turn": "SMALLINT",  # the turn that it followed
        "wave": "VARCHAR",
        "family": "VARCHAR",  # suit, value or number
        "reason": "VARCHAR",  # opening, redraw or replay
        "result": "VARCHAR",  # won, tied, nobody, redrawn or unfinished
        "winner": "TINYINT",
        "void": "BOOLEAN",
        "turns": "SMALLINT",
        "by_deal": "BOOLEAN",  # won unchanged by the only player who held a card for it; null without hands
    },
    "modifiers": {
        "round": "SMALLINT",
        "turn": "SMALLINT",
        "seat": "TINYINT",
        "kind": "VARCHAR",
        "effect": "VARCHAR",  # effective, blocked or no_effect
        "wave": "VARCHAR",  # the wave card that it was played on
        "family": "VARCHAR",
        "stood": "VARCHAR",  # ahead, level or behind, just before it resolved
        "stands": "VARCHAR",  # the same, just after
    },
    "modifiers_dealt": {
        "round": "SMALLINT",
        "seat": "TINYINT",
        "kind": "VARCHAR",
        "dealt": "TINYINT",
        "usable": "TINYINT",  # of those, held on a turn when one could have had an effect
        "played": "TINYINT",
        "won_round": "BOOLEAN",  # null if the round did not end
    },
    "waves_games": {
        "rounds": "SMALLINT",
        "void_rounds": "SMALLINT",
        "first_won_rounds": "SMALLINT",
        "waves": "SMALLINT",
        "tied": "SMALLINT",
        "modifiers": "SMALLINT",
        "effective": "SMALLINT",
        "hands_known": "BOOLEAN",
    },
}


def standings(state: WavesState) -> list[Standing]:
    """The markers after each turn."""
    markers, after = [0, 0], []
    for past in state.history:
        if isinstance(past, Revealed):
            after.append(Standing(past.round, past.turn, tuple(markers)))
        elif isinstance(past, Scored) and past.winner is not None:
            markers[past.winner] += 1
            after[-1] = Standing(past.round, past.turn, tuple(markers))
    return after


class Summary(NamedTuple):
    """What a game's history adds up to. It needs no hands, and is quick enough to make for every simulated game."""

    rounds: int
    void_rounds: int
    first_won_rounds: int
    waves: int
    tied: int
    modifiers: int
    effective: int
    turns: int
    closeness: Closeness


def _certain(rules: WavesRules, markers: Sequence[int], rounds_left: int) -> bool:
    """Whether every way that the other rounds could go gives the same result."""
    top = max(markers)
    hopeless = top + rounds_left < rules.majority if rules.win == "majority" else top - min(markers) > rounds_left
    return top >= rules.majority or hopeless


def summary(state: WavesState, outcome: Outcome) -> Summary:
    turns = waves = tied = modifiers = effective = first_won = 0
    markers, decided = [0, 0], None
    ends: list[Standing] = []
    for past in state.history:
        if type(past) is Revealed:
            turns += 1
        elif type(past) is Turned:
            waves += 1
        elif type(past) is Resolved:
            modifiers += 1
            effective += past.effect == "effective"
        elif type(past) is Scored:
            tied += past.verdict == "tied"
            if past.winner is not None:
                markers[past.winner] += 1
                first_won += past.winner == (state.opener + past.round - 1) % 2
            if past.ends_round:
                ends.append(Standing(past.round, past.turn, tuple(markers)))
                if decided is None and _certain(state.rules, markers, state.rules.rounds - past.round):
                    decided = turns
    course = closeness(ends, outcome, decided or turns) if outcome.finished else Closeness()
    return Summary(len(ends), len(ends) - sum(markers), first_won, waves, tied, modifiers, effective, turns, course)


class _Walk:
    """Goes through a game's history once, with the hands where they are known."""

    def __init__(self, record: Record) -> None:
        self.state = cast(WavesState, record.state)
        self.rules = self.state.rules
        self.deals = {step.round: step.values for step in record.steps if step.kind == "hand"}
        self.rows: dict[str, list[tuple[Any, ...]]] = {"waves": [], "modifiers": [], "modifiers_dealt": []}
        self.rulings: Counter[str] = Counter()
        self.hands: dict[Seat, list[str]] = {}
        self.usable: dict[tuple[Seat, str], int] = {}
        self.current: Turned | None = None
        self.played_on = WAVES[0]
        self.holders: list[Seat] | None = None
        self.leader_at_stop: tuple[Seat | None] | None = None
        self.last_cards: dict[Seat, str] = {}
        self.tables: Tables = ((), ())

    def run(self) -> None:
        previous = None
        for past in self.state.history:
            if isinstance(past, Revealed):
                self._revealed(past)
            elif isinstance(past, Turned):
                self._turned(past)
            elif isinstance(past, Resolved):
                self._resolved(past, previous)
                previous = past
            else:
                self._scored(past)
        if self.current:
            self._close_wave(self.state.turn, "unfinished")
        if self.hands:
            self._close_round(self.state.round, None)

    def _turned(self, turned: Turned) -> None:
        if self.current:
            self._close_wave(turned.turn, "redrawn")
        if turned.reason == "opening":
            self.hands = {seat: list(hand) for seat, hand in self.deals[turned.round].items() if hand is not None}
            self.usable = {}
        if turned.reason != "redraw":
            self.tables, self.leader_at_stop, self.last_cards = ((), ()), None, {}
        self.current, self.holders = turned, None
        if len(self.hands) == 2:
            meets = strengths(turned.wave).keys()
            self.holders = [s for s in BOTH if not meets.isdisjoint([*self.hands[s], *self.tables[s][-1:]])]

    def _revealed(self, revealed: Revealed) -> None:
        assert self.current is not None
        self.played_on = self.current.wave
        if len(revealed.cards) == 1 and self.leader_at_stop is None:
            self.leader_at_stop = (self._leader(self.tables, revealed.wave),)
        for seat, card in revealed.cards.items():
            hand = self.hands.get(seat)
            if hand and not revealed.prevented:
                for kind in MODIFIERS:
                    if kind in hand and can_change(kind, revealed.wave, self.rules):
                        self.usable.setdefault((seat, kind), hand.count(kind))
            if card == STOP:
                continue
            self.last_cards[seat] = card
            if hand:
                hand.remove(card)
            if card in FACES:
                mine, theirs = (*self.tables[seat], card), self.tables[1 - seat]
                self.tables = (theirs, mine) if seat else (mine, theirs)

    def _leader(self, tables: Tables, wave: Wave) -> Seat | None:
        return compare(tables, wave, self.rules.counts)[1]

    def _resolved(self, past: Resolved, previous: Resolved | None) -> None:
        assert self.current is not None
        words = {past.seat: "ahead", None: "level", 1 - past.seat: "behind"}
        stood, stands = (
            words[self._leader(past.tables, past.before)],
            words[self._leader(past.tables, past.after)],
        )
        card = self.played_on if past.kind == "redraw" and past.effect == "effective" else self.current.wave
        self.played_on = self.current.wave
        row = (
            past.round,
            past.turn,
            past.seat,
            past.kind,
            past.effect,
            str(card),
            card.family,
            stood,
            stands,
        )
        self.rows["modifiers"].append(row)
        if past.effect == "effective" and past.kind in ("change-suit", "change-value"):
            self.holders = None if self.holders is None else []
        if previous and previous[:2] == past[:2]:
            changes = previous.effect == "effective" and "prevent" not in (previous.kind, past.kind)
            blocks = previous.kind == "prevent" and previous.effect == "effective" and past.effect == "blocked"
            self.rulings["modifier_order"] += blocks or (changes and past.effect == "effective")

    def _scored(self, past: Scored) -> None:
        rules, rulings = self.rules, self.rulings
        self._close_wave(past.turn, past.verdict, past.winner, past.ends_round and past.winner is None)
        if self.leader_at_stop is not None and past.winner is not None:
            rulings["playing_on"] += self.leader_at_stop[0] != past.winner
        other_way = compare(past.tables, past.wave, "all" if rules.counts == "last" else "last")
        uncovered = past.winner is not None and self.last_cards.get(past.winner) in MODIFIERS
        rulings["entry"] += other_way != (past.verdict, past.winner) or uncovered
        if past.verdict == "tied":
            rulings["number_tie" if past.wave.goal == "number" else "equal_entries"] += 1
        rulings["replay"] += not past.ends_round
        rulings["nobody"] += past.verdict == "nobody"
        if past.ends_round:
            self._close_round(past.round, past)

    def _close_wave(self, turn: int, result: str, winner: Seat | None = None, void: bool = False) -> None:
        assert self.current is not None
        round_, since, wave, reason = self.current
        by_deal = None if self.holders is None else winner is not None and self.holders == [winner]
        row = (round_, since, str(wave), wave.family, reason, result, winner, void, turn - since, by_deal)
        self.rows["waves"].append(row)
        self.current = None

    def _close_round(self, round_: int, end: Scored | None) -> None:
        for seat, left in self.hands.items():
            won = None if end is None else end.winner == seat
            for kind in MODIFIERS:
                dealt = self.deals[round_][seat].count(kind)
                row = (
                    round_,
                    seat,
                    kind,
                    dealt,
                    self.usable.get((seat, kind), 0),
                    dealt - left.count(kind),
                    won,
                )
                self.rows["modifiers_dealt"].append(row)
        self.hands = {}


def facts(record: Record) -> Facts:
    walk = _Walk(record)
    walk.run()
    state, outcome = walk.state, walk.state.outcome()
    *counts, turns, course = totals = summary(state, outcome)
    hands_known = bool(walk.deals) and all(deal.get(seat) is not None for deal in walk.deals.values() for seat in BOTH)
    walk.rulings["draw"] = int((record.stated or outcome).drawn)
    walk.rulings["extra_round"] = int(any(max(s.scores) >= state.rules.majority for s in standings(state)[:-1]))
    walk.rulings["waves_reshuffled"] = (totals.waves - 1) // len(WAVES) if turns else 0
    return Facts(
        turns=turns,
        powers=(None, None),
        first=None if state.awaits == "first" else state.opener,
        closeness=course,
        rulings=walk.rulings,
        rows={**walk.rows, "waves_games": [(*counts, hands_known)]},
    )
