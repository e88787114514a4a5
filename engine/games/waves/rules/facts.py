"""The rows that a game of Waves adds to the database: one for each wave, modifier and hand."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple, cast

from engine.core.facts import Closeness, Facts, Small, Standing, Tiny, closeness, columns, margin
from engine.core.record import Record
from engine.core.referee import Outcome, Seat
from engine.games.waves.rules.cards import STOP
from engine.games.waves.rules.effects import Board
from engine.games.waves.rules.history import Resolved, Revealed, Scored, Turned
from engine.games.waves.rules.keys import WavesRules
from engine.games.waves.rules.referee import BOTH, WavesState
from engine.games.waves.rules.scoring import compare, entries, strengths


class WaveRow(NamedTuple):
    round: Small
    turn: Small  # the turn that it followed
    wave: str
    family: str  # suit, value, number or sum
    reason: str  # opening, redraw or replay
    result: str  # won, tied, nobody, redrawn or unfinished
    winner: Tiny | None
    void: bool
    turns: Small
    by_deal: bool | None  # won unchanged by the only player who held a card for it; null without hands
    markers: Tiny
    settled_by: str | None  # nearest, or a tie-break


class ModifierRow(NamedTuple):
    round: Small
    turn: Small
    seat: Tiny
    kind: str
    effect: str  # effective, blocked or no_effect
    wave: str  # the wave card that it was played on
    family: str
    stood: str  # ahead, level or behind, just before it resolved
    stands: str  # the same, just after


class DealtRow(NamedTuple):
    round: Small
    seat: Tiny
    kind: str
    dealt: Tiny  # not those kept from the round before
    usable: Tiny  # held for the first time on a turn when one could have had an effect
    played: Tiny
    won_round: bool


class WavesGameRow(NamedTuple):
    rounds: Small
    void_rounds: Small
    first_won_rounds: Small
    waves: Small
    tied: Small
    modifiers: Small
    effective: Small
    hands_known: bool
    no_effect: Small
    runaway: bool | None  # won by a majority's worth of markers


TABLES = {
    "waves": columns(WaveRow),
    "modifiers": columns(ModifierRow),
    "modifiers_dealt": columns(DealtRow),
    "waves_games": columns(WavesGameRow),
}


def standings(state: WavesState) -> list[Standing]:
    """The markers after each turn."""
    markers, after = [0, 0], []
    for past in state.history:
        if isinstance(past, Revealed):
            after.append(Standing(past.round, past.turn, tuple(markers)))
        elif isinstance(past, Scored) and past.winner is not None:
            markers[past.winner] += past.markers
            after[-1] = Standing(past.round, past.turn, tuple(markers))
    return after


def _certain(rules: WavesRules, markers: Sequence[int], rounds_left: int) -> bool:
    """Whether every way that the other rounds could go gives the same result."""
    top, to_win = max(markers), rounds_left * rules.top_prize
    hopeless = top + to_win < rules.majority if rules.win == "majority" else top - min(markers) > to_win
    return top >= rules.majority or hopeless


def _is_runaway(rules: WavesRules, outcome: Outcome) -> bool | None:
    return margin(outcome.scores) >= rules.majority if outcome.finished and outcome.scores else None


def summary(state: WavesState, outcome: Outcome, hands_known: bool = True) -> tuple[WavesGameRow, int, Closeness]:
    """What a history adds up to, its turns and its course. This is quick enough to make for every simulated game."""
    turns = waves = tied = first_won = void = 0
    effects: Counter[str] = Counter()
    markers, decided = [0, 0], None
    ends: list[Standing] = []
    for past in state.history:
        if type(past) is Revealed:
            turns += 1
        elif type(past) is Turned:
            waves += 1
        elif type(past) is Resolved:
            effects[past.effect] += 1
        elif type(past) is Scored:
            tied += past.verdict == "tied"
            if past.winner is not None:
                markers[past.winner] += past.markers
                first_won += past.winner == (state.opener + past.round - 1) % 2
            if past.ends_round:
                void += past.winner is None
                ends.append(Standing(past.round, past.turn, tuple(markers)))
                if decided is None and _certain(state.rules, markers, state.rules.rounds - past.round):
                    decided = turns
    decided = (decided or turns) if state.rules.markers_are_printed else None
    course = closeness(ends, outcome, decided) if outcome.finished else Closeness()
    counts = len(ends), void, first_won, waves, tied, effects.total(), effects["effective"]
    return WavesGameRow(*counts, hands_known, effects["no_effect"], _is_runaway(state.rules, outcome)), turns, course


class _Walk:
    """Goes through a game's history once, with the hands where they are known."""

    def __init__(self, record: Record) -> None:
        self.state = cast(WavesState, record.state)
        self.rules = self.state.rules
        deals = (step for step in record.steps if step.kind == "hand")
        self.deals = {step.round: step.values if self.rules.cards_are_spent else {} for step in deals}
        self.rows: dict[str, list[tuple[Any, ...]]] = {"waves": [], "modifiers": [], "modifiers_dealt": []}
        self.rulings: Counter[str] = Counter()
        self.hands: dict[Seat, list[str]] = {}
        self.dealt: dict[Seat, Counter[str]] = {}
        self.unusable: dict[Seat, Counter[str]] = {}
        self.usable: Counter[tuple[Seat, str]] = Counter()
        self.current: Turned | None = None
        self.holders: list[Seat] | None = None
        self.at_stop: Board | None = None
        self.last_cards: dict[Seat, str] = {}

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
        self._close_wave(self.state.turn, "unfinished")

    def _turned(self, turned: Turned) -> None:
        self._close_wave(turned.turn, "redrawn")
        if turned.reason == "opening":
            self._open_round(turned.round)
        if turned.reason != "redraw":
            self.at_stop, self.last_cards = None, {}
        self.current, self.holders = turned, None
        if len(self.hands) == 2:
            meets, tables = strengths(turned.board.wave).keys(), turned.board.tables
            laid = [table if turned.board.wave.summed else table[-1:] for table in tables]
            self.holders = [s for s in BOTH if not meets.isdisjoint([*self.hands[s], *laid[s]])]

    def _open_round(self, round_: int) -> None:
        kept = self.hands if self.rules.keep_hand else {}
        self.hands = {seat: list(hand) for seat, hand in self.deals[round_].items() if hand is not None}
        self.dealt = {seat: Counter(hand) - Counter(kept.get(seat)) for seat, hand in self.hands.items()}
        self.unusable = {s: new + self.unusable[s] if s in kept else new.copy() for s, new in self.dealt.items()}
        self.usable = Counter()

    def _revealed(self, revealed: Revealed) -> None:
        board, wide = revealed.board, self.rules.wide
        if len(revealed.cards) == 1 and self.at_stop is None:
            self.at_stop = board
        for seat, card in revealed.cards.items():
            if card != STOP:
                self.last_cards[seat] = card
            if seat not in self.hands:
                continue
            hand, unusable = self.hands[seat], self.unusable[seat]
            for name, kind in self.rules.kinds.items():
                waits = unusable[name] and not kind.blocked(board)
                if waits and not all(effect.idle(board, seat, wide) for effect in kind.effects):
                    self.usable[seat, name] += unusable.pop(name)
            if card != STOP:
                hand.remove(card)
                unusable[card] = min(unusable[card], hand.count(card))

    def _leader(self, board: Board) -> Seat | None:
        return compare(*entries(board, self.rules))[1]

    def _resolved(self, past: Resolved, previous: Resolved | None) -> None:
        words, card = {past.seat: "ahead", None: "level", 1 - past.seat: "behind"}, past.before.card
        stood, stands = words[self._leader(past.before)], words[self._leader(past.after)]
        self.rows["modifiers"].append(ModifierRow(*past[:5], str(card), card.family, stood, stands))
        if self.holders and (past.after.wave != past.after.card or past.after.tables != past.before.tables):
            self.holders = []
        if previous and previous[:2] == past[:2]:
            self.rulings["modifier_order"] += previous.effect == "effective" and past.effect != "no_effect"

    def _scored(self, past: Scored) -> None:
        rules, rulings = self.rules, self.rulings
        self._close_wave(past.turn, past.verdict, past)
        if self.at_stop is not None and past.winner is not None:
            rulings["playing_on"] += self._leader(self.at_stop) != past.winner
        other_way = compare(*entries(past.board, rules, "all" if rules.counts == "last" else "last"))
        uncovered = past.winner is not None and self.last_cards.get(past.winner) in rules.kinds
        rulings["entry"] += not past.board.wave.summed and (other_way != compare(*past.entries) or uncovered)
        if past.verdict == "tied" or past.tie_break:
            rulings["number_tie" if past.board.wave.number and not past.by_nearest else "equal_entries"] += 1
        rulings["replay"] += not past.ends_round
        rulings["nobody"] += past.verdict == "nobody" or past.by_nearest
        if past.ends_round:
            self._close_round(past.round, past)

    def _close_wave(self, turn: int, result: str, end: Scored | None = None) -> None:
        if self.current is None:
            return
        (round_, since, (card, *_), reason), self.current = self.current, None
        winner, markers = (end.winner, end.markers) if end else (None, 0)
        void = bool(end and end.ends_round and winner is None)
        settled_by = end.tie_break or ("nearest" if end.by_nearest else None) if end else None
        by_deal = None if self.holders is None else self.holders == [winner] and not settled_by
        course = result, winner, void, turn - since, by_deal, markers, settled_by
        self.rows["waves"].append(WaveRow(round_, since, str(card), card.family, reason, *course))

    def _close_round(self, round_: int, end: Scored) -> None:
        """A round that is cut short has no such rows: its cards might still have been played."""
        for seat, left in self.hands.items():
            won = end.winner == seat
            for kind in self.rules.kinds:
                played = self.deals[round_][seat].count(kind) - left.count(kind)
                row = DealtRow(round_, seat, kind, self.dealt[seat][kind], self.usable[seat, kind], played, won)
                self.rows["modifiers_dealt"].append(row)


def facts(record: Record) -> Facts:
    walk = _Walk(record)
    walk.run()
    state, outcome = walk.state, walk.state.outcome()
    hands_known = bool(walk.deals) and all(deal.get(seat) is not None for deal in walk.deals.values() for seat in BOTH)
    game, turns, course = summary(state, outcome, hands_known)
    game = game._replace(runaway=_is_runaway(state.rules, record.outcome()))
    walk.rulings["draw"] = int((record.stated or outcome).drawn)
    walk.rulings["extra_round"] = int(any(max(s.scores) >= state.rules.majority for s in standings(state)[:-1]))
    walk.rulings["waves_reshuffled"] = (game.waves - 1) // len(state.rules.wave_deck) if turns else 0
    first = None if state.awaits == "first" else state.opener
    return Facts(turns, (None, None), first, course, walk.rulings, {**walk.rows, "waves_games": [game]})
