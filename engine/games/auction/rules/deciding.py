"""The turn after which a game's result could not change.

It goes back from the end, and asks before each turn for the most that a rival could still gain on the winner, with
each pile's cards in any order. Where that is not exact it is too high, so no game is called decided too soon.
"""

from collections.abc import Sequence
from typing import Any

from engine.core.referee import Seat
from engine.games.auction.rules.bonuses import Most
from engine.games.auction.rules.keys import AuctionRules
from engine.games.auction.rules.referee import AuctionState
from engine.games.auction.rules.scoring import Scoreboard, whole_rounds

Stake = tuple[int, int]
"""What some cards are worth to the rival, and to the winner."""


def counts_bids(rules: AuctionRules) -> bool:
    """Whether the hands show who must take a pot: they do between two players who want every card and pay each bid."""
    return rules.players == 2 and rules.highest_bid_wins and rules.bids_are_spent


def ties_can_pay(rules: AuctionRules) -> bool:
    """Whether a player who can at best match the other's bids may still score in this pile's cards."""
    return rules.tie == "split" or not rules.ties_stand or (rules.tie == "carry" and not rules.rounds_stand_alone)


def bonus_reach(rules: AuctionRules) -> tuple[int, int]:
    """The most that `[[score]]` can move a lead: once, and with each card."""
    once = sum(abs(bonus.points) for bonus in rules.score if isinstance(bonus.way, Most))
    return 2 * once, sum(abs(bonus.points) for bonus in rules.score) - once


def decided_turn(state: AuctionState, boards: Sequence[Scoreboard], winner: Seat | None) -> int | None:
    if not state.rules.points_are_printed:
        return None
    if winner is None:
        return len(state.history)
    return max(_last_doubt(state, boards, winner, rival) for rival in range(state.rules.players) if rival != winner)


def is_runaway(turns: int, decided: Any) -> Any:
    """Whether a fifth of the turns or more came after the result was certain. It takes arrays too."""
    return None if decided is None else 5 * (turns - decided) >= turns


def _last_doubt(state: AuctionState, boards: Sequence[Scoreboard], winner: Seat, rival: Seat) -> int:
    rules, (once, a_card) = state.rules, bonus_reach(state.rules)
    theirs, own, counted, later = state.powers[rival], state.powers[winner], counts_bids(rules), 0
    for turns in reversed(whole_rounds(rules, state.history)):
        cards: list[Stake] = []
        for turn in reversed(turns):
            played, carried = (turn.round - 1) * rules.pile_size + turn.turn - 1, turn.pot[:-1]
            cards.append((rules.worth(turn.pot[-1:], theirs), rules.worth(turn.pot[-1:], own)))
            reach = len(cards), len(cards)
            if counted:
                hands, left = state.past_hands[played], len(cards)
                reach = _within_reach(hands[rival][-left:], hands[winner][:left], ties_can_pay(rules))
            gain = _most_gain(cards, (rules.worth(carried, theirs), rules.worth(carried, own)), *reach)
            points, scores = boards[played]
            edge = gain + once + a_card * (len(cards) + len(carried)) + points[rival] - points[winner]
            if rules.win == "rounds":
                this_round = 1 if edge > 0 else -1 if edge < 0 and rules.players == 2 else 0
                edge, later = this_round + scores[rival] - scores[winner], rules.rounds - turn.round
            if edge + later >= 0:
                return played + 1
        later += _most_gain(cards, (0, 0), *reach) + a_card * len(cards)
    return 1


def _within_reach(rivals: Sequence[int], winners: Sequence[int], ties_pay: bool) -> tuple[int, int]:
    """On how many turns the rival can match or beat the winner's bid; and on how many, if one has to be beaten."""
    left = len(winners)
    held = min(left, *(at + sum(bid >= own for bid in rivals) for at, own in enumerate(winners)))
    if ties_pay or not held or sum(rivals[-held:]) > sum(winners[:held]):
        return held, held
    return held, (held - 1) * (rivals[-1] > winners[0])


def _most_gain(cards: Sequence[Stake], pot: Stake, held: int, taken: int) -> int:
    """The rival takes the best `taken` cards; or takes none, and ties on `held` turns. The winner gets the others."""
    all_of_them = sum(max(theirs, -own, 0) for theirs, own in cards)
    taking = all_of_them - sum(sorted(map(sum, cards))[: len(cards) - taken])
    taking += max(pot[0], -pot[1], 0) if taken else -pot[1]
    tying = -sum(sorted(own for _, own in cards)[: len(cards) - held]) - pot[1] * (held < len(cards))
    return max(taking, tying) if taken < held else taking
