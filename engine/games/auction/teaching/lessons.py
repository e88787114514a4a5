"""Turns worth showing. Each is the best of many random ones, judged by what the referee made of it."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from engine.core.referee import Bot, Score, play_out
from engine.core.words import listed, number, signed
from engine.games.auction.play.narration import told
from engine.games.auction.rules import scoring
from engine.games.auction.rules.cards import Card, face_value
from engine.games.auction.rules.explain import explain
from engine.games.auction.rules.keys import AuctionRules
from engine.games.auction.rules.referee import AuctionState, start
from engine.games.auction.rules.settling import Turn
from engine.table.teaching import END, GOAL, NAMES, TIES, TURN, Beat, Example, Moment, closing, read_out, said

DECKS: dict[str, str] = {}
_TRIES, _MOST_ADDED = 60, 12
Merit = Callable[[Turn, AuctionState], tuple[float, ...]]


class Played(NamedTuple):
    """`before` is the position in which the bids were chosen."""

    before: AuctionState
    after: AuctionState

    @property
    def turn(self) -> Turn:
        return self.after.history[-1]


def turns(rules: AuctionRules) -> int:
    return rules.turns


def _dealt(state: AuctionState, rng: Random) -> AuctionState:
    while (need := state.need()) and need.chance:
        state = state.apply(state.deal(rng))
    return state


def _best(state: AuctionState, merit: Merit, rng: Random) -> Played:
    """First the card is chosen, and then the bids for it."""
    return _best_of_many(_best_of_many(state, merit, rng).before, merit, rng)


def _best_of_many(state: AuctionState, merit: Merit, rng: Random) -> Played:
    tried = []
    for attempt in range(_TRIES):
        need = (before := _dealt(state, rng)).need()
        assert need
        bids = {seat: rng.choice(before.hands[seat]) for seat in need.seats}
        if attempt % 3 == 0 and (shared := [bid for bid in bids.values() if all(bid in before.hands[s] for s in bids)]):
            bids = dict.fromkeys(bids, shared[0])
        tried.append(Played(before, before.apply(need.met(bids))))
    return max(tried, key=lambda played: merit(played.turn, played.after))


def _win(turn: Turn, state: AuctionState) -> tuple[float, ...]:
    alone = turn.ranking.leaders == (0,)
    return alone, bool(turn.ranking.cancelled), state.rules.worth(turn.pot, state.powers[0]), turn.bids.get(0, 0)


def _loss(turn: Turn, _: AuctionState) -> tuple[float, ...]:
    lost = len(turn.ranking.leaders) == 1 and 0 not in turn.leaders
    return lost, -face_value(turn.pot), turn.bids[0] * (1 if turn.ranking.lowest else -1)


def _tie(turn: Turn, state: AuctionState) -> tuple[float, ...]:
    tied, hand = turn.ranking.leaders, state.rules.full_hand
    middling = -abs(turn.bids[0] - hand[len(hand) // 2])
    return len(tied) > 1, 0 in turn.leaders, face_value(turn.pot) > 0, middling


def _named(cards: Sequence[Card]) -> list[str]:
    return [str(card).replace("-", "−", card.value < 0) for card in cards]


def _moment(played: Played) -> Moment:
    turn, state = played.turn, played.after
    bids = [(f"{NAMES[seat]} bids", [f"bid {bid}"]) for seat, bid in sorted(turn.bids.items())]
    ahead = [("Next up", _named(played.before.upcoming))] * bool(played.before.upcoming)
    powers = listed(f"{NAMES[seat]} has {state.powers[seat]}" for seat in turn.bids)
    text = f"{powers}. " * bool(state.rules.powers and not state.rules.powers_only_score) + told(
        state.rules, turn, NAMES
    )
    spent = [f"{NAMES[seat]}'s {bid}" for seat, bid in sorted(turn.bids.items()) if seat not in turn.refunded]
    spent = ["All the bids"] if len(spent) == len(turn.bids) > 2 else spent
    text += f" {listed(spent)} {'is' if len(turn.bids) - len(turn.refunded) == 1 else 'are'} discarded." * bool(spent)
    return Moment(text, [("The pot", _named(turn.pot)), *ahead, *bids])


def _sum(values: Sequence[Score]) -> str:
    terms = values if len(values) <= _MOST_ADDED else [sum(values)]
    return " + ".join(number(value, 2) for value in terms).replace("+ -", "− ").replace("-", "−")


def _worked_score(state: AuctionState) -> Iterator[Moment]:
    rules, power, red = state.rules, state.powers[0], NAMES[0]
    counted = state.history if rules.win == "total" else state.history[: rules.pile_size]
    taken, totals = scoring.taken_in(rules, counted), scoring.points_in(rules, counted, state.powers)
    own = sorted(card for card in taken[0] if power in card.symbols and rules.factor(power) != 1)
    rest = sorted(card for card in taken[0] if card not in own)
    if own:
        added = f"({_sum([card.value for card in own])}) × {rules.factor(power)} = {_sum([rules.worth(own, power)])}"
        cards = [("Power", [f"the {power} power"]), (f"Cards that show {power}", _named(own))]
        yield Moment(f"{red} has {power}, so these score {added}.", cards)
    if rest:
        added = f"{_sum([card.value for card in rest])} = " * (1 < len(rest) <= _MOST_ADDED) + _sum([face_value(rest)])
        yield Moment(f"{red}'s {'other ' * bool(own)}cards score their face value: {added}.", [("", _named(rest))])
    if shared := [turn for turn in counted if turn.result == "split" and 0 in turn.takers]:
        added = _sum([scoring.points(rules, turn, power) for turn in shared])
        yield Moment(f"Shares of tied cards add {added}.", [("", _named([turn.pot[0] for turn in shared]))])
    for bonus in rules.score:
        if earned := bonus.earned(0, taken, state.powers):
            yield Moment(f"{red} gets {signed(earned)} in all {bonus.way.describe()}.")
    text = listed(f"{name} has {_sum([total])}" for name, total in zip(NAMES, totals, strict=False))
    outcome = state.outcome()
    if rules.win == "rounds" and outcome.scores:
        won = listed(f"{name} {rounds}" for name, rounds in zip(NAMES, outcome.scores, strict=False))
        text += f" in the first round. With every round scored like this, the rounds won are {won}"
    winners = listed(NAMES[seat] for seat in outcome.winners)
    yield Moment(f"{text}. {winners} {'draw' if outcome.drawn else 'wins'}.")


def _whole_game(rules: AuctionRules, rng: Random) -> AuctionState:
    bots = [Bot("", lambda view, rng: rng.choice(view.options))] * rules.players
    ends = [play_out(start(rules), bots, rng)[1] for _ in range(6)]
    return max((end for end in ends if isinstance(end, AuctionState)), key=lambda end: end.outcome().winner == 0)


def examples(rules: AuctionRules) -> list[Example]:
    rng = Random(1)
    ties = [_best(start(rules), _tie, rng)]
    if ties[0].turn.result == "carried":
        ties.append(_best(ties[0].after, _win, rng))
    return [
        Example(TURN, "An example turn", [_moment(_best(start(rules), _win, rng))]),
        Example(TIES, "An example tie", [_moment(played) for played in ties]),
        Example(END, "A worked score", list(_worked_score(_whole_game(rules, rng)))),
    ]


def _bid(played: Played, say: str) -> Beat:
    return Beat(f"{say} Bid {played.turn.bids[0]}.", played.before.view(0), "bid", played.turn.bids[0])


def _reason(played: Played) -> str:
    """Why the learner's bid makes sense."""
    turn, rules = played.turn, played.after.rules
    worth = _sum([rules.worth(turn.pot, played.after.powers[0])])
    if turn.ranking.lowest:
        return f"This pot is worth {worth} to you. Below 0, it is the lowest bid that has to take it."
    if 0 in turn.leaders:
        return f"This pot is worth {worth} to you, and the highest bid takes it."
    return f"This pot is worth {worth} to you. Let it go, and keep your strong bids for later."


def lesson(rules: AuctionRules) -> list[Beat]:
    rng, text = Random(1), explain(rules)
    played = _best(start(rules), _win, rng)
    view, beats = played.before.view(0), []
    beats.append(Beat(f"{said(text, GOAL)} You are {NAMES[0]}.", view))
    if power := view.powers[0]:
        hidden = "Everybody can see it." if rules.powers_public else "Nobody else knows that."
        factor = f" A card with its symbol scores ×{rules.factor(power)} for you." * (rules.factor(power) != 1)
        beats.append(Beat(f"Your power is {power}. {hidden}{factor}", view))
    beats.append(_bid(played, f"Each turn a card goes into the pot, and all bid at once, face down. {_reason(played)}"))
    gone = "until the next round" if rules.rounds > 1 else "for good"
    spent = f"A bid is gone {gone}, {'win or lose' if rules.bids_are_spent else 'unless it comes back'}."
    for merit in (_loss, _tie, _win):
        if played.after.awaits is None or 0 not in played.after.bidders or (merit is _win and not played.after.pot):
            break
        played = _best(played.after, merit, rng)
        say = {_loss: f"{spent} {_reason(played)}", _tie: "Now see what equal bids do.", _win: _reason(played)}
        beats.append(_bid(played, say[merit]))
        if merit is _tie:
            beats += read_out([clause for clause in text if clause.heading == TIES], played.after.view(0))
    return [*beats, *closing(text, played.after.view(0))]
