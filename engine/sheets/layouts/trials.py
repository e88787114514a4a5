"""Trying a table's readings against the referee."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from engine.core.errors import FacedownError
from engine.core.rules import Rules
from engine.games.register import game_of
from engine.sheets.columns.meanings import Guess, placed
from engine.sheets.hints import Hints
from engine.sheets.reading import Draft, Table
from engine.table.log import Row

_MOST_TRIED = 12


def tried(table: Table, games_of: Callable[[Table], Sequence[Draft]], hints: Hints) -> Table:
    """The table under the reading that fits its first rows best. Its `rivals` are those that fit as well."""
    best = [table.guess, *table.rivals][:_MOST_TRIED]
    if best[1:] and not hints.unrefereed:
        games = {guess: [draft.rows for draft in games_of(replace(table, guess=guess))] for guess in best}
        fits = {guess: max(_fit(rules, games[guess]) for rules in hints.refereed) for guess in best}
        best = [guess for guess, fit in fits.items() if fit == max(fits.values())]
        if not fits[best[0]][0]:
            # A slip in the sheet is no reason for another reading, unless that gets much further.
            furthest = max(share for _, _, share in fits.values())
            best = [guess for guess, (_, _, share) in fits.items() if share > furthest - 0.25]
    parties = {_parties(guess): guess for guess in reversed(best)}
    rivals = tuple(guess for key, guess in reversed(parties.items()) if key != _parties(best[0]))
    return replace(table, guess=best[0], rivals=rivals)


def _parties(guess: Guess) -> tuple[tuple[int, ...], ...]:
    """Readings differ enough to ask about only in who plays, and for what."""
    return tuple(tuple(placed(guess.columns, meaning)) for meaning in ("card", "bid"))


def _fit(rules: Rules, games: Sequence[list[Row]]) -> tuple[bool, int, float]:
    """Whether all is legal, how few games are left unfinished, and the share of the rows that is legal."""
    sheet, legal, unfinished, good = game_of(rules).sheet, bool(games), 0, 0
    for rows in [part for game in games for part in sheet.games_in(rules, game)]:
        try:
            replay = sheet.begin(rules, "", rows)
            sheet.read(replay)
        except FacedownError as error:
            legal = False
            good += sum(row.line < error.place.line for row in rows) if error.place else 0
        else:
            good += len(rows)
            unfinished += not replay.state.outcome().finished or replay.doubt is not None
    return legal, -unfinished * legal, good / (sum(map(len, games)) or 1)
