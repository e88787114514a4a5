"""Sheets of results, and columns that are known by what they hold. Where a reading is in doubt, nothing is stored."""

import io
import json
import struct
import zipfile
from itertools import count
from pathlib import Path
from random import Random

import pytest
import xlsxwriter

from engine import Database
from engine.rulesets.catalogue import built_in
from engine.sheets.export import blanks
from engine.sheets.files.cells import read_sheets
from tests.intake.keeping import as_csv, games, standard
from tests.intake.reading import read, records

SAVED = Path(__file__).parent / "saved"
[GAME] = games("mana", 1, Random(1))
POWERS, TURNS = GAME.state.powers, GAME.state.history
MANA = ("--rules", "mana")
SCORES = list(GAME.outcome().scores)


@pytest.fixture
def take(facedown, store, tmp_path):
    def take(text, *flags, name="sheet.csv"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.replace(" | ", "\n").encode())
        ran = facedown("import", tmp_path / name, *flags)
        return Database().games(), ran.out + ran.err

    return take


def results(found):
    return [(game["scores"], game["winner"]) for game in found]


TWO = [({"Red": 76, "Blue": 64}, "Red"), ({"Red": 58, "Blue": 81}, "Blue")]


@pytest.mark.parametrize(
    "sheet",
    [
        "Game,Red,Blue | 1,76,64 | 2,58,81 | 3,0,0 | 4,0,0",
        "Game;Red;Blue | 1;76;64 | 2;58;81 | ;134;145",
        "Match,Red,Blue | 1,76,64 | 2,58,81 | Mean,67,72.5",
        "Game,Red,Blue,Winner | Total recall,76,64,Red | Rematch,58,81,blue",
        "Host,Host's points,Guest,Guest's points | Red,76,Blue,64 | Red,58,Blue,81",
        "Game,Players,Result | 1,Red vs Blue,76-64 | 2,Red vs Blue,58-81",
        "Winner,Winner's score,Loser,Loser's score | Red,76,Blue,64 | Blue,81,Red,58",
        "Game,Name,Points | 1,Red,76 | 1,Blue,64 | 2,Red,58 | 2,Blue,81",
        "Game,Red pts,Blue pts,Margin | 1,76,64,12 | 2,58,81,23",
        "Played,Game,Player 1,VP,Player 2,VP | 1 May 2026,MANA,Red,76,Blue,64 | 1 May 2026,Chess,Red,1,Blue,0"
        " | 2 May 2026,Mana,Red,58,Blue,81",
    ],
)
def test_two_results_in_other_words(sheet):
    found = records(sheet.replace(" | ", "\n"), rules=built_in()["mana"])
    scores = [dict(zip((player.name for player in game.players), game.outcome().scores, strict=True)) for game in found]
    assert list(zip(scores, (game.players[game.outcome().winner].name for game in found), strict=True)) == TWO


@pytest.mark.parametrize(
    ("sheet", "said"),
    [
        ("Item,Length,Breadth | 1,63,88 | 2,57,89 | 3,44,68", "No table of games"),
        ("Game,Ann,Bo,Cy,Di,Ed,Flo,Gus | 1,-3,4,12,0,7,-9,2 | 2,5,-1,3,8,2,6,0", "freeform"),
        ("Game,Red,Blue,Winner | 1,76,64,Blue", "Blue"),
        ("Game,Card,Bids (Red/Blue) | 1,5 fire,07-Mar | 1,3 water,02-Jan", "date"),
    ],
)
def test_what_is_in_doubt_is_not_stored(sheet, said, take):
    found, told = take(sheet, *MANA)
    assert found == [] and said in told


def test_three_hands_of_which_any_could_be_the_prizes_are_a_question():
    rows = [f"1,{turn.bids[0]},{turn.bids[1]},{turn.pot[-1]}" for turn in games("gops", 1, Random(1))[0].state.history]
    [doubt] = read("\n".join(["Game,Val,Bud,Treasure", *rows]))[0].doubts
    assert "more than one way" in doubt.text


@pytest.mark.parametrize(
    "sheet", ["Date,Won,Lost | 2026-05-01,Bo,Ann", 'Timestamp,Who played?,Who won? | 5/14/2026 19:02:11,"Ann, Bo",Bo']
)
def test_a_winner_with_no_scores(sheet, take):
    assert results(take(sheet, *MANA, "--yes")[0]) == [(None, "Bo")]


def test_no_player_is_dropped_to_make_a_rule_set_fit(take):
    found, told = take("Game,Ann,Bo,Cy,Di,Ed | 1,-3,4,32,0,27 | 2,25,-2,-30,41,-19", "--rules", "freeform", "--yes")
    assert results(found)[0] == ({"Ann": -3, "Bo": 4, "Cy": 32, "Di": 0, "Ed": 27}, "Cy"), told


def test_a_stated_winner_settles_equal_scores_and_an_abandoned_game_has_none(take):
    found, _ = take("Game,Red,Blue,Winner,Status | 1,70,70,Blue, | 2,31,12,,abandoned", *MANA)
    assert [(game["winner"], game["finished"]) for game in found] == [("Blue", True), (None, False)]


def test_version_length_notes_and_ratings_are_kept_and_an_unused_column_is_named(take):
    found, told = take(
        "Date,Draft,Red,Blue,Mins,Fun,Remarks,Snacks | 2026-05-01,0.10,76,64,14,4,Close one,crisps", *MANA, "--yes"
    )
    assert results(found) == TWO[:1] and found[0]["version"] == "0.10" and "Snacks" in told
    kept = Database().query("SELECT minutes, (SELECT max(fun) FROM ratings), (SELECT max(text) FROM notes) FROM games")
    assert kept.row(0) == (14, 4, "Close one")


def test_names_that_nearly_match_get_a_remark(take):
    _, told = take("Game,Player 1,Score,Player 2,Score | 1,Red,76,Blue,64 | 2,Red.,58,Blue,81", *MANA)
    assert "Red." in told


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("Game,Club,Val,Bud,Power A,Power B", ["Val", "Bud"]),
        ("Game,round_prize,Red,Blue,Red secret,Blue secret", ["Red", "Blue"]),
        ("Partie,Enchère,Victor,Winnie,Pouvoir Victor,Pouvoir Winnie", ["Victor", "Winnie"]),
        ("Game,Card,Min,Data,Secret A,Secret B", ["Min", "Data"]),
        ("No.,Up for grabs,Winner,Score,Winner element,Score element", ["Winner", "Score"]),
    ],
)
def test_plays_are_known_by_their_values_whatever_their_headings(header, names, take):
    rows = [",".join(map(str, (1, turn.pot[-1], *turn.bids.values(), *POWERS))) for turn in TURNS]
    found, told = take(" | ".join([header, *rows]))
    assert [game["scores"] for game in found] == [dict(zip(names, SCORES, strict=True))], told


@pytest.mark.parametrize("label", ["1.", "１", ""])
def test_a_slip_in_one_label_does_not_split_its_game(label, take):
    rows = standard([GAME])
    rows[7]["game"] = label
    assert [list(game["scores"].values()) for game in take(as_csv(rows))[0]] == [SCORES]


def test_many_gaps_of_one_kind_get_one_line(take):
    found, told = take(as_csv([row | {"bid": "?"} for row in standard([GAME])]))
    assert len(told.splitlines()) < 6 and not any(game["winner"] for game in found)


@pytest.mark.parametrize("ending", ["xlsx", "ods", "xls"])
def test_a_workbook_as_libreoffice_saves_it(ending, take):
    """It has a title, durations, a cell with an error, a row of sums and a hidden sheet."""
    found, told = take((SAVED / f"results.{ending}").read_bytes(), "--rules", "mana", name=f"results.{ending}")
    assert [(game["version"], game["scores"]["Zoë"], game["scores"]["Björn"]) for game in found] == [
        ("v0.10", 76, 64),
        ("v0.10", 58, 81),
        ("v0.2", 70, 70),
    ], told
    assert Database().query("SELECT minutes FROM games ORDER BY game_id")["minutes"].to_list() == [26.5, 12.5, 14]


def test_an_error_that_the_reader_does_not_know_costs_only_its_cell(take):
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for at, row in enumerate([("Game", "Red", "Blue"), (1, 76, 64), (2, 58, 81)]):
            sheet.write_row(at, 0, row)
        sheet.write_formula(1, 5, "=1/0", None, "#DIV/0!")
    with zipfile.ZipFile(file) as old, zipfile.ZipFile(spilt := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"#DIV/0!", b"#SPILL!"))
    assert results(take(spilt.getvalue(), *MANA, "--yes", name="sheet.xlsx")[0]) == TWO


def record(kind, body=b""):
    return bytes([kind] if kind < 128 else [kind & 127 | 128, kind >> 7]) + bytes([len(body)]) + body


def binary_workbook(rows):
    def text(words):
        return struct.pack("<I", len(words)) + words.encode("utf-16-le")

    def cell(at, value):
        place = struct.pack("<II", at, 0)
        return record(6, place + text(value)) if isinstance(value, str) else record(5, place + struct.pack("<d", value))

    cells = (record(0, struct.pack("<I21x", at)) + b"".join(map(cell, count(), row)) for at, row in rows.items())
    parts = {
        "xl/workbook.bin": record(156, bytes(8) + text("a") + text("Games")) + record(144) + record(132),
        "xl/_rels/workbook.bin.rels": '<Relationships><Relationship Id="a" Target="worksheets/a.bin"/></Relationships>',
        "xl/worksheets/a.bin": record(148, bytes(16)) + record(145) + b"".join(cells) + record(146),
    }
    with zipfile.ZipFile(file := io.BytesIO(), "w") as packed:
        for name, part in parts.items():
            packed.writestr(name, part)
    return file.getvalue()


def test_a_binary_workbook_is_read_unless_a_stray_cell_makes_it_huge(take):
    rows = {0: ("Game", "Red", "Blue"), 1: (1, 76, 64), 2: (2, 58, 81)}
    assert "stray cell" in take(binary_workbook(rows | {1_000_000: [1] * 30}), name="sheet.xlsb")[1]
    assert results(take(binary_workbook(rows), *MANA, name="sheet.xlsb")[0]) == TWO


def test_a_numbers_file_is_named_with_the_way_out(take):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as packed:
        packed.writestr("Index/Document.iwa", b"\0")
    assert "Numbers" in take(file.getvalue(), name="night.numbers")[1]


def test_bg_stats_and_boardgamegeek_give_the_chosen_title(take):
    scores = [{"playerRefId": 1, "score": "12", "winner": False}, {"playerRefId": 2, "score": "30", "winner": True}]
    export = {
        "games": [{"id": 1, "name": "Plots"}, {"id": 2, "name": "Chess"}],
        "players": [{"id": 1, "name": "Red"}, {"id": 2, "name": "Blue"}],
        "plays": [
            {"uuid": f"play{game}", "gameRefId": game, "playDate": "2026-05-01 20:10:00", "playerScores": scores}
            for game in (1, 2)
        ],
    }
    flags = "--rules", "freeform", "--title", "plots"
    assert results(take(json.dumps(export), *flags, name="export.json")[0]) == [({"Red": 12, "Blue": 30}, "Blue")]
    columns = ("username", "name", "startposition", "color", "score", "new", "rating", "win")
    header = "play ID,game ID,game name,date,location,length,comments,"
    header += ",".join(f"player {n} {column}" for n in (1, 2, 3) for column in columns)
    plays = "9,77,Plots,2026-05-08,Home,40,,,Red,1,,21,0,0,1,,Blue,2,,17,0,0,0,,,,,,,,"
    found, told = take(f"{header} | {plays} | {plays.replace('9,77,Plots', '10,5,Chess')}", *flags)
    assert results(found)[1:] == [({"Red": 21, "Blue": 17}, "Red")], told


def test_the_printed_score_sheet_imports_when_typed_up_as_it_is_laid_out(take):
    form = blanks.score_form(built_in()["mana"])
    said = {"Game": 1, "Date": "2026-05-01", "Minutes": 14}
    said |= dict(
        zip((label for row in form.facts[1:] for label in row), ("Ann", POWERS[0], "Bo", POWERS[1]), strict=True)
    )
    rows = [
        [form.title],
        [form.how],
        *([cell for label in row for cell in (f"{label}:", said[label])] for row in form.facts),
    ]
    rows += [[cell for caption, _ in form.rounds for cell in (caption, *[""] * len(form.columns))]]
    rows += [[*form.columns, ""] * len(form.rounds)]
    rows += [
        [cell for turn in TURNS[at::10] for cell in (turn.turn, turn.pot[-1], *turn.bids.values(), "")]
        for at in range(10)
    ]
    rows += [[cell for label in row for cell in (f"{label}:", 4)] for row in form.ratings]
    found, told = take("\n".join("\t".join(map(str, row)) for row in rows))
    assert [game["scores"] for game in found] == [{"Ann": SCORES[0], "Bo": SCORES[1]}], told
    assert Database().query("SELECT fun, fairness FROM ratings").rows() == [(4, 4), (4, 4)]


def test_the_waves_score_sheet_imports_with_its_spare_rows_left_empty(take):
    form = blanks.score_form(built_in()["waves"])
    rounds = [
        ["highest hearts,,", ",7H,9S", ",stop,change-suit spades", ",,stop"],
        ["3s win,,", ",4D,3C", ",stop,stop"],
        [],
    ]
    rows = [form.title, "Game:,1,Date:,2026-05-01,Minutes:,9", "Player 1 name:,Ann,Player 2 name:,Bo,First player:,Ann"]
    rows += [",,,,".join(caption for caption, _ in form.rounds), ",,".join([",".join(form.columns)] * 3)]
    rows += [",,".join((one[at:] or [",,"])[0] for one in rounds) for at in range(len(form.rounds[0][1]))]
    found, told = take(" | ".join(rows))
    assert results(found) == [({"Ann": 0, "Bo": 2}, "Bo")], told


def test_our_workbook_imports_with_the_players_names_over_their_columns(take):
    header = next(iter(read_sheets("a.xlsx", blanks.workbook(built_in()["mana"], "mana"))))
    names = [cell.replace("Player 1 bid", "Ann").replace("Player 2 bid", "Bo") for cell in list(header.lines())[1][1]]
    names = [name.replace("Player 1", "Ann").replace("Player 2", "Bo").replace("Card", "Spoils") for name in names]
    once = {"Ann power": POWERS[0], "Bo power": POWERS[1], "Rules": "mana"}
    rows = [
        dict.fromkeys(names, "")
        | {
            "Game": 1,
            "Round": turn.round,
            "Turn": turn.turn,
            "Spoils": str(turn.pot[-1]),
            "Ann": turn.bids[0],
            "Bo": turn.bids[1],
        }
        | (once if turn is TURNS[0] else {})
        for turn in TURNS
    ]
    found, told = take(as_csv(rows))
    assert [game["scores"] for game in found] == [{"Ann": SCORES[0], "Bo": SCORES[1]}], told


@pytest.mark.slow
def test_a_freeform_log_is_counted_unchecked_and_comes_back_from_its_export(take, facedown, tmp_path):
    (tmp_path / "golf.toml").write_text('extends = "freeform"\nwins = "lowest"', encoding="utf-8")
    log = "game,turn,player,card,bid,power,score | 1,1,Red,4 acres,2,Miller,9 | 1,1,Blue,4 acres,2,Smith,7"
    found, _ = take(f"{log} | 1,2,Red,a well,0.5,, | 1,2,Blue,a well,3,,", "--rules", tmp_path / "golf.toml")
    assert results(found) == [({"Red": 9, "Blue": 7}, "Blue")]
    stats = facedown("stats", "--rules", "golf", "--json").json
    assert (stats["ties"]["turns"], stats["ties"]["tied"], stats["powers"]["Smith"]["wins"]) == (2, 1, 1)
    assert {"pot": 4, "bid": 2, "count": 2} in stats["bids"] and {"pot": None, "bid": 0.5, "count": 1} in stats["bids"]
    assert "Nothing was checked" in facedown("findings", "--rules", "golf").out
    facedown("export", "-o", tmp_path / "all.csv")
    facedown("import", tmp_path / "all.csv", "--db", tmp_path / "other.duckdb")
    assert Database(tmp_path / "other.duckdb").stats("golf") == stats


def test_the_only_title_is_taken_but_chooses_no_rule_set(take):
    found, told = take("Date,Game,Red,Blue | 2026-05-01,Skyline,76,64 | 2026-05-08,Skyline,58,81")
    assert found == [] and "--rules" in told and "--title" not in told
