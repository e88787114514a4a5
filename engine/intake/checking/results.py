"""The scores and winners that a sheet states: a game's only result, or a check on the referee's."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise

from engine.core.errors import Illegal, Unreadable
from engine.core.record import Record
from engine.core.referee import Outcome, Score, Seat
from engine.core.rules import Rules
from engine.core.words import listed, number, quoted
from engine.games.register import game_of
from engine.sheets.columns.shared_cells import several_names
from engine.table.log import ASIDE, TOTAL, UNNAMED, Remark, Row
from engine.table.spelling import CUT_SHORT, DRAWN, LOST, WON, amount, folded, is_forgotten, is_nothing, rank, whole

_NOBODY = {"nobody", "no one", "noone", "game", "the game", "board", "the board"}
_EVERYBODY = {"all", "everyone", "everybody", "we", "us", "players", "the players", "table", "the table"}
_TOGETHER = "won together"


def _written(text: str) -> bool:
    return not (is_nothing(text) or is_forgotten(text) or text.casefold() in CUT_SHORT)


def score(row: Row) -> Score:
    if (value := amount(row.score)) is None:
        raise Unreadable(f"{quoted(row.score)} is not a score. Write one number for each player.", row.place)
    return value


def winners(row: Row, names: Sequence[str]) -> tuple[Seat, ...] | None:
    """Who a row says won: all seats for a draw, and none for a loser's own row. None if it names nobody."""
    text = folded(row.winner)
    for test in (
        lambda seat, name: name.casefold() == row.winner.casefold(),
        lambda seat, name: re.fullmatch(
            rf"{re.escape(folded(name))}(?:[.!*]+| (?:wins|won|by|on)\b.*| ?\(.*\))?", text
        ),
        lambda seat, name: text in (f"p{seat + 1}", f"player {seat + 1}") or (seat and text == str(seat + 1)),
    ):
        if found := tuple(seat for seat, name in enumerate(names) if test(seat, name)):
            return found
    if (text in WON or text == _TOGETHER) and row.player in names:
        return (names.index(row.player),)
    initials = tuple(seat for seat, name in enumerate(names) if folded(name).startswith(text))
    if len(initials) == 1 and text not in WON | LOST | _NOBODY | _EVERYBODY | (DRAWN - {"d"}):
        return initials
    if text in DRAWN | _EVERYBODY | _NOBODY:
        return tuple(range(len(names)))
    several = [winners(row._replace(winner=name), names) for name in several_names(row.winner)]
    if several and all(several):
        return tuple(seat for seats in several for seat in seats or ())
    return () if text in LOST else None


def _is_cut_short(rows: Sequence[Row]) -> bool:
    return any(folded(text) in CUT_SHORT for row in rows for text in (row.status, row.winner, row.score) if text)


def _are_of_plays(rows: Sequence[Row]) -> bool:
    """Whether a status speaks of where a log's rows stop, and not of the game that the table played."""
    return any(row.first or row.round != ASIDE for row in rows) or all(row.origin and not row.score for row in rows)


def stated(rules: Rules, label: str, names: Sequence[str], rows: Sequence[Row]) -> Outcome | None:
    """The result that rows give a whole game, or None if they give none."""
    if unnamed := next((row for row in rows if row.status == UNNAMED), None):
        raise Unreadable(f"Game {label} has a result with no name beside it. Write who it was.", unnamed.place)
    game, teams = game_of(rules), {row.player: folded(row.team) for row in rows if _written(row.team)}
    final = _final_scores(rules, label, names, rows, teams)
    if _is_cut_short(rows) and not (game.refereed and _are_of_plays(rows)):
        return Outcome(False, final)
    won = () if final and by_round(rows) and game.refereed else _said_to_win(label, names, rows, teams)
    if not game.refereed:
        return _unchecked(rules, names, rows, teams, final, won)
    if final is None:
        scored = {row.player for row in rows if row.player and _written(row.score)}
        if scored and not won:
            missing = listed(name for name in names if name not in scored)
            raise Illegal.at(rows[0].place, f"Game {label} has no score for {missing}. Write it, or name the winner.")
        return Outcome(True, None, won) if won else None
    judged = game.judge(rules, final)
    if any(row.wins == "lowest" for row in rows):
        reason = f"The sheet says that the lowest score wins game {label}, which is not so in {rules.name}."
        raise Illegal.at(rows[0].place, reason)
    if not won or (judged.drawn and len(won) == len(names)):
        return judged
    if not set(won) <= set(judged.winners):
        said = "is called a draw" if len(won) == len(names) else f"is given to {listed(names[seat] for seat in won)}"
        scores = ", ".join(f"{name} {number(points, 2)}" for name, points in zip(names, final, strict=True))
        reason = f"Game {label} {said}, but its scores are {scores}. Correct the winner or the scores."
        raise Illegal.at(next((row for row in rows if row.winner), rows[0]).place, reason)
    return judged._replace(winners=won)


def _unchecked(
    rules: Rules,
    names: Sequence[str],
    rows: Sequence[Row],
    teams: Mapping[str, str],
    final: tuple[Score, ...] | None,
    won: tuple[Seat, ...],
) -> Outcome | None:
    """Several winners won together, unless the sheet calls it a draw or only their equal scores make them so."""
    words = {folded(row.winner) for row in rows if _written(row.winner)}
    sides = [teams.get(name, name) for name in names]
    all_lost = {row.player for row in rows if folded(row.winner) in LOST} >= set(names)
    against_the_game = final is None or len(set(sides)) == 1
    if (all_lost and (against_the_game or not words <= {"n", "no", "false", "0", "0.0"})) or (
        words & _NOBODY - set(map(folded, names)) and (against_the_game or len(set(final or ())) > 1)
    ):
        return Outcome(True, final, (), together=True)
    drawn = bool(words & (DRAWN | _NOBODY) - set(map(folded, names))) and len(won) > 1
    if final and (not won or (drawn and len(won) == len(names))):
        sides = sides if len(set(sides)) > 1 else list(names)
        merits = game_of(rules).merits(rules, _team_scores(sides, final))
        merits = (
            [-score for score in _team_scores(sides, final)] if any(row.wins == "lowest" for row in rows) else merits
        )
        best = tuple(seat for seat, merit in enumerate(merits) if merit == max(merits))
        won = won if drawn and len(best) == 1 else best
        return Outcome(True, final, won, len(won) > 1 and len({sides[seat] for seat in won}) == 1)
    if not won:
        return None
    level = final is not None and len({final[seat] for seat in won}) == 1
    teamed = len({sides[seat] for seat in won}) < len(won) or words & {_TOGETHER, *_EVERYBODY}
    # The exports of earlier releases name each of those who drew.
    together = len(won) > 1 and not drawn and bool(teamed or not (level or rows[0].origin))
    return Outcome(True, final, won, together)


def _team_scores(sides: Sequence[str], final: Sequence[Score]) -> list[Score]:
    """Each player's team's: the score that all of it have, or else the sum of theirs."""
    members = {side: [score for one, score in zip(sides, final, strict=True) if one == side] for side in sides}
    shared = all(len(set(scores)) == 1 for scores in members.values())
    return [members[side][0] if shared else sum(members[side]) for side in sides]


def _final_scores(
    rules: Rules, label: str, names: Sequence[str], rows: Sequence[Row], teams: Mapping[str, str]
) -> tuple[Score, ...] | None:
    """A team's score need only be written once."""
    scores = {row.player: score(row) for row in rows if row.player and _written(row.score)}
    could_score = game_of(rules).sheet.could_score
    if by_round(rows):
        sums = {name: sum(score(row) for row in rows if row.player == name and _written(row.score)) for name in scores}
        scores = sums if could_score(rules, list(sums.values())) else scores
    for name, team in teams.items():
        if len(written := {scores[other] for other in scores if teams.get(other) == team}) == 1:
            scores.setdefault(name, written.pop())
    if not scores.keys() >= set(names):
        return None
    if not could_score(rules, final := [scores[name] for name in names]):
        reason = f"Game {label} has the scores {listed(map(number, final))}, which {rules.name} cannot give."
        raise Illegal.at(rows[0].place, f"{reason} Check the scores, and the rule set.")
    return tuple(final)


def _said_to_win(label: str, names: Sequence[str], rows: Sequence[Row], teams: Mapping[str, str]) -> tuple[Seat, ...]:
    """By name, team or role, by a mark or a first place on their own row, or as those who are not said to lose."""
    wins, lost, rounds = set[tuple[int, Seat]](), set[str](), by_round(rows)
    sides = {(row.player, folded(side)) for row in rows for side in (row.team, row.power) if side}
    for row in rows:
        if row.player in names and re.match(r"[=T]?1(?!\d)", row.rank):
            wins.add((row.turn * rounds, names.index(row.player)))
        if _written(row.winner):
            said = folded(row.winner)
            forms = {said, said.removeprefix("team "), f"team {said}", said.removesuffix("s")} - WON - LOST
            team = tuple(seat for seat, name in enumerate(names) if any((name, form) in sides for form in forms))
            seats = team if team and said not in map(folded, names) else winners(row, names)
            if seats is None:
                reason = f"{quoted(row.winner)} is the winner of game {label}, but does not play in it."
                raise Unreadable(f"{reason} Write {listed([*names, 'draw'], 'or')}.", row.place)
            wins.update((row.turn * rounds, seat) for seat in seats)
            lost.update(() if seats else [row.player])
    left = [seat for seat, name in enumerate(names) if name not in lost]
    if not wins and lost and len({teams.get(names[seat], seat) for seat in left}) == 1:
        return tuple(left)
    times = Counter(seat for _, seat in wins)
    won = {seat for seat in times if times[seat] == max(times.values())}
    if len(set(teams.values())) > 1:
        won |= {seat for seat in left if teams.get(names[seat], "") in {teams.get(names[one]) for one in won}}
    return tuple(sorted(won & set(left) or won))


def by_round(rows: Sequence[Row]) -> bool:
    """Whether a sheet of results has a score for each round. They add up, unless they can only be running totals."""
    return len({row.turn for row in rows if row.round == ASIDE and (row.score or row.winner)}) > 1


def final_rows(rows: Sequence[Row]) -> list[Row]:
    """The rows that speak of the whole game: those apart from the turns, or else what is written only once."""
    rows = [row for row in rows if row.status != TOTAL]
    marked = [row._replace(score="", winner="") for row in rows if row.rank or row.team or _is_cut_short([row])]
    if all(row.round == ASIDE for row in rows):
        return rows
    if aside := [row for row in rows if row.round == ASIDE and (row.score or row.winner)]:
        return aside + marked
    scores = {(row.player, row.score): row for row in rows if _written(row.score)}
    said = [row for row in rows if _written(row.winner)]
    ticked = all(folded(row.winner) in WON | LOST for row in said)
    named = {(row.player * ticked, row.winner): row for row in said}
    once = len(scores) == len({player for player, _ in scores})
    return [
        *(row._replace(winner="") for row in scores.values() if once),
        *(row._replace(score="") for row in named.values() if len(named) == len({player for player, _ in named})),
        *marked,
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
    if record.stated and not record.slip and not by_round(rows):
        return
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
