"""What the turns paid. A seat whose power is None scores only what does not hang on a power."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from engine.core.facts import leader
from engine.core.referee import Outcome, Score
from engine.games.auction.rules.bonuses import Taken
from engine.games.auction.rules.cards import Powers
from engine.games.auction.rules.keys import AuctionRules
from engine.games.auction.rules.settling import Turn


class Scoreboard(NamedTuple):
    """`points` are the same as `scores`, unless the scores are rounds won: then they are this round's."""

    points: tuple[Score, ...]
    scores: tuple[Score, ...]


def points(rules: AuctionRules, turn: Turn, power: str | None) -> Score:
    """What one of a turn's takers scores."""
    worth = rules.worth(turn.pot, power)
    return Fraction(worth, len(turn.leaders)) if turn.result == "split" else worth


def taken_in(rules: AuctionRules, turns: Sequence[Turn]) -> Taken:
    won = [turn for turn in turns if turn.result == "won"]
    return [[card for turn in won if seat in turn.leaders for card in turn.pot] for seat in range(rules.players)]


def points_in(rules: AuctionRules, turns: Sequence[Turn], powers: Powers) -> tuple[Score, ...]:
    totals: list[Score] = [0] * rules.players
    for turn in turns:
        for seat in turn.takers:
            totals[seat] += points(rules, turn, powers[seat])
    return _with_bonuses(rules, totals, turns, powers)


def _with_bonuses(rules: AuctionRules, totals: list[Score], turns: Sequence[Turn], powers: Powers) -> tuple[Score, ...]:
    if not rules.score:
        return tuple(totals)
    taken = taken_in(rules, turns)
    return tuple(total + sum(b.earned(seat, taken, powers) for b in rules.score) for seat, total in enumerate(totals))


def whole_rounds(rules: AuctionRules, history: Sequence[Turn]) -> list[Sequence[Turn]]:
    size = rules.pile_size
    return [history[end - size : end] for end in range(size, len(history) + 1, size)]


def score(rules: AuctionRules, history: Sequence[Turn], powers: Powers) -> tuple[Score, ...]:
    if rules.win == "total":
        return points_in(rules, history, powers)
    winners = [leader(points_in(rules, turns, powers)) for turns in whole_rounds(rules, history)]
    return tuple(map(winners.count, range(rules.players)))


def running(rules: AuctionRules, history: Sequence[Turn], powers: Powers) -> Iterator[Scoreboard]:
    """Before the first turn, and after each."""
    nothing: tuple[Score, ...] = (0,) * rules.players
    totals, since, rounds = list(nothing), 0, nothing
    yield Scoreboard(nothing, nothing)
    for played, turn in enumerate(history, 1):
        for seat in turn.takers:
            totals[seat] += points(rules, turn, powers[seat])
        now = _with_bonuses(rules, totals, history[since:played], powers)
        if rules.win == "rounds" and turn.turn == rules.pile_size:
            now, totals, since, rounds = nothing, list(nothing), played, score(rules, history[:played], powers)
        yield Scoreboard(now, rounds if rules.win == "rounds" else now)


def judge(rules: AuctionRules, scores: Sequence[Score]) -> Outcome:
    top = max(scores)
    return Outcome(True, tuple(scores), tuple(seat for seat in range(rules.players) if scores[seat] == top))
