"""A row for each card and wave, with its round and turn, from a Waves sheet that was kept another way."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby

from engine.games.waves.sheet import spelling
from engine.table.log import ASIDE, UNWRITTEN, Row
from engine.table.spelling import is_nothing

_MOST_WAVES = 100


def numbered(rows: Sequence[Row], round_is_over: Callable[[Sequence[Row]], bool]) -> Sequence[Row]:
    """`round_is_over` asks the referee, for a sheet in which nothing else shows where a round ends."""
    if all(row.round > 0 and row.turn >= 0 and not (row.bid or row.wave) and not is_nothing(row.card) for row in rows):
        return rows
    result: list[Row] = []
    round_, turn, played, waves = 1, 0, set[str](), 0
    in_force, line = "", 0
    for row in _own_rows([row for row in rows if row.round != ASIDE]):
        new_wave = not row.player or row.wave not in ("", in_force)
        if row.round != UNWRITTEN:
            starts = row.round != round_
        elif 0 <= row.turn < turn:
            starts = True
        else:
            waves += new_wave
            starts = new_wave and turn > 0 and row.line != line and waves < _MOST_WAVES and round_is_over(result)
        if starts:
            round_, turn, played = round_ + 1 if row.round == UNWRITTEN else row.round, 0, set()
        if row.turn != UNWRITTEN:
            played = played if row.turn == turn else set()
            turn = row.turn
        elif row.player and (not played or row.player in played):
            turn, played = turn + 1, set()
        played = played | {row.player} if row.player else set()
        in_force, line = row.wave or (in_force if row.player else row.card), row.line
        result.append(row._replace(round=round_, turn=turn))
    return [*result, *(row for row in rows if row.round == ASIDE)]


def _own_rows(rows: Sequence[Row]) -> list[Row]:
    """Plays become cards, and a wave with no play on its line becomes the table's own row."""
    apart = any(row.bid for row in rows)
    result = []
    for _, group in groupby(rows, key=lambda row: (row.line, row.turn)):
        line = [_as_play(row, apart) for row in group]
        wave = next((row.wave for row in line if row.wave), "")
        parts = [wave] if spelling.wave(wave) else re.split(r"\s*(?:[,;>→]|->|\bthen\b)+\s*", wave)
        table = line[0]._replace(player="", wave="", hand="", note="")
        if any(row.card for row in line) and len(parts) > 1:
            # The first is the wave that the cards were played on, and the others were turned after them.
            result += [*(row._replace(wave=parts[0]) for row in line), *(table._replace(card=p) for p in parts[1:])]
            continue
        if any(row.card for row in line) or not wave:
            result += line if any(row.card or row.hand for row in line) or line[0].turn != UNWRITTEN else []
            continue
        result += [table._replace(card=part, note=line[0].note * (at == 0)) for at, part in enumerate(parts)]
        result += [row._replace(wave="", turn=max(row.turn, 0)) for row in line if row.player and row.hand]
    return result


def _as_play(row: Row, apart: bool) -> Row:
    card, wave = (row.bid, row.wave or row.card) if apart else (row.card, row.wave)
    if not row.player and not wave:
        card, wave = "", card
    return row._replace(card="" if is_nothing(card) else card, wave="" if is_nothing(wave) else wave, bid="")
