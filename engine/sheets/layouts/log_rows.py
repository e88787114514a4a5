"""From a table's rows, in any layout, to rows of the standard log."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from engine.core.errors import Place
from engine.sheets.columns import shared_cells
from engine.sheets.columns.meanings import owners
from engine.sheets.columns.shared_cells import BIDS
from engine.sheets.columns.vocabulary import TABLE_LABELS
from engine.sheets.hints import Hints
from engine.sheets.layouts.across import down_the_columns
from engine.sheets.layouts.game_keys import Entry, Keyed, Keys
from engine.sheets.layouts.picking import column_at, picker, shared_out
from engine.sheets.layouts.result_rows import Results
from engine.sheets.reading import Key, Reading, Table
from engine.sheets.tables import clutter
from engine.sheets.tables.clutter import Aside, Lines
from engine.table.log import ASIDE, DATED, TOTAL, UNPARTED, UNWRITTEN, Row
from engine.table.spelling import folded, may_be_a_date, whole

_MORE_THAN_A_BID = 30
"""On a row with no card and no turn, a larger number is a sum that somebody left unlabelled."""
_NAMED_SCORE = re.compile(r"([^\W\d][^,;:\d]{0,40}?)[ :=]+([0-9]+)")


def bidders(table: Table) -> list[str]:
    if BIDS not in table.columns:
        return owners(table.columns, "bid")
    at = table.columns.index(BIDS)
    return shared_cells.bidders(table.header[at], [cells[at] for cells in table.sample if cells[at]], table.columns)


class Layouts:
    """Lays out one sheet's tables. A seat's name carries over from one to the next."""

    def __init__(self, sheet: Place, hints: Hints, reading: Reading) -> None:
        self.sheet, self.hints, self.reading, self._keys = sheet, hints, reading, Keys()
        self._numbers = self._keys.numbers
        self._names: dict[str, str] = {}
        self._hands: dict[str, str] = {}
        for heading in clutter.headings([sheet.sheet]):
            self._keys.announce(heading)

    def entries(self, table: Table, headings: Sequence[Aside], lines: Lines) -> Iterator[Entry]:
        for heading in headings:
            self._keys.announce(heading)
        if table.layout == "scores":
            results = Results(table, self.hints.unrefereed, self.reading)
            return results.entries(self._keys.keyed(table, lines), self._numbers)
        reader = {"long": self._long, "wide": self._wide, "across": self._across}
        return reader[str(table.layout)](table, self._keys.keyed(table, lines))

    def _long(self, table: Table, keyed: Keyed) -> Iterator[Entry]:
        fields, turn_at, numbers, sheet = picker(table), column_at(table, "turn"), self._numbers, self.sheet
        player_at, card_at, bid_at = (column_at(table, meaning) for meaning in ("player", "card", "bid"))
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
                    and (row.score or row.winner or plain_names or row.power or row.fun)
                ):
                    row = row._replace(round=ASIDE)
                elif not row.player and row.turn == UNWRITTEN and (whole(row.bid) or 0) > _MORE_THAN_A_BID:
                    continue
            yield key, row

    def _wide(self, table: Table, keyed: Keyed) -> Iterator[Entry]:
        names, turn_at = bidders(table), column_at(table, "turn")
        getters = [(owner, picker(table, owner, owner == names[0])) for owner in names]
        of_all = {
            "bid": column_at(table, "bids"),
            **{meaning: column_at(table, meaning) for meaning in ("power", "score")},
        }
        of_all = {meaning: at for meaning, at in of_all.items() if at < len(table.columns)}
        for key, round_, line, cells in keyed:
            if isinstance(cells, Aside):
                yield from ((key, row) for row in self._results(table, line, cells))
                continue
            turn = self._numbers[cells[turn_at]]
            rows = [Row(self.sheet, line, round_, turn, *self._seated(owner, get(cells))) for owner, get in getters]
            for meaning, at in of_all.items():
                rows = shared_out(rows, meaning, cells[at])
                if meaning == "bid" and cells[at] and (may_be_a_date(cells[at]) or not rows[0].bid):
                    rows[0] = rows[0]._replace(bid=cells[at], status=DATED if may_be_a_date(cells[at]) else UNPARTED)
            if self._hands:
                rows = [
                    row._replace(hand=self._hands.pop(name, row.hand)) for name, row in zip(names, rows, strict=True)
                ]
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

    def _across(self, table: Table, keyed: Keyed) -> Iterator[Entry]:
        """Rows are gathered until a label comes again, and then read a column at a time."""
        fields, block, of = picker(table), list[tuple[Row, list[str]]](), (Key(), 0)
        for key, round_, line, cells in keyed:
            row = None if isinstance(cells, Aside) else Row(self.sheet, line, round_, UNWRITTEN, *fields(cells))
            if block and (not row or (key, round_) != of or folded(row.player) in [folded(r.player) for r, _ in block]):
                yield from ((of[0], row) for row in down_the_columns(table, block))
                block = []
            if isinstance(cells, Aside):
                yield from ((key, row) for row in self._results(table, line, cells))
            elif row:
                block, of = [*block, (row, cells)], (key, round_)
        yield from ((of[0], row) for row in down_the_columns(table, block))

    @staticmethod
    def _seat(table: Table, owner: str) -> str:
        """ "Player 2" is whoever has the second column of bids, and "red" is "Red"."""
        names = bidders(table)
        known = {f"player {seat}": name for seat, name in enumerate(names, 1)} | {
            name.casefold(): name for name in names
        }
        return known.get(owner.casefold(), owner)

    def _results(self, table: Table, line: int, aside: Aside) -> Iterator[Row]:
        """What a row that holds no play says of the game."""
        row = Row(self.sheet, line, ASIDE, UNWRITTEN)
        if aside.kind == "fact":
            meaning, owner = aside.cells
            if meaning in ("player", "hand"):
                (self._names if meaning == "player" else self._hands)[self._seat(table, owner)] = aside.text
            else:
                said: dict[str, Any] = {meaning: aside.text}
                yield row._replace(player=self._names.get(owner := self._seat(table, owner), owner), **said)
        elif aside.kind == "result" and (pairs := _NAMED_SCORE.findall(aside.text)):
            yield from (row._replace(player=name, score=score, status=TOTAL) for name, score in pairs)
        elif aside.kind not in ("scores", "powers"):
            yield row._replace(winner=aside.text) if aside.kind == "winner" else row._replace(note=aside.text)
        else:
            cells, names = [*aside.cells, ""], bidders(table) or [""]
            together = shared_cells.parted(cells[column_at(table, "bids")], len(names)) or [""] * len(names)
            for owner, share in zip(names, together, strict=True):
                name = self._names.get(owner, owner) or cells[column_at(table, "player")]
                under_bids, score = (cells[column_at(table, meaning, owner)] for meaning in ("bid", "score"))
                under_bids = under_bids or share
                if not (name and (score or under_bids)) or (not owner and clutter.stands_apart([name])):
                    continue
                if aside.kind == "powers":
                    yield row._replace(player=name, power=under_bids)
                else:
                    status = "" if score or aside.text else TOTAL
                    yield row._replace(player=name, score=score or under_bids, status=status)
