"""A file's rows gathered into games, ready for the referee."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import count

from engine.core.errors import FacedownError, Place, Unreadable
from engine.core.words import count as counted
from engine.core.words import listed, quoted
from engine.sheets import trials
from engine.sheets.columns import dates
from engine.sheets.columns.shared_cells import BIDS
from engine.sheets.files import limits
from engine.sheets.files.cells import Sheet
from engine.sheets.hints import Hints
from engine.sheets.layouts import player_names
from engine.sheets.layouts.game_keys import Key, plain_label
from engine.sheets.layouts.log_rows import Entry, Layouts
from engine.sheets.questions import TitleQuestion
from engine.sheets.reading import Draft, Reading
from engine.sheets.spreading import bidders, bids_share_a_cell
from engine.sheets.tables.finding import Meanings, Reader, Table
from engine.table.log import ASIDE, TOTAL, UNWRITTEN, Remark, Row, lines_listed
from engine.table.spelling import folded, is_nothing

_OPENING = 200
"""How many of a game's rows are searched for its first turn."""
_MOST_TABLES = 100
NO_TABLE = (
    "No table of games was found. It needs a header row that names its columns, such as "
    '"game, round, turn, card, player, bid". The Import page has blank sheets and examples.'
)


Contents = Reading
__all__ = ["Contents", "Draft", "gather", "no_games"]


def gather(sheets: Sequence[Sheet], meanings: Meanings, hints: Hints | None = None) -> Contents:
    contents, games, tables, hints = Contents(), _Games(), dict[str, Table](), hints or Hints()
    for sheet in sheets:
        reader, layouts, before = Reader(sheet, meanings, hints), Layouts(sheet.place), games.rows
        while table := reader.next_table():
            table = trials.tried(table, partial(_first_games, hints), hints)
            if len(tables) < _MOST_TABLES:
                tables.setdefault(table.signature, table)
            games.add(table, layouts.entries(table, reader.headings, reader.rows(table)))
        contents.remarks += _filler(sheet.place, layouts.filler)
        if games.rows == before and len(sheets) > 1:
            contents.remarks.append(Remark(sheet.place, "This sheet holds no games, so it is passed over."))
        if games.rows == before and reader.likeliest:
            tables.setdefault(reader.likeliest.signature, reader.likeliest)
    contents.tables = list(tables.values())
    contents.remarks += dict.fromkeys(said for table in contents.tables if table.layout for said in _unused(table))
    contents.remarks += [_whose_bids(table) for table in contents.tables if bids_share_a_cell(table)]
    drafts = _with_score_sheets_joined(_with_strays_joined(games.drafts, contents.remarks))
    contents.drafts = [draft for draft in drafts if _without_empty_seats(draft)]
    _take_titles(contents, hints)
    _pass_over_unplayed(contents, hints)
    _spell_names_alike(contents)
    if all(re.fullmatch(r"[0-9]+[.,]00?|", draft.key.game) and not draft.table.exported for draft in contents.drafts):
        for draft in contents.drafts:
            draft.key = draft.key._replace(game=re.split("[.,]", draft.key.game)[0])
    return contents


def _first_games(hints: Hints, table: Table) -> list[list[Row]]:
    """The games that a table's first rows make."""
    lines = [(number, list(cells)) for number, cells in enumerate((table.header, *table.sample), 1)]
    sheet = Sheet(table.place, partial(iter, lines))
    return [draft.rows for draft in gather([sheet], {table.signature: table.columns}, hints).drafts]


def _filler(sheet: Place, passed: Sequence[tuple[int, str]]) -> Iterator[Remark]:
    for kind in dict.fromkeys(kind for _, kind in passed):
        lines = [line for line, other in passed if other == kind]
        yield Remark(sheet._replace(line=lines[0]), f"Passed over as {kind}, and no game: {lines_listed(lines)}.")


def _unused(table: Table) -> Iterator[Remark]:
    unused = [
        quoted(heading) if heading else f"column {at + 1}"
        for at, (heading, column) in enumerate(zip(table.header, table.columns, strict=True))
        if column.meaning == "ignore" and (any(cells[at] for cells in table.sample) or (heading and table.sample[38:]))
    ]
    if unused and table.settled:
        some = listed([*unused[:8], f"{len(unused) - 8} more"] if len(unused) > 9 else unused)
        yield Remark(table.place, f"{'These columns are' if unused[1:] else 'This column is'} not used: {some}.")


def _take_titles(contents: Contents, hints: Hints) -> None:
    """Those that the user chose, else those that name a rule set, else the only one if it was given a rule set."""
    spelt: dict[str, str] = {}
    for draft in contents.drafts:
        if draft.key.title:
            draft.key = draft.key._replace(title=spelt.setdefault(folded(draft.key.title), draft.key.title))
            contents.titles[draft.key.title] += 1
    chosen = {spelt[title] for title in map(folded, hints.titles) if title in spelt}
    named = set(filter(hints.names_rules, contents.titles))
    contents.taken = (
        chosen if hints.titles else named or set(contents.titles if hints.chosen and len(spelt) == 1 else ())
    )
    others = [draft for draft in contents.drafts if draft.key.title and draft.key.title not in contents.taken]
    if others:
        contents.drafts = [
            draft for draft in contents.drafts if not draft.key.title or draft.key.title in contents.taken
        ]
    if others and contents.drafts:
        passed = [f"{quoted(title)} ({n})" for title, n in contents.titles.most_common() if title not in contents.taken]
        some = listed([*passed[:8], f"{len(passed) - 8} more"] if len(passed) > 9 else passed)
        text = f"Passed over {counted(len(others), 'game')} of other titles: {some}. To take one, choose its --title."
        contents.remarks.append(Remark(others[0].rows[0].place, text))


def _pass_over_unplayed(contents: Contents, hints: Hints) -> None:
    """Names with no result are a game that was planned, unless they come from a log of plays."""

    def is_played(draft: Draft) -> bool:
        said = any(row.score or row.winner or row.rank or row.status for row in draft.rows)
        return said or draft.has_plays or draft.table.exported or bool(draft.key.title) or hints.unrefereed

    if unplayed := [
        draft.rows[0] for draft in contents.drafts if draft.table.layout == "scores" and not is_played(draft)
    ]:
        contents.drafts = list(filter(is_played, contents.drafts))
        text = f"Passed over for having no result: {lines_listed(row.line for row in unplayed)}."
        contents.remarks.append(Remark(unplayed[0].place, text))


def _whose_bids(table: Table) -> Remark:
    column = quoted(table.header[table.columns.index(BIDS)])
    return Remark(table.place, f"The column {column} is read as the bids of {listed(bidders(table))}, in that order.")


def no_games(file: str, contents: Contents) -> FacedownError:
    if contents.titles and not contents.taken:
        return TitleQuestion((title for title, _ in contents.titles.most_common()), Place(file))
    if table := next((table for table in contents.tables if table.layout), None):
        return Unreadable("There are no games under this header. Fill in the sheet, and save it first.", table.place)
    if not contents.tables:
        return Unreadable(NO_TABLE, Place(file))
    table = contents.tables[0]
    meanings = {column.meaning for column in table.columns}
    lacking = [meaning for meaning in ("card", "player", "bid") if meaning not in meanings]
    if len(lacking) == 1 and len(meanings) > 4:
        reason = f"No table of games was found: this header has no column for the {lacking[0]}."
        return Unreadable(f'{reason} Head one "{lacking[0]}", or say which it is on the Import page.', table.place)
    return Unreadable(NO_TABLE, table.place)


class _Games:
    """Rows with one key are one game, in whatever order they stand, until that game's first turn comes again."""

    def __init__(self) -> None:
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
            resumed = False
            if key is not last_key:
                day = (key.date and (any(found := dates.readings(key.date)) and found)) or key.date
                label = key.game if table.exported else plain_label(key.game)
                same = (scores, key.game_id or (label, key.session, day, key.rules.casefold(), key.title.casefold()))
                last_key, before, draft = key, draft, self._latest.get(same)
                if draft and (draft.rows[-1].sheet != row.sheet or draft.table.signature != table.signature):
                    draft, resumed = draft if key.game or row.round > 1 else None, True
                resumed = resumed or draft is not before
                if draft and scores and not key.game and (resumed or key.version != draft.key.version):
                    draft = None
            may_start = resumed or scores or (row.round == 1 and row.turn <= 1)
            if draft is None or (may_start and _starts_again(draft, row, resumed)):
                draft = self._latest[same] = Draft(key, [], table)
                self.drafts.append(draft)
            elif key is not draft.key and (key.game != draft.key.game or key.version != draft.key.version):
                # Of two spellings of a label, the plain one stands.
                draft.key = draft.key._replace(game=plain_label(key.game), version=draft.key.version or key.version)
            draft.rows.append(row)
        self._current = draft


def _starts_again(draft: Draft, row: Row, resumed: bool) -> bool:
    """Whether a row begins a new game with the same label. `resumed` if other games' rows lie between."""
    if draft.table.layout == "scores":
        rows = draft.rows
        if row.turn > rows[-1].turn > 0:
            return False
        on_one_line = len(rows) > 1 and rows[0].line == rows[-1].line
        return row.line != rows[-1].line and (
            on_one_line or any(_same(row.player, one.player) for one in rows[-8:] if one.turn >= row.turn)
        )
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


def _spell_names_alike(contents: Contents) -> None:
    drafts = [draft for draft in contents.drafts if not draft.table.exported]
    typed = Counter([row.player for draft in drafts for row in draft.rows])
    others = player_names.usual_spellings(typed)
    for draft in drafts if others else ():
        draft.rows = [row._replace(player=others[row.player]) if row.player in others else row for row in draft.rows]
    for other, usual in others.items():
        typed[usual] += typed.pop(other)

    def place(name: str) -> Place:
        return next(row.place for draft in drafts for row in draft.rows if row.player == name)

    contents.remarks += player_names.near_matches(typed, place)
