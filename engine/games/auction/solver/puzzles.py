"""From a position in the log's spelling to its value and its best bids."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from engine.core.errors import FacedownError, Unreadable
from engine.core.judged_bids import Effort, Progress
from engine.core.words import count, listed
from engine.games.auction.rules import referee
from engine.games.auction.rules.cards import Card
from engine.games.auction.rules.keys import AuctionRules
from engine.games.auction.solver import budget, simplex, sweep
from engine.games.auction.solver.position import Position, choices, worth


class Puzzle(NamedTuple):
    rules: AuctionRules
    powers: tuple[str | None, ...]
    cards: tuple[Card, ...]
    position: Position

    @property
    def key(self) -> str:
        """The same text for puzzles with the same answer."""
        named = [(str(card), worth(self.rules, self.powers, [card])) for card in self.cards]
        return repr((*self.position, named))

    def estimate(self) -> Effort:
        return budget.estimate(self.position)

    def solve(self, progress: Progress) -> dict[str, Any]:
        [payoffs] = sweep.solve([self.position], progress)
        bids = [str(bid) for bid in choices(self.position.hands[0])]
        mixes = {card: simplex.best_mix(game).round(9).tolist() for card, game in payoffs.items()}
        return {
            "value": round(sweep.value(self.position, payoffs), 9) + 0.0,
            "bids": {
                str(card): dict(zip(bids, mixes[worth(self.rules, self.powers, [card])], strict=True))
                for card in self.cards
            },
        }


def puzzle(rules: AuctionRules, hands: Sequence[str], cards: str | None, pot: str | None, powers: str | None) -> Puzzle:
    """Each argument is a list with commas. Left out, hands are full and the cards are a one-round game's deck."""
    if cards is None and (hands or pot or rules.pile_size < len(rules.deck)):
        why = f"has {rules.rounds} rounds" if rules.rounds > 1 else "leaves cards out"
        reason = f"{rules.name} {why}, so its pile is not known" if not (hands or pot) else ""
        example = ",".join(map(str, rules.deck[:2]))
        raise FacedownError(f'{reason or "A position needs its cards"}. Name the cards left: --cards "{example}".')
    left = sorted(rules.deck if cards is None else _read(rules, "card", cards, "--cards"))
    carried = _read(rules, "card", pot, "--pot")
    held = [_hand(rules, text) for text in hands] or [list(rules.full_hand)] * 2
    if not left:
        raise FacedownError("--cards is empty. Name at least one card that is still to be turned.")
    if carried and rules.tie != "carry":
        raise FacedownError(f'Ties carry no pot in {rules.name}, whose "tie" is "{rules.tie}". Leave --pot out.')
    if extra := Counter([*left, *carried]) - Counter(rules.deck):
        card = next(iter(extra))
        copies = rules.deck.count(card)
        has = f"only {count(copies, 'card')} like" if copies else "no card"
        raise FacedownError(f'The deck of {rules.name} has {has} "{card}". Correct --cards or --pot.')
    if len(held[0]) != len(held[1]):
        raise FacedownError(
            f"One --hand has {count(len(held[0]), 'bid')} and the other {len(held[1])}, but both players spend one "
            "each turn. Give them equally many."
        )
    if len(left) > len(held[0]):
        raise FacedownError(
            f"--cards has {count(len(left), 'card')}, but each hand has only {count(len(held[0]), 'bid')}. "
            "Add to both hands, or take from --cards."
        )
    pair = _powers(rules, powers)
    return Puzzle(rules, pair, tuple(dict.fromkeys(left)), Position.of(rules, pair, held, left, carried))


def _read(rules: AuctionRules, kind: str, text: str | None, option: str) -> list[Any]:
    try:
        return [referee.read(rules, kind, item.strip()) for item in (text or "").split(",") if item.strip()]
    except Unreadable as error:
        raise Unreadable(f"{option}: {error.message}") from None


def _hand(rules: AuctionRules, text: str) -> list[int]:
    hand = _read(rules, "bid", text, "--hand")
    if extra := Counter(hand) - Counter(rules.bids):
        bid = next(iter(extra))
        fault = f"{bid} too often" if bid in rules.bids else f"{bid}, which is not a bid card"
        raise FacedownError(f"--hand has {fault}. A full hand in {rules.name} is {listed(rules.full_hand)}.")
    return hand


def _powers(rules: AuctionRules, text: str | None) -> tuple[str | None, ...]:
    named = tuple(_read(rules, "power", text, "--powers"))
    if not rules.powers:
        return None, None
    if len(named) != 2 or named[0] == named[1]:
        raise FacedownError(
            f"Best play needs both players' powers, and they differ. Name two: --powers {','.join(rules.powers[:2])}"
        )
    return named
