"""The scores and winners that a sheet states: a game's only result, or a check on the referee's."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise

from engine.core.errors import Illegal, Unreadable
from engine.core.record import Record
from engine.core.referee import Outcome, Score, Seat
from engine.core.rules import Rules
from engine.core.words import listed, number, quoted
from engine.games.register import game_of
from engine.table.log import ASIDE, TOTAL, Remark, Row
from engine.table.spelling import folded, is_forgotten, is_nothing, rank, whole

_DRAWN = {"draw", "drawn", "tie", "tied", "both", "nobody", "no one", "void", "=", "d"}
_WON = {"w", "win", "won", "winner", "yes", "y", "x", "true", "1", "✓", "✔", "*"}
_LOST = {"l", "loss", "lost", "lose", "loser", "no", "n", "false", "0"}
_SCORE = re.compile(
    r"([0-9]{1,9}(?:\.[0-9]{1,20})?)?? ?(?:([0-9]{1,9})[/⁄]([1-9][0-9]{0,3}))? ?(?:pts?\.?|points?|vp)?"
)


def _written(text: str) -> bool:
    return not (is_nothing(text) or is_forgotten(text))


def score(row: Row) -> Score:
    """76, "76,5", "76 1/3" or "76 pts"."""
    if (plain := whole(row.score)) is not None:
        return plain
    match = _SCORE.fullmatch(folded(re.sub(r"(?<=\d)(?=[¼½¾⅓⅔])", " ", row.score)).replace(",", "."))
    if not match or not (match[1] or match[2]):
        raise Unreadable(f"{quoted(row.score)} is not a score. Write one number for each player.", row.place)
    value = (Fraction(match[1] or 0) + Fraction(int(match[2] or 0), int(match[3] or 1))).limit_denominator(1000)
    return int(value) if value.denominator == 1 else value


def winners(row: Row, names: Sequence[str]) -> tuple[Seat, ...] | None:
    """Who a row says won: all seats for a draw, and none for a loser's own row. None if it names nobody."""
    text = folded(row.winner)
    for test in (
        lambda seat, name: name.casefold() == row.winner.casefold(),
        lambda seat, name: text in (folded(name), f"{folded(name)} wins", f"{folded(name)} won"),
        lambda seat, name: text in (f"p{seat + 1}", f"player {seat + 1}"),
    ):
        if found := tuple(seat for seat, name in enumerate(names) if test(seat, name)):
            return found
    initials = tuple(seat for seat, name in enumerate(names) if folded(name).startswith(text))
    if len(initials) == 1 and (len(text) > 1 or text not in _WON | _LOST):
        return initials
    if text in _DRAWN:
        return tuple(range(len(names)))
    if text in _WON and row.player in names:
        return (names.index(row.player),)
    return () if text in _LOST else None


def stated(rules: Rules, label: str, names: Sequence[str], rows: Sequence[Row]) -> Outcome | None:
    """The result that rows give a whole game, or None if they give none."""
    scores = {row.player: score(row) for row in rows if row.player and _written(row.score)}
    if scores.keys() >= set(names):
        final = [scores[name] for name in names]
        if by_round(rows):
            sums = [sum(score(row) for row in rows if row.player == name and _written(row.score)) for name in names]
            final = sums if game_of(rules).sheet.could_score(rules, sums) else final
        if not game_of(rules).sheet.could_score(rules, final):
            reason = f"Game {label} has the scores {listed(map(number, final))}, which {rules.name} cannot give."
            raise Illegal.at(rows[0].place, f"{reason} Check the scores, and the rule set.")
        return game_of(rules).judge(rules, final)
    won: set[Seat] = set()
    for row in {
        row.winner + row.player * (folded(row.winner) in _WON): row for row in rows if _written(row.winner)
    }.values():
        if (seats := winners(row, names)) is None:
            reason = f"{quoted(row.winner)} is the winner of game {label}, but does not play in it."
            raise Unreadable(f"{reason} Write {listed([*names, 'draw'], 'or')}.", row.place)
        won.update(seats)
    if scores and not won:
        missing = listed(name for name in names if name not in scores)
        raise Illegal.at(rows[0].place, f"Game {label} has no score for {missing}. Write it, or name the winner.")
    return Outcome(True, None, tuple(sorted(won))) if won else None


def by_round(rows: Sequence[Row]) -> bool:
    """Whether a sheet of results has a score for each round. They add up, unless they can only be running totals."""
    return len({row.turn for row in rows if row.round == ASIDE and row.score}) > 1


def final_rows(rows: Sequence[Row]) -> list[Row]:
    """The rows that speak of the whole game: those apart from the turns, or else what is written only once."""
    rows = [row for row in rows if row.status != TOTAL]
    if aside := [row for row in rows if row.round == ASIDE and (row.score or row.winner)]:
        return aside
    scores = {(row.player, row.score): row for row in rows if _written(row.score)}
    named = {row.winner: row for row in rows if _written(row.winner)}
    once = len(scores) == len({player for player, _ in scores})
    return [
        *(row._replace(winner="") for row in scores.values() if once),
        *(row._replace(score="") for row in named.values() if len(named) == 1),
    ]


def differences(record: Record, rows: Sequence[Row]) -> Iterator[Remark]:
    names, outcome = [player.name for player in record.players], record.outcome()
    judge = "the scores make" if record.stated else "the referee makes"
    if outcome.scores is not None and not record.stated:
        for seat, name in enumerate(names):
            if row := _other_score(record, seat, _scores_of(name, rows)):
                yield Remark(
                    row.place,
                    f"The sheet gives {name} {row.score} in game {record.label}, but the referee makes it "
                    f"{number(outcome.scores[seat], 2)}, which is what counts. Check the plays, and the rule set.",
                    True,
                )
    claims = [(row, seats) for row in rows if _written(row.winner) and (seats := winners(row, names))]
    of_game = [row for row in final_rows(rows) if row.winner]
    for row, seats in claims if outcome.winners else ():
        agrees = (
            outcome.drawn
            if len(seats) > 1
            else set(seats) <= set(outcome.winners) and (not outcome.drawn or record.stated)
        )
        if not agrees and any(row.line == other.line for other in of_game):
            sheet = "calls it a draw" if len(seats) > 1 else f"has {names[seats[0]]} winning"
            real = "it a draw" if outcome.winner is None else f"{names[outcome.winner]} the winner"
            text = f"The sheet {sheet} in game {record.label}, but {judge} {real}, which is what counts."
            yield Remark(row.place, f"{text} Check the game's rows, and the rule set.", True)
            break
    if not of_game and not record.stated:
        yield from _other_takers(record, claims)


def _scores_of(name: str, rows: Sequence[Row]) -> list[Row]:
    """A total under a player's bids is a score, unless it is what the bids of a round or of games add up to."""
    own = [row for row in rows if row.player == name]
    bids = [(row.round, rank(row.bid) or 0) for row in own if row.round != ASIDE]
    sums = {sum(bid for at, bid in bids if at == round_) for round_, _ in bids} | {sum(bid for _, bid in bids)}
    written = [row for row in own if _written(row.score)]
    totals = [
        row
        for row in written
        if row.status == TOTAL
        and (total := whole(row.score)) is not None
        and total not in sums
        and total < max(sums, default=0) + 1
    ]
    return [row for row in written if row.status != TOTAL] or totals


def _other_score(record: Record, seat: Seat, rows: Sequence[Row]) -> Row | None:
    """A column of scores may hold the final one, running totals, or the points of each turn or round."""
    with suppress(Unreadable):
        values, scores = [score(row) for row in rows], record.state.outcome().scores
        assert scores is not None
        by_round = {row.round: value for row, value in zip(rows, values, strict=True)}
        readings: list[Score] = [values[-1], sum(values), sum(by_round.values())] if values else []
        standings = game_of(record.rules).standings(record.state)
        then = [s.scores[seat] for s in standings if len(rows) > 1 and s[:2] == rows[-1][2:4]]
        if readings and all(
            abs(float(read) - float(real)) > 0.51 for read in readings for real in (scores[seat], *then)
        ):
            return rows[-1] if values == sorted(values) else rows[-1]._replace(score=number(sum(values), 2))
    return None


def _other_takers(record: Record, claims: Sequence[tuple[Row, tuple[Seat, ...]]]) -> Iterator[Remark]:
    """A winner on each of many rows is that turn's."""
    standings = game_of(record.rules).standings(record.state)
    scores = [(0,) * len(record.players), *(standing.scores for standing in standings)]
    gained = {
        standing[:2]: [seat for seat, points in enumerate(after) if points > before[seat]]
        for standing, (before, after) in zip(standings, pairwise(scores), strict=True)
    }
    by_turn = {row[2:4]: (row, seats) for row, seats in claims}
    for moment, (row, seats) in by_turn.items() if len(by_turn) > record.rules.settings().get("rounds", 1) else ():
        if len(seats) == 1 and gained.get(moment) and seats[0] not in gained[moment]:
            text = f"The sheet gives round {row.round}, turn {row.turn} of game {record.label} to {row.winner}, but"
            taker = record.players[gained[moment][0]].name
            yield Remark(row.place, f"{text} the referee gives it to {taker}. Check that turn.", True)
