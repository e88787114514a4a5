"""An export is the same games again, and the empty sheets import once they are filled in."""

import csv
import datetime as dt
import io
import zipfile
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from engine import Database
from engine.core.record import Moment, Note, Player, Rating, Record
from engine.core.referee import play_out
from engine.games.register import game_of
from engine.intake import exporting
from engine.intake.importing import import_bytes
from engine.review.sample_games import bot_games
from engine.rulesets.catalogue import built_in
from engine.sheets.export import blanks, writing
from engine.sheets.files.cells import read_sheets
from engine.store import rule_sets
from engine.store.database import Store
from engine.store.loading import load_games
from engine.store.saving import add_games
from tests.intake.keeping import as_xlsx, games, standard
from tests.intake.reading import essence, records
from tests.intake.test_gaps import SHORT, sheet

AWKWARD = ("=1+1", "'@Red", '"')
PIRATES = built_in()["mana-3p"].changed({"name": "pirates", "powers": ["rum", "-gold", "old maps"], "tie": "split"})


def up_to(record, steps, label):
    kept = record.steps[:steps]
    return replace(record, label=label, steps=kept, state=game_of(record.rules).replay(record.rules, kept))


def every_kind_of_game():
    rng, auction = Random(1), game_of(PIRATES)
    [mana], [waves] = games("mana", 1, rng), games("waves", 1, rng)
    pirates = Record(
        "+1", tuple(map(Player, AWKWARD)), *play_out(auction.start(PIRATES), [auction.bot("random")] * 3, rng)
    )
    notes = [
        Note(0, 0, None, "long " * 900 + "game"),
        Note(1, 1, 0, "=A1"),
        Note(1, 1, 0, "again"),
        Note(1, 2, None, "a\r\nb"),
    ]
    return [
        replace(
            mana,
            players=(Player("Total"), Player("Matcher bot", "matcher")),
            session="@home",
            date=dt.date(2026, 3, 4),
            minutes=11.5,
            origin="play",
            notes=notes,
            ratings=[Rating(0, 5, None, 3, "-fun")],
            seconds={Moment("bid", 1, 1, 0): 2.25},
            left_out="a practice game",
        ),
        pirates,
        replace(pirates, state=auction.replay(PIRATES.changed({"multiplier": 5}), pirates.steps)),
        waves,
        *(
            up_to(game, steps, f"cut {steps}")
            for game in (mana, waves)
            for steps in (1, 4, 5)
            if steps > 1 or game is mana
        ),
        *records("Game,Red,Red power,Blue\n7,76 1/3,earth,64\n8,50,,50\n"),
        *records("Game,Player 1,Player 2,Winner\n9,Red,Blue,Blue\n10,Red,Blue,draw\n"),
        *records(sheet(red="1 ? 3 4 5"), rules=SHORT),
        *records(sheet(red="1 ? ? 4 5", blue="2 4 5 3 1"), rules=SHORT),
        *records(sheet(cards="5 4 1 2 3", red="? 2 3 4 ?", blue="3 1 4 5 2"), rules=SHORT),
        *records(sheet(red="1 2 2 4 5", more="Score,9,6\n"), rules=SHORT, keep_slips=True),
        *records(sheet(red="1 2 3 3 5"), rules=SHORT, keep_slips=True),
    ]


def everything(store):
    with store.read() as con:
        ids = [game_id for (game_id,) in con.execute("SELECT game_id FROM games").fetchall()]
        found = [replace(game, notes=sorted(game.notes, key=str)) for game in load_games(con, ids).values()]
        return found, con.execute("SELECT name, goal FROM playtests").fetchall()


@pytest.mark.parametrize("ending", ["csv", *(pytest.param(end, marks=pytest.mark.slow) for end in ("XLSX", "parquet"))])
def test_an_export_imports_into_an_empty_database_as_the_same_games(ending, facedown, store, tmp_path):
    with store.write() as con:
        stored = len(add_games(con, every_kind_of_game()))
        con.execute("UPDATE playtests SET goal = 'Are ties fun?'")
    file, other = tmp_path / f"all.{ending}", Store(tmp_path / "other.duckdb")
    assert facedown("export", "-o", file, "--json").json["games"] == stored
    assert facedown("import", file, "--db", other.path).status == 0
    assert everything(other) == everything(store)
    assert facedown("import", file, "--json").json["skipped"] == stored


texts = st.text(st.sampled_from("a1 ,;\"'=+-@\t\n\r\\<>&_x0\x01é赤?"), min_size=1, max_size=12)


@given(texts, texts.map(lambda text: " ".join(text.split())).filter(bool), st.sampled_from(list(writing.FORMATS)))
@example("<r>x</r>", "_x000D_", "xlsx")
@example('","', "ditto", "csv")
def test_users_text_comes_back_as_typed(note, name, ending):
    [game] = records(sheet(), rules=SHORT)
    game = replace(game, label=name, session=name, players=(Player(name), Player("Blue")), uid="0" * 32)
    game = replace(game, notes=[Note(1, 2, 0, note)])
    assert records(writing.FORMATS[ending].write(exporting.as_frame(exporting.game_rows(game)))) == [game]


def test_users_text_is_never_a_formula(facedown, store, tmp_path):
    with store.write() as con:
        add_games(con, every_kind_of_game()[:2])
    facedown("export", "-o", tmp_path / "all.csv")
    cells = {cell for row in csv.reader(io.StringIO((tmp_path / "all.csv").read_text("utf-8"))) for cell in row}
    assert "'=1+1" in cells and not any(cell.startswith(tuple("=+-@\t\r")) for cell in cells)
    facedown("export", "-o", tmp_path / "all.xlsx")
    xml = zipfile.ZipFile(tmp_path / "all.xlsx").read("xl/worksheets/sheet1.xml")
    assert b"=1+1" in xml and b"<f>" not in xml


def test_an_export_follows_the_filter_and_a_wrong_place_is_refused(facedown, store, tmp_path):
    with store.write() as con:
        add_games(con, every_kind_of_game()[:4])
    assert facedown("export", "-o", tmp_path / "some.csv", "--rules", "waves", "--json").json["games"] == 1
    assert facedown("export", "-o", tmp_path / "some.pdf").status == 2
    ran = facedown("export", "-o", tmp_path / "nowhere" / "some.csv")
    assert ran.status == 1 and "cannot be written here" in ran.err


@pytest.mark.parametrize("command", [("export", "all.csv"), ("export", "all.xlsx"), ("sheet", "friday.xlsx")], ids=str)
def test_a_file_that_is_there_is_kept_beside_the_new_one(command, facedown, store, tmp_path):
    file = tmp_path / "out" / command[1]
    file.parent.mkdir()
    for week in (b"one week", b"the next"):
        file.write_bytes(week)
        kept = facedown(command[0], "-o", file).out.partition("is kept as ")[2].partition(".\n")[0]
        assert Path(kept).read_bytes() == week != file.read_bytes()
    assert "kept" not in facedown(command[0], "-o", file).out and len(list(file.parent.iterdir())) == 3


def test_an_export_keeps_what_is_noted_of_a_rule_set_and_of_those_that_it_came_from(facedown, store, tmp_path):
    said = {"keep": ["rounds"], "title": "Tides", "author": "Ann", "contact": "ann@example.org", "pitch": "Bid."}
    with store.write() as con:
        mana = rule_sets.tell(con, built_in()["mana"], {"aims": {"draws": [0, 0.05]}})
        first = rule_sets.tell(con, rule_sets.save_version(con, mana, mana.changed({"multiplier": 3}), "house"), said)
        second = rule_sets.save_version(con, first, first.changed({"tie": "split"}), why="Ties drag.", watch="ties")
        add_games(con, bot_games(second, 2, bots=("random",)))
    Database().export(tmp_path / "all.csv")
    facedown("import", tmp_path / "all.csv", "--db", tmp_path / "other.duckdb")

    def noted(path):
        with Store(path).read() as con:
            return {name: rules.notes for name, rules in rule_sets.catalogue(con).rule_sets.items()}

    there = noted(tmp_path / "other.duckdb")
    assert there == noted(store.path) and (there["house@2"].parent, there["house@2"].why) == ("house", "Ties drag.")


def test_an_export_is_known_again_after_a_player_is_renamed(facedown, store, tmp_path):
    import_bytes(store, "friday.csv", sheet().encode(), SHORT)
    with store.write() as con:
        con.execute("UPDATE players SET name = 'Scarlet' WHERE name = 'Red'")
    facedown("export", "-o", tmp_path / "all.csv")
    assert facedown("import", tmp_path / "all.csv", "--json").json["skipped"] == 1


@pytest.mark.parametrize("name", ["mana-3p", "gops", "waves"])
def test_the_ready_excel_sheet_imports_once_it_is_filled_in(name, facedown, tmp_path):
    facedown("sheet", "--rules", name, "-o", tmp_path / "sheet.xlsx")
    content = (tmp_path / "sheet.xlsx").read_bytes()
    assert b"<dataValidation " in zipfile.ZipFile(io.BytesIO(content)).read("xl/worksheets/sheet1.xml")
    assert "no games under this header" in facedown("import", tmp_path / "sheet.xlsx").err

    [(_, title), (_, header), *ruled] = read_sheets("sheet", content)[0].lines()
    ruled, played = [dict(zip(header, cells, strict=True)) for _, cells in ruled], games(name, 2, Random(3))
    for game in played:
        own, seats = (
            [row for row in ruled if row["Game"] == game.label],
            {p.name: s for s, p in enumerate(game.players, 1)},
        )
        own[0] |= {f"Player {seat} name": player for player, seat in seats.items()}
        line, last = None, None
        for row in standard([game]):
            if "player" not in row or last != (row["round"], row["turn"]):
                line = next(free for free in own if free["Round"] == row["round"] and not free.get("used"))
            line["used"], last = True, "player" in row and (row["round"], row["turn"])
            seat = f"Player {seats.get(row.get('player'))}"
            line |= {"Card": row["card"], f"{seat} bid": row.get("bid"), f"{seat} card": row["card"]}
            line |= {f"{seat} choice": row.get("choice", ""), "Wave": "" if "player" in row else row["card"]}
            own[0] |= {f"{seat} power": row.get("power"), "First player": row.get("first")}
    filled = as_xlsx([[title, header, *([row[column] for column in header] for row in ruled)]])
    assert [essence(game) for game in records(filled)] == [essence(game) for game in played]


def test_the_score_sheet_has_a_row_for_every_turn_and_keeps_names_as_text():
    page = blanks.score_sheet(PIRATES.changed({"name": "<b>pirates"})).decode()
    assert page.count("<tr><td>") == 30 and "Player 3 bid" in page and "<b>" not in page


@pytest.mark.parametrize("name", ["mana", "waves"])
def test_the_examples_are_legal_games_marked_as_bots(name):
    found = records(blanks.example(built_in()[name])[1])
    assert found and all(player.bot for game in found for player in game.players)
