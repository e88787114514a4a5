"""Rounds and turns for an auction sheet that leaves some of them to the order of its rows."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from engine.games.auction.rules.keys import AuctionRules
from engine.table.log import ASIDE, UNWRITTEN, Row
from engine.table.spelling import is_nothing


def games_in(rules: AuctionRules, rows: Sequence[Row]) -> list[list[Row]]:
    """Rows with no rounds to start again are cut wherever a game has had all its turns."""
    turns = _turns([row for row in rows if row.round != ASIDE])
    if len(turns) <= rules.turns or not (_is_counting_turns(turns) or len({turn[0].round for turn in turns}) == 1):
        return [list(rows)]
    slots = [(row.turn, row.player) for row in rows if row.player and 0 < row.turn <= rules.turns]
    if len(rows) / 2 < len(set(slots)) == len(slots) and len({name for _, name in slots}) == rules.players:
        return [list(rows)]
    games: list[list[Row]] = []
    for index, turn in enumerate(turns):
        restarts = rules.rounds == 1 and turn[0].turn == 1
        if not games or restarts or (index % rules.turns == 0 and (rules.rounds > 1 or turn[0].turn < 1)):
            games.append([])
        games[-1] += turn
    starts = [game[0].line for game in games]
    for row in rows:
        if row.round == ASIDE:
            games[max(sum(start <= row.line for start in starts) - 1, 0)].append(row)
    return games


def numbered(rules: AuctionRules, rows: Sequence[Row]) -> Sequence[Row]:
    size = rules.pile_size
    if all([0 < row.turn <= size and row.round > 0 and row.player for row in rows]):  # noqa: C419
        return rows
    turns = _turns([row for row in rows if row.round != ASIDE])
    if _is_counting_turns(turns):
        turns = [[row._replace(round=UNWRITTEN, turn=row.round) for row in turn] for turn in turns]
    written = [turn[0].turn for turn in turns if turn[0].turn != UNWRITTEN]
    runs_on = rules.rounds > 1 and sum(number > size for number in written) > (turns[0][0].round > 0 if turns else 0)
    result = [row for row in rows if row.round == ASIDE and row.line < turns[0][0].line] if turns else []
    seen: set[tuple[int, int, str]] = set()
    round_, number = 1, 0
    for turn in turns:
        first = turn[0]
        if first.turn == UNWRITTEN:
            new_round = number == size if first.round == UNWRITTEN else first.round != round_
            round_ = round_ + new_round if first.round == UNWRITTEN else first.round
            number = 1 if new_round else number + 1
        elif runs_on and (first.round == UNWRITTEN or first.turn > size):
            round_, number = (first.turn - 1) // size + 1, (first.turn - 1) % size + 1
        elif first.round == UNWRITTEN:
            round_ += rules.rounds > 1 and first.turn < number and (round_, first.turn, first.player) in seen
            number = first.turn
        else:
            round_, number = first.round, first.turn
        seen.update((round_, number, row.player) for row in turn)
        result += [row._replace(round=round_, turn=number) for row in turn]
    start = turns[0][0].line if turns else 0
    return result + [row for row in rows if row.round == ASIDE and row.line >= start]


def _turns(rows: Sequence[Row]) -> list[list[Row]]:
    """A turn ends where the round, the turn or the card changes, or a player bids again."""
    turns: list[list[Row]] = []
    card = ""
    for row in _by_order(_named(rows)):
        last = turns[-1] if turns else None
        if (
            last is None
            or row.round != last[0].round
            or row.turn not in (UNWRITTEN, last[0].turn)
            or (row.turn == UNWRITTEN and any(row.player == other.player for other in last))
            or (row.turn == UNWRITTEN and card and not is_nothing(row.card) and _differs(row.card, card))
        ):
            turns.append([])
            card = ""
        turns[-1].append(row)
        card = card if is_nothing(row.card) else row.card
    return turns


def _differs(card: str, other: str) -> bool:
    return card != other and "?" not in (card, other) and sorted(card.casefold()) != sorted(other.casefold())


def _named(rows: Sequence[Row]) -> list[Row]:
    """In a sheet sorted by player, a name may be written only where it changes."""
    if len(rows) < 3 or not (rows[0].player and rows[1].bid and not rows[1].player and rows[1].card != rows[0].card):
        return list(rows)
    named = [rows[0]]
    for row in rows[1:]:
        named.append(row if row.player else row._replace(player=named[-1].player))
    return named


def _by_order(rows: list[Row]) -> list[Row]:
    """Where each player's bids stand together with no turn numbers, their order numbers them."""
    same = sum(row.player == before.player != "" for before, row in pairwise(rows))
    if 2 * same < len(rows) or any(row.turn != UNWRITTEN for row in rows):
        return rows
    made: Counter[tuple[int, str]] = Counter()
    counted = []
    for row in rows:
        made[row.round, row.player] += 1
        counted.append(row._replace(turn=made[row.round, row.player]))
    return counted


def _is_counting_turns(turns: Sequence[Sequence[Row]]) -> bool:
    """Many people call each turn a round."""
    rounds = [turn[0].round for turn in turns if turn[0].turn == UNWRITTEN]
    return len(rounds) == len(turns) > 1 and all(before != after for before, after in pairwise(rounds))
