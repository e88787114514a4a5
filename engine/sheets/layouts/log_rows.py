"""From a table's rows, in any layout, to rows of the standard log."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from engine.core.errors import Place
from engine.sheets.columns import shared_cells
from engine.sheets.columns.meanings import WINNER
from engine.sheets.columns.vocabulary import TABLE_LABELS
from engine.sheets.layouts.across import down_the_columns
from engine.sheets.layouts.filler import without_filler
from engine.sheets.layouts.game_keys import Key, Keyed, Keys, Lines
from engine.sheets.layouts.picking import column_at, owners_of, picker
from engine.sheets.spreading import bids_share_a_cell, spread
from engine.sheets.tables import clutter
from engine.sheets.tables.clutter import Aside
from engine.sheets.tables.finding import Table
from engine.table.log import ASIDE, DATED, TOTAL, UNWRITTEN, Row
from engine.table.spelling import amount, folded, is_nothing, may_be_a_date, whole

_MORE_THAN_A_BID = 30
"""On a row with no card and no turn, a larger number is a sum that somebody left unlabelled."""
_NAMED_SCORE = re.compile(r"([^\W\d][^,;:\d]{0,40}?)[ :=]+([0-9]+)")


Entry = tuple[Key, Row]


class Layouts:
    """Lays out one sheet's tables. A seat's name carries over from one to the next."""

    def __init__(self, sheet: Place) -> None:
        self.sheet, self._keys = sheet, Keys()
        self._numbers = self._keys.numbers
        self._names: dict[str, str] = {}
        self.filler: list[tuple[int, str]] = []
        """The line and the kind of each row that only looks like a result."""
        for heading in clutter.headings([sheet.sheet]):
            self._keys.announce(heading)

    def entries(self, table: Table, headings: Sequence[Aside], lines: Lines) -> Iterator[Entry]:
        for heading in headings:
            self._keys.announce(heading)
        if bids_share_a_cell(table):
            table, lines = spread(table, lines)
        elif table.layout == "scores" and not table.exported:
            lines = without_filler(table, lines, self.filler)
        reader = {"long": self._long, "wide": self._wide, "across": self._across, "scores": self._scores}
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
        owners = owners_of(table, "bid")
        getters, turn_at = (
            [(owner, picker(table, owner, owner == owners[0])) for owner in owners],
            column_at(table, "turn"),
        )
        of_all = [
            (meaning, at) for meaning in ("power", "score") if (at := column_at(table, meaning)) < len(table.columns)
        ]
        for key, round_, line, cells in keyed:
            if isinstance(cells, Aside):
                yield from ((key, row) for row in self._results(table, line, cells))
                continue
            turn = self._numbers[cells[turn_at]]
            rows = [Row(self.sheet, line, round_, turn, *self._seated(owner, get(cells))) for owner, get in getters]
            for meaning, at in of_all:
                rows = _shared_out(rows, meaning, cells[at]) if cells[at] else rows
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

    def _scores(self, table: Table, keyed: Keyed) -> Iterator[Entry]:
        owners = owners_of(table, "score", "player", "winner")
        owners.sort(
            key=lambda owner: min(column_at(table, meaning, owner) for meaning in ("player", "score", "winner"))
        )
        getters = [(owner, picker(table, owner, owner == owners[0])) for owner in owners] or [("", picker(table))]
        named = owners_of(table, "player")
        score_at, power_at, results_at = (column_at(table, meaning) for meaning in ("score", "power", "results"))
        for key, round_, line, cells in keyed:
            if isinstance(cells, Aside):
                continue
            # The scores of one round of a game have that round as their turn.
            moment = (self.sheet, line, ASIDE, max(round_, UNWRITTEN) if key.game else UNWRITTEN)
            typed = [(owner, Row(*moment, *get(cells))) for owner, get in getters]
            present = [(owner, row) for owner, row in typed if row.player or not is_nothing(row.score)]
            if len(present) < 2 and (len(typed) == 2 or not named):
                present = typed
            rows = [Row(*moment, *self._seated(owner, row[4:])) if owner else row for owner, row in present]
            if pairs := shared_cells.named_scores(cells[results_at]):
                rows = _one_each(typed[0][1], [name for name, _ in pairs])
                rows = [row._replace(score=score) for row, (_, score) in zip(rows, pairs, strict=True)]
            elif not owners and amount(rows[0].score) is None and (names := shared_cells.several_names(rows[0].player)):
                rows = _one_each(rows[0], names)
            if len(rows) > 1:
                rows = _shared_out(_shared_out(rows, "power", cells[power_at]), "score", cells[score_at])
                if cells[score_at] and not any(row.score for row in rows):
                    dated = may_be_a_date(cells[score_at])
                    rows[0] = rows[0]._replace(score=cells[score_at], status=DATED if dated else rows[0].status)
            if WINNER in table.columns and rows and not rows[0].winner:
                rows[0] = rows[0]._replace(winner=typed[owners.index(WINNER.owner)][1].player)
            if cells[results_at] or any(row.player or row.score or row.winner or row.status for _, row in typed):
                yield from ((key, row._replace(score=row.score or cells[results_at])) for row in rows)

    @staticmethod
    def _seat(table: Table, owner: str) -> str:
        """ "Player 2" is whoever has the second column of bids, and "red" is "Red"."""
        bidders = owners_of(table, "bid")
        known = {f"player {seat}": name for seat, name in enumerate(bidders, 1)} | {b.casefold(): b for b in bidders}
        return known.get(owner.casefold(), owner)

    def _results(self, table: Table, line: int, aside: Aside) -> Iterator[Row]:
        """What a row that holds no play says of the game."""
        row = Row(self.sheet, line, ASIDE, UNWRITTEN)
        if aside.kind == "fact":
            meaning, owner = aside.cells
            if meaning == "player":
                self._names[self._seat(table, owner)] = aside.text
            else:
                said: dict[str, Any] = {meaning: aside.text}
                yield row._replace(player=self._names.get(owner := self._seat(table, owner), owner), **said)
        elif aside.kind == "result" and (pairs := _NAMED_SCORE.findall(aside.text)):
            yield from (row._replace(player=name, score=score, status=TOTAL) for name, score in pairs)
        elif aside.kind not in ("scores", "powers"):
            yield row._replace(winner=aside.text) if aside.kind == "winner" else row._replace(note=aside.text)
        else:
            cells = [*aside.cells, ""]
            for owner in owners_of(table, "bid") or [""]:
                name = self._names.get(owner, owner) or cells[column_at(table, "player")]
                under_bids, score = (cells[column_at(table, meaning, owner)] for meaning in ("bid", "score"))
                if not (name and (score or under_bids)) or (not owner and clutter.stands_apart([name])):
                    continue
                if aside.kind == "powers":
                    yield row._replace(player=name, power=under_bids)
                else:
                    status = "" if score or aside.text else TOTAL
                    yield row._replace(player=name, score=score or under_bids, status=status)


def _one_each(row: Row, names: Sequence[str]) -> list[Row]:
    """What is said of the whole game stays on the first player's row."""
    return [row._replace(player=names[0], score="", power=""), *(Row(*row[:4], player=name) for name in names[1:])]


def _shared_out(rows: list[Row], meaning: str, cell: str) -> list[Row]:
    """A cell may hold everybody's power or score, in order."""
    parts = shared_cells.scores_in(cell) if meaning == "score" else shared_cells.parted(cell, len(rows)) or []
    if len(parts) != len(rows) or not cell:
        return rows
    return [
        row._replace(score=part) if meaning == "score" else row._replace(power=part)
        for row, part in zip(rows, parts, strict=True)
    ]
