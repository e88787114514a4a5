"""What only a whole table shows of its games' results: which score wins, and whether points add up or run on."""

import re
from collections.abc import Sequence
from itertools import pairwise

from engine.core.words import listed
from engine.sheets.columns.meanings import placed
from engine.sheets.columns.vocabulary import LOWEST
from engine.sheets.reading import Draft, Reading
from engine.table.log import ASIDE, TOTAL, Row
from engine.table.spelling import CUT_SHORT, amount, folded, is_ticked, whole

_LONG_ENOUGH = 8
"""So many steps with no fall are running totals."""


def settle(drafts: Sequence[Draft], reading: Reading) -> None:
    """For the games of one table whose results no referee works out."""
    table = drafts[0].table
    _add_up(drafts, reading)
    marked = bool(placed(table.columns, "winner", "rank")) or any(draft.has_plays for draft in drafts[:1])
    lowest = table.signature in reading.lowest or any(map(LOWEST.search, (*table.header, *table.captions)))
    if marked and not lowest and any(not _winners(draft) for draft in drafts) and _lowest_always_won(drafts):
        lowest = True
        reading.doubt("lowest", table.place, "The lowest score is taken to win, as it does wherever a winner is named.")
    contested = marked and any(
        0 < len(_winners(draft)) < len({row.player for row in draft.rows} - {""}) for draft in drafts
    )
    lost = [draft for draft in drafts if marked and not contested and is_ticked(draft.rows[0].winner) is False]
    # Where all win or all lose, game after game, the table plays as one.
    as_one = lost and (len(lost) < len(drafts) or all(len({row.score for row in one.rows}) == 1 for one in lost))
    seated = placed(table.columns, "seat", "first", "count")
    for draft in drafts:
        if lowest or any(row.wins[:3].lower() == "low" for row in draft.rows if row.wins):
            draft.rows = [row._replace(wins="lowest") for row in draft.rows]
        if as_one and all(is_ticked(row.winner) is not None for row in draft.rows):
            draft.rows = [row._replace(team=row.team or "Table") for row in draft.rows]
        _keep_lone_scores(draft, reading)
        if marked:
            _doubt_marks(draft, contested, reading)
        if seated and not draft.has_plays:
            draft.rows = _seated(draft.rows)


def _scored(draft: Draft) -> dict[str, list[Row]]:
    rows: dict[str, list[Row]] = {}
    for row in draft.rows:
        if row.player and row.status != TOTAL and amount(row.score) is not None:
            rows.setdefault(row.player, []).append(row)
    return rows


def _add_up(drafts: Sequence[Draft], reading: Reading) -> None:
    """Points for each turn or round become one score for each player. One that never changes is final already."""
    turns = [draft for draft in drafts if draft.rows[0][2:4] != draft.rows[-1][2:4]]
    runs = [[amount(row.score) or 0 for row in rows] for draft in turns for rows in _scored(draft).values()]
    steps = [now - was for run in runs for was, now in pairwise(run)]
    if not any(steps):
        return
    table = drafts[0].table
    headed = any(re.search("(?i)running|cumul|total|so far", table.header[at]) for at in placed(table.columns, "score"))
    running = headed or (min(steps) >= 0 and len(steps) >= _LONG_ENOUGH and max(map(len, runs)) > 2)
    how = "running totals, so the last counts" if running else "each turn's or round's points, and added up"
    reading.doubt("running" if running else "added", table.place, f"The scores are read as {how}.")
    for draft in drafts:
        for rows in _scored(draft).values() if running or draft.has_plays else ():
            last = running or (draft.has_plays and rows[-1].round == ASIDE)
            total = rows[-1].score if last else f"{float(sum(amount(row.score) or 0 for row in rows)):f}"
            scores = dict.fromkeys(map(id, rows), "") | {id(rows[-1]): total}
            draft.rows = [row._replace(score=scores[id(row)]) if id(row) in scores else row for row in draft.rows]


def _winners(draft: Draft) -> set[str]:
    marked = {row.player for row in draft.rows if is_ticked(row.winner) or re.match(r"1(?!\d)", row.rank)}
    named = {folded(row.winner) for row in draft.rows if row.winner}
    return marked | {row.player for row in draft.rows if named and folded(row.player) in named}


def _lowest_always_won(drafts: Sequence[Draft]) -> bool:
    lowest = []
    for draft in drafts:
        scores = {name: amount(rows[-1].score) or 0 for name, rows in _scored(draft).items()}
        if len(set(scores.values())) > 1:
            lowest += [scores[name] == min(scores.values()) for name in _winners(draft) & scores.keys()]
    return len(lowest) > 1 and all(lowest)


def _doubt_marks(draft: Draft, contested: bool, reading: Reading) -> None:
    """In a table whose other games are `contested`, a game with no winner may be one that was never filled in."""
    rows = [row for row in draft.rows if row.player]
    if not rows or any(row.team for row in rows):
        return
    if contested and all(is_ticked(row.winner) is False and not row.score for row in rows):
        reading.doubt("nobody won", rows[0].place, "Nobody won this game, so it is read as lost by the whole table.")
    won = _winners(draft)
    best = {row.score for row in rows if row.player in won}
    if len(best) > 1 and len({row.turn for row in rows}) == 1 and (rows[0].rank or not draft.key.game):
        reading.doubt("together", rows[0].place, "This game has several winners, so they are read as a team.")


def _keep_lone_scores(draft: Draft, reading: Reading) -> None:
    """A game has everybody's score or nobody's, so those that are written are kept in a note."""
    if all(row.score[:1].isdigit() for row in draft.rows):
        return
    scored = _scored(draft)
    teams = {rows[0].team for rows in scored.values()} - {""}
    lacking = {
        row.player: row for row in draft.rows if row.player and row.player not in scored and row.team not in teams
    }
    if scored and lacking:
        said = listed(f"{name} {rows[-1].score}" for name, rows in scored.items())
        draft.rows.append(Row(*draft.rows[0][:2], ASIDE, draft.rows[-1].turn, note=f"The sheet has only {said}."))
        if not any(row.winner or row.rank or folded(row.status) in CUT_SHORT for row in draft.rows):
            text = f"This game has no score for {listed(lacking)}, so it is unfinished. {said} is kept as a note."
            reading.doubt("blank score", next(iter(lacking.values())).place, text)


def _seated(rows: list[Row]) -> list[Row]:
    """In the order of their seats, from whoever went first."""
    if all(whole(row.seat) for row in rows if row.player):
        rows = sorted(rows, key=lambda row: whole(row.seat) or 99)
    firsts = {folded(row.player if is_ticked(row.first) else row.first) for row in rows} - {""}
    start = next((at for at, row in enumerate(rows) if folded(row.player) in firsts), 0)
    return [row._replace(seat="", first="") if row.seat or row.first else row for row in rows[start:] + rows[:start]]
