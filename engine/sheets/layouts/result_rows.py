"""From a row of a sheet of results to a row of the standard log for each of its players."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from engine.core.words import quoted
from engine.sheets.columns import shared_cells
from engine.sheets.columns.meanings import ME, WINNER, Column, placed, seats
from engine.sheets.columns.vocabulary import LOWEST, plain
from engine.sheets.layouts.game_keys import Entry, Keyed
from engine.sheets.layouts.picking import column_at, picker, shared_out
from engine.sheets.reading import Reading, Table
from engine.sheets.tables.clutter import Aside
from engine.table.log import ASIDE, DATED, UNNAMED, UNWRITTEN, Row
from engine.table.spelling import DRAWN, amount, folded, is_nothing, is_ticked, may_be_a_date, whole

_VERSUS = re.compile(r"\s+(?:vs?\.?|versus)\s+", re.IGNORECASE)
_JOINED = re.compile(r" (?:&|and) |\w ?[+/] ?\w")
_MOST_REPEATS = 100


class Results:
    """With `teams`, several names in any seat's cell are a team."""

    def __init__(self, table: Table, teams: bool, reading: Reading) -> None:
        self.table, self.names, self.reading = table, dict[str, str](), reading
        self.seats = seats(columns := table.columns)
        self.pick = {(seat, first): picker(table, seat, first) for seat in ("", *self.seats) for first in (False, True)}
        self.naming = {
            seat: [at for at, column in enumerate(columns) if column == Column("player", seat)]
            for seat in self.seats
            if Column("player", seat) in columns
            and any(cells[at] for at in placed(columns, "player") for cells in table.sample)
        }
        self.parts, self.words = placed(columns, "part"), placed(columns, "wins", "note", "ignore", "version")
        self.results, self.listed = column_at(table, "results"), Column("players") in columns
        headings = [plain(table.header[at]) for at in placed(columns, "player", "players")]
        self.says_teams = any(re.search(r"team|side|s$", heading) for heading in headings)
        self.teams = not table.exported and (teams or self.says_teams)
        said = [cells[at] for at in placed(columns, "winner") for cells in table.sample if not is_nothing(cells[at])]
        self.ticked = all(is_ticked(text) is not None or folded(text) in DRAWN for text in said)
        pairs = [shared_cells.scores_in(cells[at]) for at in placed(columns, "score") for cells in table.sample]
        self.best_first = all(pair == sorted(pair, key=lambda text: -(amount(text) or 0)) for pair in pairs)
        rounds = [whole(cells[at]) or 0 for at in placed(columns, "round") for cells in table.sample]
        names = [[cells[at] for ats in self.naming.values() for at in ats] for cells in table.sample]
        rows = list(pairwise(zip(rounds, names, strict=False)))
        # Rounds are a game's if they start again, with the same players throughout; else they are a tournament's.
        same = (
            all(now[1] == was[1] or not any(now[1]) for was, now in rows if now[0] > 1)
            and Column("rank") not in columns
        )
        self.by_turn = Column("turn") in columns or (same and any(now[0] == 1 < was[0] for was, now in rows))
        if 2 in rounds and same and not self.by_turn and not placed(columns, "game", "game_id", "table"):
            reading.doubt("rounds", table.place, "Each round is read as a game. If all are one game, call them turns.")

    def entries(self, keyed: Keyed, numbers: Mapping[str, int]) -> Iterator[Entry]:
        """The scores of one round or turn of a game have a turn of their own."""
        at = {meaning: column_at(self.table, meaning) for meaning in ("turn", "table", "quantity", "count")}
        counted, sheet = 0, self.table.place._replace(line=0)
        for key, round_, line, cells in keyed:
            if isinstance(cells, Aside):
                continue
            turn = max(round_, UNWRITTEN) if key.game or self.by_turn else UNWRITTEN
            if (number := numbers[cells[at["turn"]]]) > 0:
                turn = 1000 * max(turn, 0) + number
            if table := cells[at["table"]]:
                label = key.game or (str(round_) if round_ > 0 else "")
                key, turn = key._replace(game=f"{label}-{table}".lstrip("-")), turn if key.game else UNWRITTEN
            row = Row._make((sheet, line, ASIDE, turn, *self.pick["", True](cells)))
            rows = self._rows(row, cells)
            if cells[at["count"]] and len(rows) == 1 and not (key.game or row.seat):
                rows = [rows[0]._replace(seat=str(counted + 1))]
                counted = (counted + 1) % (whole(cells[at["count"]]) or 99)
            if not rows and (row.note or row.minutes or row.status):
                self.reading.pass_over(row.place, "for having no players")
            for row in rows:
                yield key, row
            # BoardGameGeek logs several plays as one, with their quantity.
            for nth in range(2, min(whole(cells[at["quantity"]]) or 1, _MOST_REPEATS) + 1):
                yield from ((key._replace(game=f"{key.game or line} ({nth})"), row) for row in rows)

    def _rows(self, whole_game: Row, cells: Sequence[str]) -> list[Row]:
        if self.parts:
            whole_game = whole_game._replace(
                score="+".join(cells[at] for at in self.parts if not is_nothing(cells[at]))
            )
        rows = self._seated(whole_game, cells) if self.seats else self._listed(whole_game, cells)
        if rows and self.words and any(LOWEST.search(cells[at]) for at in self.words):
            rows[0] = rows[0]._replace(wins="lowest")
        return [member for row in rows for member in self._members(row)] if self.teams else rows

    def _listed(self, row: Row, cells: Sequence[str]) -> list[Row]:
        """One player's row, or a game's with all its players in one cell."""
        if results := cells[self.results]:
            pairs = shared_cells.named_scores(results) or [(row.player, row.score or results)]
            rows = _each(row, [name for name, _ in pairs])
            return [one._replace(score=score) for one, (_, score) in zip(rows, pairs, strict=True)]
        if self.listed or (amount(row.score) is None and shared_cells.scores_in(row.score)):
            sides = _VERSUS.split(row.player)
            names = sides if sides[1:] else shared_cells.several_names(row.player) or sides
            return self._shared(_each(row, names), row, together=not sides[1:]) if row.player else []
        if row.score and not row.player and not self.table.exported:
            return [row._replace(status=UNNAMED)]
        return [row] if row.player or row.score or row.winner or row.status else []

    def _seated(self, whole_game: Row, cells: Sequence[str]) -> list[Row]:
        """A seat is taken if it has a name or a result. A name holds through the rounds of one game."""
        named = {seat: " & ".join(filter(_is_name, (cells[at] for at in ats))) for seat, ats in self.naming.items()}
        if whole_game.turn > 1 and not any(named.values()):
            named = {seat: self.names.get(seat, "") for seat in named}
        self.names |= named
        taken = [seat for seat in self.seats if named.get(seat) or self._has_result(seat, cells, whole_game.winner)]
        if not named and len(taken) < 2 and (taken or whole_game.winner or whole_game.status):
            if len(self.seats) > 2 and not taken:
                self.reading.doubt(
                    "who played", whole_game.place, "This row does not say who played, so all are taken to have."
                )
            taken = self.seats if len(self.seats) == 2 or not taken else taken
        if ME in self.seats and named and taken:
            taken = list(dict.fromkeys([ME, *taken]))
            self.reading.doubt(
                "me", self.table.place, f'The sheet names only opponents, so its keeper is called "{ME}".'
            )
        rows = []
        for seat in taken:
            row = Row._make((*whole_game[:4], named.get(seat, seat), *self.pick[seat, seat == taken[0]](cells)[1:]))
            row = row if row.player else row._replace(status=UNNAMED)
            rows.append(row._replace(winner="won") if seat == WINNER.owner and WINNER in self.table.columns else row)
        if rows and not self.ticked and all(folded(whole_game.winner) != folded(row.player) for row in rows):
            # The winner may be named by their seat, as "White" or "Team B".
            for seat, row in zip(taken, rows[:], strict=True):
                labels = [folded(self.table.header[at]) for at in self.naming.get(seat, ())]
                if any(folded(whole_game.winner) in (label, *label.split()) for label in (folded(seat), *labels)):
                    rows[0] = rows[0]._replace(winner=row.player)
        together = len(self.seats) > 2 and ME not in self.seats and not any(row.score for row in rows)
        if rows and whole_game.winner and self.ticked and ME not in self.seats:
            who = "the whole table's" if together else f"{rows[0].player}'s"
            self.reading.doubt(
                "whose result", whole_game.place, f"{quoted(whole_game.winner)} is read as {who} result."
            )
        return self._shared(rows, whole_game, together)

    def _has_result(self, seat: str, cells: Sequence[str], winner: str) -> bool:
        """Beside an empty name, a 0 is only what a formula leaves."""
        row = Row(self.table.place, 0, 0, 0, *self.pick[seat, False](cells))
        if seat in self.naming:
            return bool(amount(row.score))
        absent = len(self.seats) > 2 and folded(row.score) in ("x", "dnp", "absent", "away", "out")
        return (not absent and not all(map(is_nothing, (row.score, row.winner, row.rank, row.seat)))) or folded(
            seat
        ) == folded(winner)

    def _shared(self, rows: list[Row], whole_game: Row, together: bool) -> list[Row]:
        """What one cell says of all the players. With `together`, a win or a loss is everybody's."""
        if not (whole_game.power or whole_game.score or together):
            return rows
        rows = shared_out(shared_out(rows, "power", whole_game.power), "score", whole_game.score)
        if len(rows) == 2 and self.best_first and shared_cells.scores_in(whole_game.score):
            # "11-4" is written so whoever won.
            won = folded(rows[0].winner) == folded(rows[1].player) or is_ticked(rows[0].winner) is False
            rows = [
                row._replace(score=other.score) for row, other in zip(rows, rows[::-1] if won else rows, strict=True)
            ]
            if won:
                self.reading.doubt("best first", rows[0].place, "The first of two scores is read as the winner's.")
        left = "" if any(row.score for row in rows) else whole_game.score
        if together and self.ticked and whole_game.winner:
            return [row._replace(winner=whole_game.winner, team="Table", score=row.score or left) for row in rows]
        if rows and whole_game.power and not rows[0].power and ME in self.seats:
            rows[0] = rows[0]._replace(power=whole_game.power)
        elif rows and whole_game.power and not rows[0].power:
            self.reading.doubt("whose power", rows[0].place, f"It is not clear who had {quoted(whole_game.power)}.")
        if rows and left:
            owner = next((at for at, row in enumerate(rows) if folded(row.player) == folded(whole_game.winner)), 0)
            rows[owner] = rows[owner]._replace(score=left, status=DATED if may_be_a_date(left) else rows[owner].status)
        return rows

    def _members(self, row: Row) -> list[Row]:
        names = shared_cells.several_names(row.player) if self.says_teams or _JOINED.search(row.player) else []
        if not names:
            return [row]
        if not self.says_teams:
            self.reading.doubt("teams", row.place, f"{quoted(row.player)} is read as a team.")
        mark = row.winner if is_ticked(row.winner) is not None else ""
        team = {"team": row.team or row.player, "score": row.score, "rank": row.rank, "power": row.power}
        return [one._replace(winner=one.winner or mark, **team) for one in _each(row, names)]  # type: ignore[arg-type]


def _is_name(text: str) -> bool:
    return not is_nothing(text) and text != "0" and text.casefold() not in ("draw", "tie")


def _each(row: Row, names: Sequence[str]) -> list[Row]:
    """What is said of the whole game stays on the first player's row."""
    first, *others = names
    return [row._replace(player=first, score="", power=""), *(Row(*row[:4], player=name) for name in others)]
