"""A file's rows gathered into games, ready for the referee."""

import re
from collections.abc import Iterable
from itertools import count

from engine.sheets.columns import dates
from engine.sheets.columns.meanings import Column
from engine.sheets.files import limits
from engine.sheets.hints import Hints
from engine.sheets.layouts.game_keys import Entry, plain_label
from engine.sheets.reading import Draft, Key, Reading, Table
from engine.table.log import ASIDE, TOTAL, UNWRITTEN, Remark, Row
from engine.table.spelling import is_nothing

_OPENING = 200
"""How many of a game's rows are searched for its first turn."""


class Games:
    """Rows with one key are one game, in whatever order they stand, until that game's first turn comes again."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.drafts: list[Draft] = []
        self.rows = 0
        self._latest: dict[object, Draft] = {}
        self._current: Draft | None = None

    def add(self, table: Table, entries: Iterable[Entry]) -> None:
        last_key, draft, same, scores = None, self._current, None, table.layout == "scores"
        for key, row in entries:
            self.rows += 1
            if self.rows > limits.MOST_ROWS:
                raise limits.too_many_rows(row.place)
            resumed = later = False
            if key is not last_key:
                later = bool(draft and last_key and last_key.date == draft.key.date != key.date)
                day = (key.date and (any(found := dates.readings(key.date)) and found)) or key.date
                label = key.game if table.exported else plain_label(key.game)
                same = (scores, key.game_id or (label, key.session, day, key.rules.casefold(), key.title.casefold()))
                last_key, before, draft = key, draft, self._latest.get(same)
                if draft and (draft.rows[-1].sheet != row.sheet or draft.table.signature != table.signature):
                    draft, resumed = draft if key.game or row.round > 1 else None, True
                resumed = resumed or draft is not before
                if draft and scores and not key.game and (resumed or key.version != draft.key.version):
                    draft = None
            if draft is None or (
                self._is_another_result(draft, row, later)
                if scores
                else (resumed or (row.round == 1 and row.turn <= 1)) and _starts_again(draft, row, resumed)
            ):
                draft = self._latest[same] = Draft(key, [], table)
                self.drafts.append(draft)
            elif key is not draft.key and (key.game != draft.key.game or key.version != draft.key.version):
                # Of two spellings of a label, the plain one stands.
                draft.key = draft.key._replace(game=plain_label(key.game), version=draft.key.version or key.version)
            draft.rows.append(row)
        self._current = draft

    def _is_another_result(self, draft: Draft, row: Row, later: bool) -> bool:
        """Where each player has a row, a game ends when a name, place or seat comes again, at an empty row, or at a
        `later` timestamp than its rows share.
        """
        rows, last = [one for one in draft.rows[-16:] if one.turn >= row.turn], draft.rows[-1]
        if row.line == last.line or (row.turn > last.turn > 0 and draft.key.game):
            return False
        if Column("player") not in draft.table.columns or not rows:
            return bool(rows)
        tied = (last.rank, last.score) == (row.rank, row.score)
        placed = any(one.rank == row.rank != "" and (one.team != row.team or not row.team) for one in rows) and not tied
        seated = any(one.seat == row.seat != "" for one in rows)
        gap = not (row.rank or row.seat) and (row.line > last.line + 1 or later)
        apart = not draft.key.game and len(rows) > 1 and (placed or seated or gap)
        again = row.player and any(_same(row.player, one.player) for one in rows)
        if (apart or again) and not draft.key.game_id:
            text = "No column tells this game from the one above, so it is taken to begin here."
            self.reading.doubt("games", row.place, text)
        return bool(apart or again)

    def gathered(self, hints: Hints) -> list[Draft]:
        drafts = _with_score_sheets_joined(_with_strays_joined(self.drafts, self.reading.remarks))
        drafts = [draft for draft in drafts if _without_empty_seats(draft) and self._was_played(draft, hints)]
        if all(re.fullmatch(r"[0-9]+[.,]00?|", draft.key.game) and not draft.table.exported for draft in drafts):
            for draft in drafts:
                draft.key = draft.key._replace(game=re.split("[.,]", draft.key.game)[0])
        return drafts

    def _was_played(self, draft: Draft, hints: Hints) -> bool:
        """Names with no result are a game that was planned, unless they come from a log of plays."""
        if draft.table.layout != "scores" or draft.table.exported or draft.key.title or hints.unrefereed:
            return True
        if not (played := any(row.score or row.winner or row.rank or row.status for row in draft.rows)):
            self.reading.pass_over(draft.rows[0].place, "for having no result")
        return played


def _starts_again(draft: Draft, row: Row, resumed: bool) -> bool:
    """Whether a row begins a new game with the same label. `resumed` if other games' rows lie between."""
    if row.round not in (1, UNWRITTEN) or row.turn > 1 or not (resumed or _is_past_its_opening(draft, row)):
        return False
    rows = [other for other in draft.rows[:_OPENING] if other.round != ASIDE]
    opening = [other for other in rows if other.round <= 1 and other.turn <= 1]
    for other in opening:
        if _same(row.player, other.player) and (other.turn == row.turn or UNWRITTEN in (other.turn, row.turn)):
            # With no turn numbers, one player's rows could as well go on from where they stopped.
            return row.turn != UNWRITTEN or len({one.player for one in rows}) > 1
    # A new name is another evening's game, unless the sheet is sorted by player.
    began_together = len(rows) > 2 and rows[:2] == opening[:2] and rows[0].player != rows[1].player
    return began_together and not any(_same(row.player, other.player) for other in rows)


def _is_past_its_opening(draft: Draft, row: Row) -> bool:
    latest = [other for other in draft.rows[-8:] if other.round != ASIDE]
    turns = [other.turn for other in latest if other.turn != UNWRITTEN]
    return bool(latest) and (latest[-1].round > 1 or (row.turn != UNWRITTEN and bool(turns) and turns[-1] > 1))


def _with_strays_joined(drafts: list[Draft], remarks: list[Remark]) -> list[Draft]:
    """One row whose label is blank or mistyped belongs to the game that lacks just that row."""
    kept: list[Draft] = []
    for draft, later in zip(drafts, [*drafts[1:], None], strict=False):
        stray, home = draft.rows[0], None
        if draft.rows[-1].line == stray.line and draft.has_plays and not draft.table.exported:
            homes = [other for other in (later, *kept[-1:]) if other and other.table is draft.table]
            home = next((other for other in homes if _lacks(other, stray, bool(draft.key.game))), None)
        if home is None:
            kept.append(draft)
            continue
        home.rows = sorted([*draft.rows, *home.rows], key=lambda row: row.line)
        text = f"This row's game or date differs from the rows by it. It is read as part of game {home.key.game}."
        remarks.append(Remark(stray.place, text, kind="rows like this"))
    return kept


def _lacks(draft: Draft, stray: Row, labelled: bool) -> bool:
    lines = {row.line for row in draft.rows}
    if stray.turn == UNWRITTEN:
        return len(lines) > 3 and stray.line + 1 in lines and (stray.line - 1 in lines or not labelled)
    beside = len(lines) > 3 and not lines.isdisjoint((stray.line - 1, stray.line + 1))
    taken = any(row[2:4] == stray[2:4] and _same(row.player, stray.player) for row in draft.rows)
    return beside and not taken and any(_same(row.player, stray.player) for row in draft.rows)


def _same(name: str, other: str) -> bool:
    return name == other or name.casefold() == other.casefold()


def _without_empty_seats(draft: Draft) -> bool:
    """Drop the columns of players who were not in this game. Returns whether anything was written at all."""
    if draft.table.exported:
        return True
    if draft.table.layout == "wide":
        playing = {row.player for row in draft.rows if not is_nothing(row.bid)}
        if len(playing) > 1 and any(row.player not in playing for row in draft.rows):
            notes = {row.line: row.note for row in draft.rows if row.note and row.player not in playing}
            draft.rows = [
                row._replace(note=notes.pop(row.line)) if row.line in notes and not row.note else row
                for row in draft.rows
                if row.player in playing or not row.player
            ]
    return draft.table.layout == "scores" or any(
        row.card or row.bid or row.wave or row.winner or (row.score and row.status != TOTAL) for row in draft.rows
    )


def _with_score_sheets_joined(drafts: list[Draft]) -> list[Draft]:
    """A list of results beside the full logs speaks of the same games, which must not count twice."""
    if len({draft.table.layout == "scores" for draft in drafts}) < 2:
        return drafts
    logs: dict[object, list[Draft]] = {}
    for place, draft in enumerate((draft for draft in drafts if draft.table.layout != "scores"), 1):
        logs.setdefault((_number(draft.key.game) or str(place), _players(draft)), []).append(draft)
    kept, places = [], count(1)
    for draft in drafts:
        twins = (
            logs.get((_number(draft.key.game) or str(next(places)), _players(draft)), [])
            if draft.table.layout == "scores"
            else []
        )
        twin = next((log for log in twins if _same_evening(log.key, draft.key)), None)
        if twin is None:
            kept.append(draft)
        else:
            twins.remove(twin)
            twin.rows += draft.rows
            twin.key = Key._make(own or other for own, other in zip(twin.key, draft.key, strict=True))
    return kept


def _number(label: str) -> str:
    return re.sub(r"^(?:game|g)\W*(?=\d)", "", label.casefold())


def _players(draft: Draft) -> frozenset[str]:
    return frozenset(
        row.player.casefold() for row in draft.rows if row.player and (row.card or row.bid or row.round == ASIDE)
    )


def _same_evening(one: Key, other: Key) -> bool:
    same_day = not (one.date and other.date) or dates.readings(one.date) == dates.readings(other.date)
    return same_day and (not (one.session and other.session) or one.session == other.session)
