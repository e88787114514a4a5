"""Text in the encodings that spreadsheets save, workbooks as LibreOffice saves them, and BG Stats' export."""

import datetime as dt
import json
from pathlib import Path

import pytest

from engine.sheets.files.cells import read_sheets
from tests.intake.keeping import as_ods
from tests.sheets.test_bad_files import with_cells
from tests.sheets.test_result_sheets import games, taken

SAVED = Path(__file__).parent / "saved"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("names", ["Rød;Blå", "Zoë;ÉÉ", "€;O’Neil", "Red;Blue"])
def test_a_short_sheet_reads_the_same_in_any_usual_encoding(names, encoding):
    [sheet] = read_sheets("f", f"Game;{names}\n1;74;71\n".encode(encoding))
    assert next(sheet.lines()) == (1, ["Game", *names.split(";")]) and not sheet.guessed


@pytest.mark.parametrize(
    ("encoding", "one", "other"),
    [("cp1250", "Łukasz", "Małgosia"), ("cp1251", "Иван", "Ольга"), ("cp932", "太郎", "花子")],
)
def test_letters_that_are_not_western_are_a_guess_to_confirm(encoding, one, other):
    content = f"Game;{one};{other}\n1;74;71\n".encode(encoding)
    [doubt] = taken(content)[0].doubts
    assert games(content) == f"*{one} 74, {other} 71" and one in doubt.text and "cp1252" in doubt.text
    assert taken(content, encoding=encoding)[0].doubts == []


@pytest.mark.parametrize("name", ["formats.xlsx", "from-1904.xlsx", "from-1904.xls", "from-1904.ods"])
def test_dates_times_percentages_and_formulas(name):
    content = (SAVED / name).read_bytes()
    assert games(content) == "*Red 1250, Blue 980 | Red -40, *Blue 310 | *Red 1105.5, Blue 1010"
    assert [(v.record.date, v.record.minutes, v.record.ratings[0].fun) for v in taken(content)[1]] == [
        (dt.date(2026, 5, 2), 75, 4),
        (dt.date(2026, 5, 9), 45, 5),
        (dt.date(2026, 5, 16), 120, 2),
    ]


FAR_BELOW = (
    '<table:table-row table:number-rows-repeated="1000000"><table:table-cell/></table:table-row><table:table-row>'
    '<table:table-cell table:number-columns-repeated="18"/><table:table-cell office:value-type="string">'
    "<text:p>x</text:p></table:table-cell></table:table-row>"
)


@pytest.mark.parametrize(
    "make",
    [
        lambda: with_cells((0, 0, "Red"), (0, 1, "Blue"), (1, 0, 7), (1, 1, 3), (300_000, 18, "x")),
        lambda: as_ods([[["Red", "Blue"], ["7", "3"]]], FAR_BELOW),
    ],
)
def test_a_stray_cell_far_below_the_games_takes_no_room(make):
    assert sum(1 for _ in read_sheets("f", make())[0].lines()) < 2000 and games(make()) == "*Red 7, Blue 3"


def bg_stats(*seats, game=None, **play):
    players = [{"id": at, "name": name} for at, name in enumerate(["Red", "Blue", "Green", "Red"], 1)]
    scores = [{"playerRefId": at, "winner": False} | seat for at, seat in enumerate(seats, 1)]
    plays = [{"uuid": "abcdefab-1", "gameRefId": 1, "playDate": "2026-05-02 19:30:00", "playerScores": scores} | play]
    return json.dumps({"games": [{"id": 1, "name": "Plots"} | (game or {})], "players": players, "plays": plays})


WON, NON_PLAYER = {"winner": True}, {"metaData": '{"isNpc":1}'}


@pytest.mark.parametrize(
    ("export", "found"),
    [
        (bg_stats({"score": "12+7"}, {"score": "20-3"}), "*Red 19, Blue 17"),
        (bg_stats({"score": 7}, {"score": 3}, game={"highestWins": False}), "Red 7, *Blue 3"),
        (bg_stats(WON | {"score": 9}, WON | {"score": 9}, game={"cooperative": True}), "+Red 9, +Blue 9"),
        (bg_stats({"score": 9}, {"score": 4}, game={"cooperative": True}), "Red 9, Blue 4 lost"),
        (bg_stats(WON | {"score": 9}, WON | {"score": 9}), "=Red 9, =Blue 9"),
        (bg_stats({}, {}), "Red, Blue unfinished"),
        (
            bg_stats(*({"team": team, "score": 5, "winner": team == "0"} for team in "010"), usesTeams=True),
            "+Red 5, Blue 5, +Green 5",
        ),
        (bg_stats(WON, {"startPlayer": True}, {}), "Blue, Green, *Red"),
        (bg_stats(WON, {}, NON_PLAYER), "*Red, Blue"),
        (bg_stats({"playerRefId": 4} | WON, {}), "*Red 2, Blue"),
    ],
)
def test_bg_stats(export, found):
    assert games(export) == found
    reading = taken(export)[0]
    assert (reading.doubts, reading.tables[0].unknown) == ([], [])


def test_bg_stats_keeps_roles_and_a_lone_opponent_that_is_no_person():
    [verdict] = taken(bg_stats(WON | {"role": "Miller"}, NON_PLAYER | {"role": "Rat"}))[1]
    assert verdict.record.state.powers == ("Miller", "Rat") and verdict.record.players[1].bot == "non-player"
