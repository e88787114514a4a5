"""The rules of the auction: a card is turned, everyone bids at once, and the best bid takes the pot."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import permutations
from random import Random
from typing import Any, Literal, NamedTuple

from engine.core.errors import Illegal, Unreadable
from engine.core.referee import TABLE, Need, Outcome, Seat, Step
from engine.core.words import count, listed, quoted
from engine.games.auction.rules.cards import Card, FaceUp, Powers, read_card, read_power
from engine.games.auction.rules.keys import AuctionRules
from engine.games.auction.rules.scoring import judge, score
from engine.games.auction.rules.settling import Turn, settle

Hands = tuple[tuple[int, ...], ...]


class Doubt(NamedTuple):
    """One way in which a turn may have ended while powers are unknown, and the deals that would end it so."""

    turn: Turn
    deals: list[Powers]


class AuctionView(NamedTuple):
    """`hands` follow from the spent bids and `unseen` from the turned cards, so both are public.

    `unseen` is in the rule set's order, and includes the `upcoming` cards: those that lie face up on the pile, the next
    one first. `powers` has None for each power that this seat may not know.
    """

    rules: AuctionRules
    seat: Seat | None
    powers: tuple[str | None, ...]
    round: int
    turn: int
    unseen: tuple[Card, ...]
    pot: tuple[Card, ...]
    hands: Hands
    bidders: tuple[Seat, ...]
    history: tuple[Turn, ...]
    options: tuple[int, ...]
    over: bool
    doubts: tuple[Turn, ...] = ()
    upcoming: tuple[Card, ...] = ()


class AuctionState(NamedTuple):
    """Where a turn hangs on a power that is unknown, as at a real table, it awaits what was "seen": one of `doubts`.

    `deals` are then the only ones that fit all that was seen. `past_hands` are those held before each turn so far.
    """

    rules: AuctionRules
    powers: tuple[str | None, ...]
    awaits: Literal["power", "card", "preview", "bid", "seen"] | None
    round: int
    turn: int
    unseen: tuple[Card, ...]
    pot: tuple[Card, ...]
    hands: Hands
    bidders: tuple[Seat, ...]
    history: tuple[Turn, ...]
    past_hands: tuple[Hands, ...] = ()
    deals: tuple[Powers, ...] = ()
    upcoming: tuple[Card, ...] = ()
    doubts: tuple[Doubt, ...] = ()

    def need(self) -> Need | None:
        if self.awaits == "bid":
            return Need("bid", self.round, self.turn, self.bidders)
        if self.awaits in ("card", "preview", "seen"):
            return Need(self.awaits, self.round, self.turn, (TABLE,), True)
        return Need("power", 0, 0, self.bidders, True) if self.awaits else None

    def options(self, seat: Seat) -> Sequence[Any]:
        if seat == TABLE:
            cards = self.upcoming[:1] or tuple(dict.fromkeys(self.unseen))
            return cards if self.awaits == "card" else [seen_as(doubt.turn) for doubt in self.doubts]
        if self.awaits == "power":
            return self.rules.powers
        return self.hands[seat] if self.awaits == "bid" and seat in self.bidders else ()

    def deal(self, rng: Random) -> Step:
        if self.awaits == "power":
            return Step("power", 0, 0, dict(enumerate(rng.sample(self.rules.powers, self.rules.players))))
        if self.doubts:
            return Step("seen", self.round, self.turn, {TABLE: rng.choice(self.options(TABLE))})
        if self.awaits == "preview":
            face_down = list((Counter(self.unseen) - Counter(self.upcoming)).elements())
            more = rng.sample(face_down, self.rules.previewed(self.turn) - len(self.upcoming))
            return Step("preview", self.round, self.turn, {TABLE: FaceUp((*self.upcoming, *more))})
        return Step("card", self.round, self.turn, {TABLE: (self.upcoming or [rng.choice(self.unseen)])[0]})

    def apply(self, step: Step) -> "AuctionState":
        """Powers that were dealt unknown may be given at any later time, as at the end of a real game.

        A preview that nobody wrote down may be left out.
        """
        if step.kind == "power":
            return self._deal_powers(step.values)
        if self.awaits is None:
            rules = self.rules
            raise Illegal(
                f"Play goes on{{where}}, but the game ended after {count(rules.rounds, 'round')} of "
                f"{count(rules.pile_size, 'card')}. Check the game's label and its rule set."
            )
        if (self.awaits, step.kind) == ("preview", "bid"):
            return self._show(None).apply(step)
        if step.kind != self.awaits:
            raise Illegal(f"The game waits for a {self.awaits}{{where}}, not a {step.kind}.")
        if step.kind == "preview":
            return self._show(step.values[TABLE])
        if step.kind == "seen":
            return self._see(step.values[TABLE])
        return self._reveal(step.values) if step.kind == "bid" else self._turn_card(step.values[TABLE])

    def view(self, seat: Seat | None) -> AuctionView:
        over = self.awaits is None
        powers = self.powers
        if not (over or self.rules.powers_public):
            powers = tuple(power if holder == seat else None for holder, power in enumerate(powers))
        options = self.hands[seat] if seat in self.bidders and self.awaits == "bid" else ()
        return AuctionView(
            self.rules, seat, powers, self.round, self.turn, self.unseen,
            self.pot, self.hands, self.bidders, self.history, options, over, tuple([d.turn for d in self.doubts]),
            self.upcoming,
        )  # fmt: skip

    def outcome(self) -> Outcome:
        finished = self.awaits is None
        if self.rules.powers and None in self.powers:
            return Outcome(finished, None)
        scores = score(self.rules, self.history, self.powers)
        return judge(self.rules, scores) if finished else Outcome(False, scores)

    def _deal_powers(self, dealt: Mapping[Seat, str | None]) -> "AuctionState":
        powers = list(self.powers)
        for seat, power in dealt.items():
            if power is None or power == powers[seat]:
                continue
            if power not in self.rules.powers:
                raise Illegal(f"{{who}} has {quoted(power)}{{where}}, which is not a power in these rules.", seat)
            if powers[seat] is not None:
                raise Illegal(
                    f"{{who}} has both {powers[seat]} and {power}{{where}}, but a power lasts the whole game. "
                    "Keep one of them.",
                    seat,
                )
            if power in powers:
                free = listed((other for other in self.rules.powers if other not in powers), "or")
                raise Illegal(
                    f"{{who}} has {power}{{where}}, and so does another player. Each has a different power: "
                    f"change one of them to {free}.",
                    seat,
                )
            powers[seat] = power
        deals = [deal for deal in self.deals if all(p in (None, held) for p, held in zip(powers, deal, strict=True))]
        if self.deals and not deals:
            raise Illegal("With these powers, a turn would not have ended as it was seen to. Check them.")
        awaits = "card" if self.awaits == "power" else self.awaits
        return self._replace(powers=tuple(powers), awaits=awaits, deals=tuple(deals))

    def _turn_card(self, card: Card) -> "AuctionState":
        try:
            at = self.unseen.index(card)
        except ValueError:
            raise self._no_such_card(card) from None
        if self.upcoming and card != self.upcoming[0]:
            raise Illegal(f"{card} is turned{{where}}, but {self.upcoming[0]} lay face up as the next card.")
        return AuctionState(
            self.rules, self.powers, "preview" if self.rules.previewed(self.turn) else "bid", self.round, self.turn,
            self.unseen[:at] + self.unseen[at + 1 :], (*self.pot, card), self.hands, self.bidders, self.history,
            self.past_hands, self.deals, self.upcoming[1:],
        )  # fmt: skip

    def _show(self, cards: Sequence[Card] | None) -> "AuctionState":
        """As many of the cards that lie face up as were written down."""
        shown, most = tuple(cards or self.upcoming), self.rules.previewed(self.turn)
        if len(shown) > most or shown[: len(self.upcoming)] != self.upcoming or Counter(shown) - Counter(self.unseen):
            raise Illegal(f"The pile cannot show {listed(shown)} as its next {count(most, 'card')}{{where}}.")
        return self._replace(awaits="bid", upcoming=shown)

    def _no_such_card(self, card: Card) -> Illegal:
        for past in reversed(self.history):
            if past.pot[-1] == card:
                return Illegal(
                    f"{card} is turned{{where}}, but it was already turned {{earlier}} and the deck has no more. "
                    "Correct one of the two.",
                    earlier=(past.round, past.turn),
                )
        return Illegal(
            f"{card} is turned{{where}}, but the deck of {self.rules.name} has no such card. "
            "Correct the card, or choose the rule set that has it."
        )

    def _possible_deals(self) -> Sequence[Powers]:
        free = [power for power in self.rules.powers if power not in self.powers]
        guesses = map(iter, permutations(free, self.powers.count(None)))
        return self.deals or [tuple(power or next(guess) for power in self.powers) for guess in guesses]

    def _reveal(self, bids: Mapping[Seat, int]) -> "AuctionState":
        rules, hands, moment = self.rules, self._spend(bids), (self.round, self.turn)
        turn = settle(rules, self.history, moment, self.pot, bids, self.powers)
        plain = rules.powers_only_score or (rules.bids_are_spent and len(turn.ranking.leaders) == 1)
        if plain or not rules.powers or None not in self.powers:
            return self._after(turn, hands)
        doubts: dict[str, Doubt] = {}
        for deal in self._possible_deals():
            turn = settle(rules, self.history, moment, self.pot, bids, deal)
            first, deals = doubts.get(seen_as(turn), (turn, []))
            doubts[seen_as(turn)] = Doubt(turn if turn == first else turn._replace(tie_break=None), deals)
            deals.append(deal)
        if len(doubts) == 1:
            return self._after(doubts.popitem()[1].turn, hands)
        return self._replace(awaits="seen", doubts=tuple(doubts[seen] for seen in sorted(doubts)))

    def _see(self, seen: str) -> "AuctionState":
        for turn, deals in self.doubts:
            if seen_as(turn) == seen:
                return self._replace(deals=tuple(deals), doubts=())._after(turn, self._spend(turn.bids))
        raise Illegal("The turn cannot have ended like that{where}, whichever powers the players have.")

    def _after(self, turn: Turn, hands: Hands) -> "AuctionState":
        rules, history, everyone = self.rules, (*self.history, turn), tuple(range(self.rules.players))
        pot, round_, number, bidders = self.pot if turn.result == "carried" else (), self.round, self.turn + 1, everyone
        past = (*self.past_hands, self.hands)
        if turn.refunded:
            hands = tuple(self.hands[seat] if seat in turn.refunded else hands[seat] for seat in everyone)
        if self.turn < rules.pile_size:
            bidders = turn.leaders if pot and rules.tie_bidders == "tied" else everyone
        elif self.round < rules.rounds:
            round_, number, hands = self.round + 1, 1, (rules.full_hand,) * rules.players
        else:
            return self._replace(awaits=None, pot=(), hands=hands, bidders=(), history=history, past_hands=past)
        return AuctionState(
            rules, self.powers, "card", round_, number, self.unseen, pot, hands, bidders, history, past, self.deals,
            self.upcoming,
        )  # fmt: skip

    def _spend(self, bids: Mapping[Seat, int]) -> Hands:
        hands = list(self.hands)
        for seat, bid in bids.items():
            if seat not in self.bidders:
                raise Illegal(
                    f"{{who}} bids {bid}{{where}}, but sits this pot out: after a tie only the tied players bid. "
                    'Remove the bid, or use a rule set with tie_bidders = "all".',
                    seat,
                )
            hand = hands[seat]
            if bid not in hand:
                raise self._no_such_bid(seat, bid)
            at = hand.index(bid)
            hands[seat] = hand[:at] + hand[at + 1 :]
        if len(bids) < len(self.bidders):
            seat = next(seat for seat in self.bidders if seat not in bids)
            raise Illegal(
                f"{{who}} has no bid{{where}}, and there is no passing. Add one of {listed(hands[seat], 'or')}.",
                seat,
            )
        return tuple(hands)

    def _no_such_bid(self, seat: Seat, bid: int) -> Illegal:
        holds = f"{{who}} still holds {listed(self.hands[seat])}."
        for past in reversed(self.history):
            if past.round == self.round and past.bids.get(seat) == bid and seat not in past.refunded:
                reason = f"{{who}} bids {bid}{{where}}, but spent the {bid} {{earlier}}. {holds}"
                return Illegal(reason, seat, (past.round, past.turn))
        return Illegal(f"{{who}} bids {bid}{{where}}, but there is no such bid card. {holds}", seat)


def start(rules: AuctionRules) -> AuctionState:
    players = rules.players
    return AuctionState(
        rules, (None,) * players, "power" if rules.powers else "card", 1, 1,
        rules.deck, (), (rules.full_hand,) * players, tuple(range(players)), (),
    )  # fmt: skip


def with_previews(rules: AuctionRules, steps: Sequence[Step]) -> list[Step]:
    """A log need not record previews, since the cards that were turned later tell what lay face up."""
    kept = [step for step in steps if step.kind != "preview"]
    for at, step in reversed(list(enumerate(kept[:-1]))):
        if step.kind == "card" and (shown := rules.previewed(step.turn)):
            cards = FaceUp([later.values[TABLE] for later in kept[at + 1 :] if later.kind == "card"][:shown])
            kept.insert(at + 1, step._replace(kind="preview", values={TABLE: cards or None}))
    return kept


def seen_as(turn: Turn) -> str:
    """What the table sees of a settlement: who leads, and whose bid comes back."""
    return " back ".join("+".join(str(seat + 1) for seat in seats) for seats in (turn.leaders, turn.refunded) if seats)


def read(rules: AuctionRules, kind: str, text: str) -> Card | FaceUp | str | int:
    if kind == "preview":
        return FaceUp(read_card(card, rules.all_symbols) for card in text.split(","))
    if kind == "card":
        return read_card(text, rules.all_symbols)
    if kind == "seen":
        return text
    if kind == "power":
        return read_power(text, rules.powers)
    if not (text.isascii() and text.isdigit() and len(text) < 7):
        raise Unreadable(f"{quoted(text)} is not a bid. Write the number on the bid card.")
    return int(text)
