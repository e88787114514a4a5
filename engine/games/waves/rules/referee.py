"""The order of play in The Waves of Fight: deal, wave, reveals, modifiers, scoring."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Final, Literal

from engine.core.errors import Illegal, Unreadable
from engine.core.referee import TABLE, Need, Outcome, Seat, Step
from engine.core.words import count, listed, quoted
from engine.games.waves.rules.cards import FACES, STOP, Hand, Wave, read_card, read_choice, read_hand, read_wave
from engine.games.waves.rules.effects import Board, CardEffect
from engine.games.waves.rules.history import Applied, Happening, Reason, Resolved, Revealed, Scored, Turned, WavesView
from engine.games.waves.rules.keys import WavesRules
from engine.games.waves.rules.scoring import Entry, Race, compare, entries, favoured, judge

BOTH = (0, 1)
_WANTED = {"first": "the first player", "hand": "a deal", "wave": "a wave", "play": "a card", "choice": "a choice"}


@dataclass
class WavesState:
    """A position never changes once `apply` has returned it: the private methods work on a fresh copy."""

    rules: WavesRules
    deck: tuple[str, ...]
    """The cards that are not known to have been dealt."""
    waves_left: tuple[Wave, ...]
    awaits: Literal["first", "hand", "wave", "play", "choice"] | None = "first"
    opener: Seat = 0
    """The first player of round 1."""
    round: int = 0
    turn: int = 0
    """The round's latest reveal."""
    hands: tuple[tuple[str, ...] | None, ...] = (None, None)
    held: tuple[int, ...] = (0, 0)
    played: tuple[int, ...] = (0, 0)
    """Each seat's cards since the table was cleared."""
    board: Board | None = None
    wave_reason: Reason = "opening"
    stopped: tuple[bool, ...] = (False, False)
    must_play: bool = True
    last_turn: bool = False
    unresolved: tuple[tuple[Seat, str], ...] = ()
    applied: tuple[Applied, ...] = ()
    """What the first of the unresolved modifiers has done so far."""
    markers: tuple[int, ...] = (0, 0)
    loser: Seat | None = None
    """Of the last round that ended."""
    champion: Seat | None = None
    """The first to reach a majority."""
    history: tuple[Happening, ...] = ()

    def _copy(self) -> "WavesState":
        twin = object.__new__(WavesState)
        twin.__dict__ = self.__dict__.copy()
        return twin

    @property
    def first(self) -> Seat:
        return (self.opener + self.round - 1) % 2 if self.round else self.opener

    @property
    def still_in(self) -> tuple[Seat, ...]:
        return tuple([seat for seat in BOTH if not self.stopped[seat]])

    @property
    def resolving(self) -> tuple[CardEffect, ...]:
        return self.rules.kinds[self.unresolved[0][1]].effects[len(self.applied) :] if self.unresolved else ()

    def need(self) -> Need | None:
        match self.awaits:
            case "play":
                return Need("play", self.round, self.turn + 1, self.still_in)
            case "choice":
                return Need("choice", self.round, self.turn, (self.unresolved[0][0],))
            case "hand":
                return Need("hand", self.round + 1, 0, BOTH, True)
            case None:
                return None
        return Need(self.awaits, self.round, self.turn, (TABLE,), True)

    def options(self, seat: Seat) -> tuple[Any, ...]:
        """Where a hand is unknown, any card that has not been seen could be played from it."""
        if seat == TABLE:
            return self.waves_left if self.awaits == "wave" else BOTH if self.awaits == "first" else ()
        if self.awaits == "play" and not self.stopped[seat]:
            hand = self.hands[seat]
            cards = dict.fromkeys(self.deck if hand is None else hand)
            return tuple(cards) if self.must_play else (*cards, STOP)
        if self.awaits == "choice" and seat == self.unresolved[0][0]:
            return self.resolving[0].options
        return ()

    def deal(self, rng: Random) -> Step:
        if self.awaits != "hand":
            return Step(str(self.awaits), self.round, self.turn, {TABLE: rng.choice(self.options(TABLE))})
        kept, pile = self._kept(), self._pile()
        for card in (*kept[0], *kept[1]):
            pile.remove(card)
        first, second = (size - len(hand) for size, hand in zip(self._sizes(), kept, strict=True))
        cards = rng.sample(pile, first + second)
        hands = {0: Hand((*kept[0], *cards[:first])), 1: Hand((*kept[1], *cards[first:]))}
        return Step("hand", self.round + 1, 0, hands)

    def apply(self, step: Step) -> "WavesState":
        """A decided game needs nothing more, but accepts the deal of a round that is played anyway."""
        extra_round = self.awaits is None and step.kind == "hand" and self.round < self.rules.rounds
        if step.kind != self.awaits and not extra_round:
            if self.awaits is None:
                raise Illegal("Play goes on{where}, but the game is over. Check the game's label and its rule set.")
            raise Illegal(f"The game waits for {_WANTED[self.awaits]}{{where}}, not {_WANTED[step.kind]}.")
        after = self._copy()
        if step.kind == "play":
            after._reveal(step.values)
        elif step.kind == "wave":
            after._turn_wave(step.values[TABLE])
        elif step.kind == "choice":
            after._choose(step.values)
        elif step.kind == "hand":
            after._deal(step.values)
        elif step.values[TABLE] in BOTH:
            after.opener, after.awaits = step.values[TABLE], "hand"
        else:
            raise Illegal("The first player{where} must be one of the two players.")
        return after

    def view(self, seat: Seat | None) -> WavesView:
        hand, options = (None, ()) if seat is None else (self.hands[seat], self.options(seat))
        return WavesView._make((
            self.rules, seat, hand, self.held, self.played, self.first, self.round, self.turn, self.board,
            self.stopped, self.markers, self.resolving, self.history, options, self.awaits is None, self.outcome(),
        ))  # fmt: skip

    def outcome(self) -> Outcome:
        if self.champion is not None:
            return Outcome(True, self.markers, (self.champion,))
        return judge(self.rules, self.markers) if self.awaits is None else Outcome(False, self.markers)

    def _kept(self) -> list[tuple[str, ...]]:
        """The cards that are known to stay in each hand."""
        return [hand if hand and self.rules.keep_hand else () for hand in self.hands]

    def _pile(self) -> list[str]:
        """What the next hands are made of, kept cards included."""
        return list(self.rules.deck if self.rules.reshuffle else sum(self._kept(), self.deck))

    def _sizes(self) -> tuple[int, ...]:
        rules = self.rules
        sizes = [rules.hand_size + rules.loser_draws * (seat == self.loser) for seat in BOTH]
        return tuple(map(max, sizes, self.held) if rules.keep_hand else sizes)

    def _deal(self, hands: Mapping[Seat, Sequence[str] | None]) -> None:
        sizes, kept, deck = self._sizes(), self._kept(), self._pile()
        self.round, self.turn = self.round + 1, 0
        self.hands = tuple([None if (hand := hands.get(seat)) is None else tuple(hand) for seat in BOTH])
        for seat, hand in enumerate(self.hands):
            if hand is not None and len(hand) != sizes[seat]:
                whose = "a hand" if sizes[seat] == self.rules.hand_size else "by the rules this hand"
                reason = f"{{who}} is dealt {count(len(hand), 'card')}{{where}}, but {whose} has {sizes[seat]}."
                raise Illegal(f"{reason} List the whole hand, or leave it empty.", seat)
            if kept[seat] and hand and (lost := Counter(kept[seat]) - Counter(hand)):
                reason = f"{{who}}'s hand{{where}} lacks {listed(lost)}, kept from the round before."
                raise Illegal(f"{reason} List the whole hand, or leave it empty.", seat)
            for card in hand or ():
                try:
                    deck.remove(card)
                except ValueError:
                    raise self._not_in_deck(seat, card, "is dealt") from None
        self.deck, self.held = tuple(deck), sizes
        self._clear_table("opening")

    def _clear_table(self, reason: Reason) -> None:
        self.awaits, self.board, self.wave_reason, self.must_play = "wave", None, reason, True
        self.stopped, self.played = (not self.held[0], not self.held[1]), (0, 0)

    def _turn_wave(self, wave: Wave) -> None:
        if wave not in self.rules.wave_deck:
            raise Illegal(f'The wave "{wave}" is turned{{where}}, but these rules lack it. Check it, and the rule set.')
        if wave not in self.waves_left:
            past = next((h for h in reversed(self.history) if isinstance(h, Turned) and h.board.card == wave), None)
            raise Illegal(
                f'The wave "{wave}" is turned{{where}}, but it is not in the pile'
                + (": it was turned {earlier}. Correct one of the two." if past else "."),
                earlier=(past.round, past.turn) if past else None,
            )
        at = self.waves_left.index(wave)
        self.waves_left = self.waves_left[:at] + self.waves_left[at + 1 :] or self.rules.wave_deck
        if self.unresolved:
            self._apply(wave)
        self.board, self.awaits = self.board or Board(wave, wave), "play"
        self.history += (Turned(self.round, self.turn, self.board, self.wave_reason),)
        if self.unresolved:
            self._resolve()

    def _reveal(self, cards: Mapping[Seat, str]) -> None:
        assert self.board is not None
        for seat in BOTH:
            if (seat in cards) == self.stopped[seat]:
                raise self._out_of_turn(seat, cards.get(seat))
        played, tables = [], self.board.tables
        for seat, card in cards.items():
            if card != STOP:
                self._take(seat, card)
                if card in FACES:
                    tables = _with(tables, seat, (*tables[seat], card))
                else:
                    played.append((seat, card))
            elif self.must_play:
                raise Illegal(
                    "{who} plays no card{where}, but on the first turn of a round or a replay whoever holds a card "
                    "must play one. Write the card that was played.",
                    seat,
                )
            if card == STOP or not self.rules.plays_left(self.held[seat], self.played[seat]):
                self.stopped = _with(self.stopped, seat, True)
        self.turn += 1
        self.must_play = False
        self.last_turn = self.rules.after_stop == "one_card" and (len(cards) < 2 or STOP in cards.values())
        self.history += (Revealed(self.round, self.turn, cards, self.board),)
        self.board, kinds = self.board._replace(tables=tables), self.rules.kinds
        early = 1 - self.first if self.rules.clash == "first_last" else self.first
        self.unresolved = tuple(sorted(played, key=lambda move: (not kinds[move[1]].instant, move[0] != early)))
        self._resolve(cancelled=self.rules.clash == "cancel" and len(played) == 2)

    def _out_of_turn(self, seat: Seat, card: str | None) -> Illegal:
        if card is None:
            return Illegal("{who} is still in{where}, and must play a card or stop.", seat)
        why = "has stopped, and stopping is final" if self.held[seat] else "has no cards left"
        if self.played[seat] == self.rules.max_plays:
            why = f"has played the {count(self.played[seat], 'card')} allowed"
        return Illegal(f"{{who}} plays {card}{{where}}, but {why}. Remove this card, or correct an earlier row.", seat)

    def _take(self, seat: Seat, card: str) -> None:
        hand = self.hands[seat]
        source = self.deck if hand is None else hand
        if card not in source:
            if hand is None:
                raise self._not_in_deck(seat, card, "plays")
            raise Illegal(f"{{who}} plays {card}{{where}}, but does not hold it. {{who}} holds {listed(hand)}.", seat)
        at = source.index(card)
        rest = source[:at] + source[at + 1 :]
        if hand is None:
            self.deck = rest
        else:
            self.hands = _with(self.hands, seat, rest)
        self.held = _with(self.held, seat, self.held[seat] - 1)
        self.played = _with(self.played, seat, self.played[seat] + 1)

    def _not_in_deck(self, seat: Seat, card: str, verb: str) -> Illegal:
        start, copies = f"{{who}} {verb} {card}{{where}}, but", self.rules.deck.count(card)
        if copies != 1:
            return Illegal(f"{start} the deck has {copies or 'none'} and no more. Check the {card} cards.", seat)
        for past in reversed(self.history):
            this_deck = past.round == self.round or not self.rules.reshuffle
            if isinstance(past, Revealed) and this_deck and card in past.cards.values():
                reason = f"{start} the deck's only {card} was played {{earlier}}. Correct one of the two."
                return Illegal(reason, seat, (past.round, past.turn))
        return Illegal(f"{start} the deck's only {card} is already in a hand. Correct one of the two.", seat)

    def _resolve(self, cancelled: bool = False) -> None:
        """Resolve the turn's modifiers, pausing for an effect that needs a choice or a new wave."""
        while self.unresolved:
            assert self.board is not None
            (seat, kind), effects = self.unresolved[0], self.resolving
            if not self.applied and self.rules.kinds[kind].blocked(self.board):
                self._resolved("prevent")
            elif cancelled and not self.rules.kinds[kind].instant:
                self._resolved("the other modifier")
            elif not effects:
                self._resolved()
            elif idle := effects[0].idle(self.board, seat, self.rules.wide):
                self._apply(None, idle)
            elif effects[0].asks(self.board):
                self.awaits, self.wave_reason = "choice" if effects[0].options else "wave", "redraw"
                return
            else:
                self._apply(None)
        self._end_turn()

    def _choose(self, choices: Mapping[Seat, str | int | None]) -> None:
        assert self.board is not None
        (seat, kind), wanted = self.unresolved[0], self.resolving[0].wants
        if choices.get(seat) not in self.options(seat):
            raise Illegal(
                f'{{who}} plays {kind}{{where}} on "{self.board.wave}", where it takes effect, but names no {wanted}. '
                f"Write the {wanted} as the choice.",
                seat,
            )
        same = self.resolving[0].apply(self.board, seat, choices[seat]) == self.board
        self._apply(choices[seat], f"that {wanted} is in force already" if same else "")
        self._resolve()

    def _apply(self, given: object, idle: str = "") -> None:
        assert self.board is not None
        seat, kind = self.unresolved[0]
        after = self.board if idle else self.resolving[0].apply(self.board, seat, given)
        self.applied += (Applied(self.rules.kinds[kind].does[len(self.applied)], self.board, after, idle),)
        self.board = after

    def _resolved(self, blocked_by: str = "") -> None:
        assert self.board is not None
        (seat, kind), done = self.unresolved[0], self.applied
        effect: Final = "blocked" if blocked_by else "no_effect" if all(one.idle for one in done) else "effective"
        before = done[0].before if done else self.board
        self.history += (Resolved(self.round, self.turn, seat, kind, effect, before, self.board, done, blocked_by),)
        self.unresolved, self.applied = self.unresolved[1:], ()

    def _end_turn(self) -> None:
        assert self.board is not None
        self.awaits = "play"
        all_done = self.last_turn or all(self.stopped)
        if all_done or self.board.wave.goal == "number":
            a, b = entries(self.board, self.rules)
            if all_done or (a.meets and b.meets):
                self._score(self.board, (a, b))

    def _score(self, board: Board, both: tuple[Entry, Entry]) -> None:
        rules, (verdict, winner), tie_break = self.rules, compare(*both), ""
        if verdict == "tied":
            tie_break, winner = favoured(rules, Race(self.first, self.markers, self.played))
            verdict = "won" if tie_break else verdict
        replayed = any(self.held) and (verdict == "tied" or (verdict == "nobody" and rules.nobody == "replay"))
        prize = 0 if winner is None else rules.prize(board.card)
        self.history += (Scored(self.round, self.turn, board, verdict, winner, not replayed, both, tie_break, prize),)
        if replayed:
            self._clear_table("replay")
            return
        self.loser = None if winner is None else 1 - winner
        if winner is not None:
            self.markers = _with(self.markers, winner, self.markers[winner] + prize)
            if self.champion is None and self.markers[winner] >= rules.majority:
                self.champion = winner
        self.awaits = None if self.round == rules.rounds or self.champion is not None else "hand"


def _with(pair: tuple[Any, ...], seat: Seat, value: object) -> tuple[Any, ...]:
    return (pair[0], value) if seat else (value, pair[1])


def start(rules: WavesRules) -> WavesState:
    return WavesState(rules, rules.deck, rules.wave_deck)


def read(rules: WavesRules, kind: str, text: str) -> Any:
    match kind:
        case "play":
            return read_card(text, rules.plain_names)
        case "wave":
            return read_wave(text)
        case "choice":
            return read_choice(text)
        case "hand":
            return read_hand(text, rules.plain_names)
    if text not in ("0", "1"):
        raise Unreadable(f"{quoted(text)} is not a seat.")
    return int(text)
