"""From a table's rows, in any layout, to rows of the standard log."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from engine.core.errors import Place
from engine.core.log import ASIDE, UNWRITTEN, Row
from engine.core.spelling import folded, is_forgotten, is_nothing, whole
from engine.sheets.clutter import Aside
from engine.sheets.headers import Column
from engine.sheets.tables import Table
from engine.sheets.vocabulary import TABLE_LABELS, known, plain

UNREADABLE = -3
"""A round or turn that is no number."""
_MORE_THAN_A_BID = 30
"""On a row with no card and no turn, a larger number is a sum that somebody left unlabelled."""
_FIELDS = Row._fields[4:]
_KEYS = ("game", "session", "date", "rules", "game_id")
_PAIR = re.compile(r"\s*(?:\bvs?\b\.?|\bversus\b|\band\b|[&,/;])\s*", re.IGNORECASE)


class Key(NamedTuple):
    """What a game's rows share, as it was typed."""

    game: str = ""
    session: str = ""
    date: str = ""
    rules: str = ""
    game_id: str = ""


Entry = tuple[Key, Row]
Lines = Iterable[tuple[int, list[str] | Aside]]
_Keyed = Iterator[tuple[Key, int, int, list[str] | Aside]]


class _Numbers(dict[str, int]):
    """Rounds and turns as typed: 3, 3.0, "R3", "3rd", "III"."""

    def __missing__(self, text: str) -> int:
        number = whole(text)
        if number is None and (
            match := re.fullmatch(r"(?:[a-z]+[ .]*)?#? ?(\d{1,4})(?:st|nd|rd|th|[.):])?", folded(text))
        ):
            number = int(match[1])
        if number is None:
            number = {"i": 1, "ii": 2, "iii": 3, "iv": 4, "v": 5}.get(folded(text))
        unwritten = is_nothing(text) or is_forgotten(text)
        self[text] = UNWRITTEN if unwritten else UNREADABLE if number is None or number > 9999 else number
        return self[text]


class Layouts:
    """Lays out one sheet's tables. What is written only when it changes carries over from one to the next."""

    def __init__(self, sheet: Place) -> None:
        self.sheet, self.key, self.round = sheet, Key(), UNWRITTEN
        self._numbers = _Numbers()
        self._names: dict[str, str] = {}

    def entries(self, table: Table, headings: Sequence[Aside], lines: Lines) -> Iterator[Entry]:
        for heading in headings:
            self._announce(heading)
        reader = {"long": self._long, "wide": self._wide, "across": self._across, "scores": self._scores}
        return reader[str(table.layout)](table, self._keyed(table, lines))

    def _announce(self, heading: Aside) -> None:
        if heading.kind == "game":
            self.key, self.round = self.key._replace(game=heading.text), UNWRITTEN
        else:
            self.round = self._numbers[heading.text]

    def _keyed(self, table: Table, lines: Lines) -> _Keyed:
        """Each row with its game, round and line."""
        typed_key, round_at = _getter(table, _KEYS), _at(table, "round")
        numbers, repeats = self._numbers, False
        last: tuple[str, ...] = Key()
        pending: dict[str, str] = {}
        for line, cells in lines:
            if isinstance(cells, Aside):
                if cells.kind in ("game", "round"):
                    self._announce(cells)
                    last = ()
                elif (
                    cells.kind == "lone" and (meaning := table.columns[cells.cells.index(cells.text)].meaning) != "note"
                ):
                    pending[meaning] = cells.text
                elif cells.kind != "nothing":
                    yield self.key, ASIDE, line, cells
                continue
            if pending:
                self._take_lone_cells(table, pending, cells)
            typed = typed_key(cells)
            if typed != last:
                if any(typed):
                    self._change_key(Key._make(typed), last if repeats or table.exported else (), table.exported)
                last, repeats = typed, False
            else:
                repeats = True
            if cells[round_at] or table.exported:
                self.round = numbers[cells[round_at]]
            yield self.key, self.round, line, cells

    def _take_lone_cells(self, table: Table, pending: dict[str, str], cells: list[str]) -> None:
        """A game's number or date may have a row to itself. Other words alone on a row are a remark in the margin."""
        starts = self._numbers[cells[_at(table, "turn")]] in (0, 1) and self._numbers[cells[_at(table, "round")]] < 2
        for meaning, text in pending.items():
            at = _at(table, meaning)
            fits = whole(text) is not None or (meaning != "round" and (starts or self.key == Key()))
            if meaning in (*_KEYS, "round", "turn") and fits and not cells[at]:
                cells[at] = text
        pending.clear()

    def _change_key(self, typed: Key, on_every_row: Sequence[str], exported: bool) -> None:
        """A blank repeats what is above it, unless the game before had that value written on every row."""
        new_game = typed.game not in ("", self.key.game) and on_every_row[:1] != ("",)
        dropped = [new_game and bool(text) for text in on_every_row] or [False] * 5
        key = Key._make(text or ("" if drop else was) for text, was, drop in zip(typed, self.key, dropped, strict=True))
        key = typed if exported else key._replace(game_id=typed.game_id) if new_game else key
        if key != self.key and (self.key.game or key.game == typed.game == ""):
            self.round = UNWRITTEN
        self.key = key

    def _long(self, table: Table, keyed: _Keyed) -> Iterator[Entry]:
        fields, turn_at, numbers, sheet = _fields(table), _at(table, "turn"), self._numbers, self.sheet
        player_at, card_at, bid_at = (_at(table, meaning) for meaning in ("player", "card", "bid"))
        make, plain_names = tuple.__new__, table.exported
        labels = (
            set[str]()
            if plain_names
            else {f(label) for label in (*TABLE_LABELS, "-", "–", "—") for f in (str, str.title, str.upper)}
        )
        for key, round_, line, cells in keyed:
            if isinstance(cells, Aside):
                yield from ((key, row) for row in self._results(table, line, cells))
                continue
            if cells[player_at] in labels and not cells[bid_at]:
                cells = [*cells[:player_at], "", *cells[player_at + 1 :]]
            row = make(Row, (sheet, line, round_, numbers[cells[turn_at]], *fields(cells)))
            if not cells[card_at]:
                if (
                    not (row.bid or row.wave)
                    and row.turn == UNWRITTEN
                    and (row.score or row.winner or plain_names or row.power)
                ):
                    row = row._replace(round=ASIDE)
                elif not row.player and row.turn == UNWRITTEN and (whole(row.bid) or 0) > _MORE_THAN_A_BID:
                    continue
            yield key, row

    def _wide(self, table: Table, keyed: _Keyed) -> Iterator[Entry]:
        owners = _owners(table, "bid")
        getters, turn_at = [(owner, _fields(table, owner, owner == owners[0])) for owner in owners], _at(table, "turn")
        for key, round_, line, cells in keyed:
            if isinstance(cells, Aside):
                yield from ((key, row) for row in self._results(table, line, cells))
                continue
            turn = self._numbers[cells[turn_at]]
            rows = [Row(self.sheet, line, round_, turn, *self._seated(owner, get(cells))) for owner, get in getters]
            if not (rows[0].card or rows[0].wave) and turn == UNWRITTEN:
                if any((whole(row.bid) or 0) > _MORE_THAN_A_BID for row in rows):
                    continue
                if not any(row.bid or row.hand for row in rows):
                    rows = [row._replace(round=ASIDE) for row in rows]
            yield from ((key, row) for row in rows)

    def _seated(self, owner: str, fields: Sequence[str]) -> tuple[str, ...]:
        """A seat's name holds until another is written."""
        if fields[0]:
            self._names[owner] = fields[0]
        return self._names.get(owner, owner), *fields[1:]

    def _across(self, table: Table, keyed: _Keyed) -> Iterator[Entry]:
        """Rows are gathered until a label comes again, and then read a column at a time."""
        fields, block, of = _fields(table), list[tuple[Row, list[str]]](), (Key(), 0)
        for key, round_, line, cells in keyed:
            row = None if isinstance(cells, Aside) else Row(self.sheet, line, round_, UNWRITTEN, *fields(cells))
            if block and (not row or (key, round_) != of or folded(row.player) in [folded(r.player) for r, _ in block]):
                yield from ((of[0], row) for row in _down_the_columns(table, block))
                block = []
            if isinstance(cells, Aside):
                yield from ((key, row) for row in self._results(table, line, cells))
            elif row:
                block, of = [*block, (row, cells)], (key, round_)
        yield from ((of[0], row) for row in _down_the_columns(table, block))

    def _scores(self, table: Table, keyed: _Keyed) -> Iterator[Entry]:
        owners = _owners(table, "score", "player")
        getters = [(owner, _fields(table, owner, owner == owners[0])) for owner in owners] or [("", _fields(table))]
        named, both_at = {column.owner for column in table.columns if column.meaning == "player"}, _at(table, "score")
        for key, _, line, cells in keyed:
            if isinstance(cells, Aside):
                continue
            rows = []
            for owner, get in getters:
                row = Row(self.sheet, line, ASIDE, UNWRITTEN, *get(cells))
                if row.score or (owner in named and (row.player or len(owners) == 2)):
                    rows.append(Row(*row[:4], *self._seated(owner, row[4:])))
            if not owners and rows and len(names := _PAIR.split(rows[0].player)) > 1 and whole(rows[0].score) is None:
                rows = [rows[0]._replace(player=name, note=rows[0].note * (name == names[0])) for name in names]
            if len(rows) > 1 and len(scores := re.split(r"\s*(?:[-–:/;]|to|, )\s*", cells[both_at])) == len(rows):
                rows = [row._replace(score=score) for row, score in zip(rows, scores, strict=True)]
            elif owners and cells[both_at] and rows and not any(row.score for row in rows):
                rows[0] = rows[0]._replace(score=cells[both_at])
            if "Winner" in named and rows:
                rows[0] = rows[0]._replace(winner=self._names.get("Winner", ""))
            if any(row.score or row.winner for row in rows):
                yield from ((key, row) for row in rows)

    def _results(self, table: Table, line: int, aside: Aside) -> Iterator[Row]:
        """A row of scores, a winner or a note under a game."""
        if aside.kind != "scores":
            row = Row(self.sheet, line, ASIDE, UNWRITTEN)
            yield row._replace(winner=aside.text) if aside.kind == "winner" else row._replace(note=aside.text)
            return
        cells = [*aside.cells, ""]
        for owner in _owners(table, "bid") or [""]:
            name = self._names.get(owner, owner) or cells[_at(table, "player")]
            score = cells[_at(table, "score", owner)] or (cells[_at(table, "bid", owner)] if aside.text else "")
            if score and name and (owner or not (known(name) or name.casefold().startswith("total"))):
                yield Row(self.sheet, line, ASIDE, UNWRITTEN, name, score=score)


def _down_the_columns(table: Table, block: Sequence[tuple[Row, list[str]]]) -> Iterator[Row]:
    def is_table(label: str) -> bool:
        return not label or plain(label) in TABLE_LABELS or (known(label) or ("",))[0] in ("card", "wave")

    turns = [
        (at, column) for at, column in enumerate(table.columns) if column.turn is not None and column.meaning == "bid"
    ]
    turned = [(row, cells) for row, cells in block if is_table(row.player)][:1]
    # Under a label of their own, the cards still come first.
    turned = turned or list(block[:1] if len(block) > 2 and whole(block[0][1][turns[0][0]]) is None else ())
    players = [
        line for line in block if line not in turned and not is_table(line[0].player) and not _is_label(line[0].player)
    ]
    written = [at for at, _ in turns if any(not is_nothing(cells[at]) for _, cells in (*turned, *players))]
    for at, column in turns:
        if not written or at > written[-1]:
            break
        moment: dict[str, Any] = {"turn": column.turn} | ({"round": column.round} if column.round else {})
        again: dict[str, Any] = {} if at == turns[0][0] else {"note": "", "score": "", "hand": ""}
        for row, cells in turned:
            yield row._replace(player="", card=cells[at], **moment, **again)
        for row, cells in players:
            yield row._replace(bid=cells[at], **moment, **again)


def _is_label(text: str) -> bool:
    return (known(text) or ("",))[0] in ("winner", "note", "score", "turn", "ignore") and len(text) > 2


def _at(table: Table, meaning: str, owner: str = "") -> int:
    """A column's index. One that the table lacks is the empty cell at the end of each row."""
    wanted = Column(meaning, owner)
    return table.columns.index(wanted) if wanted in table.columns else len(table.columns)


def _getter(table: Table, meanings: Sequence[str]) -> Callable[[Sequence[str]], tuple[str, ...]]:
    return itemgetter(*(_at(table, meaning) for meaning in meanings))


def _owners(table: Table, *meanings: str) -> list[str]:
    return list(dict.fromkeys(column.owner for column in table.columns if column.meaning in meanings and column.owner))


def _fields(table: Table, owner: str = "", first: bool = True) -> Callable[[Sequence[str]], tuple[str, ...]]:
    """Picks a `Row`'s text out of the cells. A note that is nobody's goes on the `first` player's row."""

    def source(meaning: str) -> int:
        own = _at(table, meaning, owner)
        shared = meaning not in ("player", "bid", "power", "hand", "score", "bot") and (first or meaning != "note")
        return _at(table, meaning) if own == len(table.columns) and shared else own

    get, symbols_at = itemgetter(*map(source, _FIELDS)), _at(table, "symbols")
    if symbols_at == len(table.columns):
        return get

    def with_symbols(cells: Sequence[str]) -> tuple[str, ...]:
        player, card, *rest = get(cells)
        return player, card if is_nothing(cells[symbols_at]) else f"{card} {cells[symbols_at]}".strip(), *rest

    return with_symbols
