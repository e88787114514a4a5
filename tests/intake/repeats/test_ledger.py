"""A sheet that comes again doubles nothing and loses nothing."""

import datetime as dt
import json
import lzma
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from engine import Database
from engine.core.errors import FacedownError, Place
from engine.core.record import Note, Rating
from engine.intake import correcting, examining, importing
from engine.intake.choices import Choices
from engine.intake.importing import import_bytes
from engine.rulesets.catalogue import built_in
from engine.store import imports
from engine.store.editing import playtests, remarks
from engine.store.loading import load_games
from engine.store.saving import add_games, delete_games
from tests.intake.keeping import as_csv, games, standard
from tests.intake.reading import records
from tests.intake.test_importing import ROWS, corrected
from tests.store.formats import KEPT

MANA, FREEFORM = built_in()["mana"], built_in()["freeform"]
SCORES, WINNERS = "Date,Player 1,Score,Player 2,Score", "Player 1,Player 2,Winner"
A, B, C = "2026-03-14,Red,76,Blue,64", "2026-03-14,Red,58,Blue,81", "2026-03-14,Red,90,Blue,52"
LOW = "2026-03-15,Red,5,Blue,5"
SHORT = "Red score,Blue score", "76,64", "58,81"
RED, BLUE = "Red,Blue,Red", "Red,Blue,Blue"


@pytest.fixture
def take(store):
    def take(*lines, **choices):
        """How many games are new, changed, the same, and refused."""
        content = lines[0] if isinstance(lines[0], bytes) else "\n".join(lines).encode()
        done = import_bytes(store, "sheet.csv", content, choices=Choices(**{"rules": FREEFORM} | choices))
        return done.imported, done.replaced, done.skipped, done.refused

    return take


def stored(key):
    return [game[key] for game in Database().games()]


def loaded(store, game_id):
    with store.read() as con:
        return load_games(con, [game_id])[game_id]


def add_on_the_pages(store, game_id):
    with store.write() as con:
        remarks.add_note(con, game_id, Note(0, 0, None, "slow start"))
        remarks.rate(con, game_id, Rating(1, 5))
        playtests.leave_out(con, [game_id], "teaching")
        playtests.move_games(con, [game_id], playtests.create(con, playtests.Plan("Club", dt.date(2026, 1, 1))))


def has_what_was_added(store, game_id):
    game = loaded(store, game_id)
    added = [note.text for note in game.notes].count("slow start"), game.ratings, game.left_out, game.session
    return game_id in stored("id") and added == (1, [Rating(1, 5)], "teaching", "Club")


def undo(store, number=None):
    with store.write() as con:
        return imports.undo(con, number)[1:]


def test_a_sheet_that_grew_at_the_top_or_was_sorted_adds_only_its_new_rows(take):
    assert [take(SCORES, *rows) for rows in ((A, B), (C, A, B), (B, C, A))] == [
        (2, 0, 0, 0),
        (1, 0, 2, 0),
        (0, 0, 3, 0),
    ]
    assert stored("game") == ["1", "2", "3"]


@pytest.mark.parametrize(("header", "one", "other"), [(SCORES, A, B), (WINNERS, RED, BLUE)])
def test_two_equal_rows_are_two_games(header, one, other, take):
    weeks = [(one, one), (one, one), (one, other, one, one)]
    assert [take(header, *rows) for rows in weeks] == [(2, 0, 0, 0), (0, 0, 2, 0), (2, 0, 2, 0)]


@pytest.mark.parametrize(
    ("first", "then"),
    [
        (("Game,Red,Blue", "1,76,64", "2,58,81"), ("Game,Red,Blue", "1,76,50", "2,66,70")),
        (("Game,Red,Blue", "1,76,64"), ("Game,Red,Blue", "1,70,64")),
        (("Date,Red,Blue", "2026-03-14,2,1", "2026-03-14,0,2"), ("Date,Red,Blue", "2026-03-21,2,1", "2026-03-21,2,0")),
        (("Date,Winner,Loser", *["2026-03-14,Red,Blue"] * 2), ("Date,Winner,Loser", *["2026-03-21,Red,Blue"] * 2)),
    ],
)
def test_another_evenings_sheet_replaces_nothing(first, then, take):
    take(*first)
    assert take(*then, replace=True) == (len(then) - 1, 0, 0, 0)


@pytest.mark.parametrize(
    ("first", "then", "changed"),
    [
        ((SCORES, A, B, C), (SCORES, C, A, B.replace("81", "82")), 1),
        ((SCORES, A, B, C), (SCORES, A, B, C.replace("03-14", "03-15")), 1),
        ((SCORES, A, B), (f"{SCORES},Version,Minutes,Notes", f"{A},v0.10,12,long", f"{B},v0.10,,"), 2),
        ((f"Game,{SCORES},Winner", f"1,{A},", f"2,{LOW},"), (f"Game,{SCORES},Winner", f"1,{A},", f"7,{LOW},Red"), 1),
        (("Date: 2026-03-14", *SHORT), ("Date: 2026-03-15", *SHORT), 2),
        (("Game,Red,Blue", "1,76,64", "2,58,81"), ("Blue,Game,Red", "64,1,76", "81,2,58"), 0),
        (("Game,Red,Blue", "1,76,64", "2,58,81"), ("Game,Red,Blue", "1,76,64", "2,81,58"), 1),
        (("Game,Red,Blue", "1,2,1", "2,0,2", "3,2,0"), ("Game,Red,Blue", "1,2,1", "2,1,2", "3,2,0"), 1),
    ],
)  # fmt: skip
def test_a_mended_sheet_changes_its_games_in_place(first, then, changed, take):
    games = take(*first)[0]
    assert take(*then) == (0, changed, games - changed, 0) and stored("id") == list(range(1, games + 1))
    assert take(*then) == (0, 0, games, 0)


def test_the_right_encoding_mends_the_names(take):
    sheet = "Game,Player 1,Score,Player 2,Score\n1,Michał,76,Łucja,64\n2,Michał,58,Łucja,81".encode("cp1250")
    take(sheet, encoding="cp1252", yes=True)
    assert take(sheet, encoding="cp1250") == (0, 2, 0, 0) and take(sheet) == (0, 0, 2, 0)
    assert stored("winner") == ["Michał", "Łucja"]


@pytest.mark.parametrize("name", ["mana", "waves"])
def test_a_log_is_the_same_with_its_players_the_other_way_round(name, take):
    rows = standard(games(name, 2, Random(1)))
    take(as_csv(rows))
    rows.sort(key=lambda row: (row["game"], int(row["round"]), int(row["turn"]), row.get("player", "Z")))
    assert take(as_csv(rows)) == (0, 0, 2, 0)


def test_a_correction_keeps_the_id_and_all_that_was_added_and_can_be_undone(take, store):
    dated = [row | {"date": "2026-03-14"} for row in ROWS]
    take(as_csv(dated))
    add_on_the_pages(store, 2)
    before = loaded(store, 2)
    assert take(as_csv([row | {"date": "2026-03-15"} for row in corrected()]).replace(b"Red", b"Rose")) == (0, 3, 0, 0)
    assert has_what_was_added(store, 2) and loaded(store, 2).steps != before.steps
    assert stored("date") == ["2026-03-15", "2026-03-15", "2026-03-15"]
    with store.write() as con:
        remarks.add_note(con, 2, Note(1, 1, None, "since"))
        assert len(playtests.every_playtest(con)) == 2
    assert undo(store) == (0, 3)
    assert loaded(store, 2) == replace(before, notes=[*before.notes, Note(1, 1, None, "since")])
    assert take(as_csv(dated)) == (0, 0, 3, 0)


def test_changes_to_one_game_are_undone_last_first(take, store):
    for score in ("81", "82", "83"):
        take(SCORES, A, B.replace("81", score))
    with pytest.raises(FacedownError, match="Undo that one first"):
        undo(store, 2)
    assert [undo(store), undo(store), stored("scores")[1]["Blue"]] == [(0, 1), (0, 1), 81]


def test_an_import_that_is_undone_and_made_again_loses_nothing(take, store):
    take(SCORES, A, B, C)
    add_on_the_pages(store, 2)
    with store.write() as con:
        delete_games(con, [3])
    undo(store)
    assert take(SCORES, A, B, C, rules=MANA) == (2, 0, 1, 0)
    assert has_what_was_added(store, 2) and stored("rules") == ["mana", "mana"]
    assert undo(store) == (2, 0)


def test_a_deleted_game_stays_deleted_and_one_that_is_gone_stays_stored(facedown, take, store, tmp_path):
    take(SCORES, A, B, C)
    with store.write() as con:
        delete_games(con, [1])
    (file := tmp_path / "sheet.csv").write_text("\n".join((SCORES, A, C)))
    ran = facedown("import", file, "--list-skipped")
    assert "still stored: game 2." in ran.err and "sheet.csv:2: Game 1 was deleted, and stays so." in ran.err
    assert take(SCORES, A.replace("76", "77"), B, C) == (0, 0, 3, 0) and stored("id") == [2, 3]
    assert take(SCORES, A, B, C, keep=frozenset({Place("sheet.csv", 2)})) == (1, 0, 2, 0)


def test_a_game_is_gone_although_another_evening_has_one_with_its_number(take, store):
    rows = f"Game,{SCORES}", f"1,{A}", f"2,{B}", f"1,{C.replace('14', '21')}"
    take(*rows)
    assert import_bytes(store, "sheet.csv", "\n".join(rows[:3]).encode()).gone == 1


@pytest.mark.parametrize(("flag", "dates"), [("--replace", ["21"]), ("--keep-both", ["14", "21"])])
def test_a_game_that_may_be_changed_or_new_is_refused_until_the_user_says(flag, dates, facedown, take, tmp_path):
    take(SCORES, A)
    (file := tmp_path / "sheet.csv").write_text(f"{SCORES}\n{A.replace('14', '21')}")
    ran = facedown("import", file, "--rules", "freeform")
    assert ran.status == 1 and "--replace" in ran.err and "--keep-both" in ran.err and len(stored("id")) == 1
    assert facedown("import", file, "--rules", "freeform", flag).status == 0
    assert facedown("import", file).status == 0 and [date[-2:] for date in stored("date")] == dates


def test_a_correction_on_the_page_outlasts_the_sheet(take, store):
    take(as_csv(ROWS))
    with store.write() as con:
        old = correcting.standing(con, 2)
        correcting.save(con, 2, old, new := records(as_csv(corrected()))[1])
    assert take(as_csv([row | {"minutes": "12"} for row in ROWS]).replace(b"Red", b"Rose")) == (0, 3, 0, 0)
    game = loaded(store, 2)
    assert (game.steps, game.minutes, game.players[0].name) == (new.steps, 12, "Rose")


def test_an_export_corrects_a_game_and_never_takes_away_what_was_added_since(take, store, tmp_path):
    take(SCORES, A, B)
    Database().export(tmp_path / "all.csv")
    add_on_the_pages(store, 2)
    assert take((tmp_path / "all.csv").read_bytes().replace(b",81,", b",82,")) == (0, 1, 1, 0)
    Database().export(tmp_path / "all.csv")
    assert take((tmp_path / "all.csv").read_bytes()) == take(SCORES, A, B) == (0, 0, 2, 0)
    assert has_what_was_added(store, 2) and stored("scores")[1]["Blue"] == 82


def test_part_of_a_sheet_with_fewer_columns_takes_nothing_away(take, store):
    take(f"{SCORES},Notes", f"{A},tense", B, C)
    assert take(SCORES, A) == (0, 0, 1, 0) and loaded(store, 1).notes


def test_games_of_an_earlier_release_are_known_whatever_the_pages_did_to_them(take, store):
    with store.write() as con:
        add_games(con, records("\n".join((SCORES, A, B)), rules=MANA), imports.begin(con, "old.csv"))
    add_on_the_pages(store, 2)
    assert take(SCORES, C, A, B, rules=None) == (1, 0, 2, 0)
    assert take(*(row.replace("Red", "Rose") for row in (SCORES, C, A, B)), rules=None) == (0, 3, 0, 0)
    assert has_what_was_added(store, 2) and set(stored("rules")) == {"mana"}


@pytest.mark.slow
@pytest.mark.parametrize("number", [1, 2])
def test_a_released_database_knows_the_sheets_that_it_was_made_from(number, database, take):
    database.write_bytes(lzma.decompress((KEPT / f"format-{number}.duckdb.xz").read_bytes()))
    log = json.loads((KEPT / f"format-{number}.json").read_text(encoding="utf-8"))["log"]
    columns = ("game", "round", "turn", "player", "card", "choice", "first")
    sheet = [{key: row.get(key, "") for key in columns} for row in log if (row["rules"], row["game"]) == ("waves", "1")]
    assert take(as_csv(sheet), rules=None) == (0, 0, 1, 0)
    assert take(as_csv(sheet).replace(b"Red", b"Rose"), rules=None, replace=True) == (0, 1, 0, 0)


def test_two_imports_of_one_file_at_once_store_it_once(store, monkeypatch):
    monkeypatch.setattr(examining, "BATCH", 1)
    first, second = (examining.Examined(store, "log.csv", as_csv(ROWS), Choices()) for _ in range(2))
    assert [importing._stored(store, found, "log.csv").imported for found in (first, second)] == [3, 0]


def test_a_workbook_that_libreoffice_saved_is_followed_from_one_format_to_another(take):
    """It has dates, times, percentages and formulas. In the second week, Red is Rose and there is one more game."""
    files = [Path(__file__).parent / "saved" / name for name in ("week-one.xlsx", "week-two.ods")]
    assert [take(file.read_bytes(), yes=True) for file in files] == [(3, 0, 0, 0), (1, 3, 0, 0)]
    found = Database().query(
        "SELECT day(date), minutes, fun FROM games JOIN ratings USING (game_id) WHERE deleted_at IS NULL"
    )
    assert sorted(found.rows()) == [(7, 45, 2), (14, 60, 3), (21, 75, 4), (28, 90, 5)]
