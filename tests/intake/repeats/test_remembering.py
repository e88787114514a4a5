"""A sheet that comes again asks nothing and doubles nothing."""

from dataclasses import replace
from random import Random

import pytest

from engine import Database
from engine.intake.choices import Choices, TablesWord
from engine.intake.importing import import_bytes
from engine.intake.preview import Preview
from engine.intake.repeats import mends
from engine.rulesets.catalogue import built_in
from engine.sheets.columns.meanings import Column
from engine.sheets.reading import signature
from engine.store.editing import playtests
from engine.store.saving import add_games
from tests.intake.keeping import as_csv, games, standard
from tests.intake.reading import records

MANA = built_in()["mana"]
HOUSE = MANA.changed({"name": "house", "multiplier": 3})
LOG = [{key: text for key, text in row.items() if key != "rules"} for row in standard(games("mana", 4, Random(1)))]
SCORES = "Date,Player 1,Score,Player 2,Score"
A, B, C = "2026-03-14,Red,76,Blue,64", "2026-03-14,Red,58,Blue,81", "2026-03-14,Red,90,Blue,52"


@pytest.fixture
def take(store):
    def take(*lines, file="sheet.csv", **choices):
        content = lines[0] if isinstance(lines[0], bytes) else "\n".join(lines).encode()
        done = import_bytes(store, file, content, choices=Choices(**choices))
        assert not done.problems
        return done.imported, done.skipped

    return take


def stored(key):
    return [game[key] for game in Database().games()]


def test_a_grown_sheet_keeps_its_rule_set_whatever_came_between(take):
    take(as_csv(LOG[:120]), rules=HOUSE)
    take(as_csv(standard(games("mana", 1, Random(2)))), file="other.csv")
    assert take(as_csv(LOG), file="sheet (1).csv") == (2, 2)
    assert stored("rules") == ["house", "house", "mana", "house", "house"]


def test_the_order_of_dates_is_remembered_for_other_players_but_results_choose_no_rule_set(facedown, take, tmp_path):
    take("Date,Red score,Blue score", "3/4/2026,76,64", rules=HOUSE, dates="month-first")
    (file := tmp_path / "next.csv").write_text("Date,Ann score,Bob score\n3/11/2026,50,60\n")
    assert facedown("import", file, "--rules", "house", "--afresh").status == 1
    asked = facedown("import", file).err
    assert all(word in asked for word in ("--rules", "mana", "house", "freeform")) and len(stored("date")) == 1
    assert "dates with the month first" in facedown("import", file, "--rules", "house").err
    assert stored("date") == ["2026-03-04", "2026-03-11"]


def test_a_sheet_of_results_keeps_its_rule_set_and_its_dates(take):
    rows = [f"3/{day}/2026,Red,7{day},Blue,64" for day in range(1, 5)]
    take(SCORES, *rows[:2], rules=HOUSE, dates="month-first")
    assert take(SCORES, *rows[::-1], file="copy.csv") == (2, 2)
    assert (stored("rules"), sorted(stored("date"))) == (["house"] * 4, [f"2026-03-0{day}" for day in range(1, 5)])


def test_the_layout_of_a_log_keeps_its_rule_set_for_other_games(take):
    take(as_csv(LOG[:60]), rules=HOUSE)
    assert take(as_csv(LOG[60:])) == (3, 0) and set(stored("rules")) == {"house"}


def test_a_doubtful_reading_is_shown_and_stored_only_after_a_yes_which_is_remembered(facedown, store, tmp_path):
    (file := tmp_path / "sheet.csv").write_text("Date,Red,Blue,Zork\n2026-05-02,21,18,34\n2026-05-02,30,28,35\n")
    ran = facedown("import", file, "--rules", "freeform", "--json")
    assert (ran.status, ran.json["refused"], stored("game")) == (1, 2, [])
    assert "2 May: " in ran.err and "Red 21" in ran.err and "--yes" in ran.err
    assert facedown("import", file, "--rules", "freeform", "--column", "Zork=ignore", "--yes").status == 0
    file.write_text("Date,Red,Blue,Zork\n2026-05-09,11,12,36\n")
    assert facedown("import", file, "--rules", "freeform").status == 0
    assert stored("scores") == [{"Red": 21, "Blue": 18}, {"Red": 30, "Blue": 28}, {"Red": 11, "Blue": 12}]


def test_a_column_that_is_corrected_after_its_import_corrects_the_games(take):
    sheet = "Game,Red,Blue,Zork", "1,76,64,34", "2,58,81,35"
    take(*sheet, rules=built_in()["freeform"], yes=True)
    assert take(*sheet, corrections={"Zork": "ignore"}) == (0, 0) and take(*sheet) == (0, 2)
    assert stored("scores") == [{"Red": 76, "Blue": 64}, {"Red": 58, "Blue": 81}]


def test_a_player_who_is_added_to_old_games_joins_them(take):
    take("Game,Red score,Blue score", "1,76,64", "2,58,81", rules=built_in()["freeform"])
    assert take("Game,Red score,Blue score,Green score", "1,76,64,34", "2,58,81,35", yes=True) == (0, 0)
    assert [scores["Green"] for scores in stored("scores")] == [34, 35]


def test_another_games_results_of_the_same_evening_are_neither_repeats_nor_of_the_same_rule_set(take, store):
    take("Game,Date,Red score,Blue score", "1,2026-03-14,76,64", rules=MANA)
    other = b"Game,Date,Red score,Blue score\n1,2026-03-14,50,40"
    assert "--rules" in str(import_bytes(store, "sheet.csv", other).problems[0])
    assert take(other, rules=built_in()["freeform"]) == (1, 0)


def test_a_title_in_the_game_column_is_read_the_same_way_when_others_join_it(take):
    rows = "Date,Game,Ann score,Bo score", "2026-03-14,Skyline,61,48", "2026-03-21,Skyline,50,44"
    take(*rows, rules=built_in()["freeform"])
    assert take(*rows, "2026-03-21,Chess,1,0", "2026-03-28,Skyline,70,66") == (1, 2)
    assert stored("rules") == ["freeform"] * 3


def test_headings_are_players_if_they_are_stored_or_win_or_are_needed_or_were_confirmed(store):
    def taken(sheet, **choices):
        return import_bytes(store, "a.csv", sheet.encode(), choices=Choices(built_in()["freeform"], **choices)).imported

    assert taken("Game,Ann,Bo\n1,40,31") == 1
    assert taken("Game,Ann,Bo,Cy\n1,41,32,50") == 0
    assert taken("Game,Ann,Bo,Cy,Winner\n1,41,32,50,Cy") == 1
    assert taken("Game,Ann,Bo,Cy\n1,42,33,51") == 1
    assert taken("Game,Di,Ed,Flo\n1,43,34,52", yes=True) == 1
    assert taken("Game,Gus,Hal,Ida\n1,44,35,53") == 1
    assert taken("Game,Gus,Hal,Ida,Jo\n1,45,36,54,20") == 0


def test_a_column_that_is_added_to_a_sheet_is_no_new_player_in_its_old_games(take):
    take("Game,Red,Blue", "1,76,64", "2,58,81", rules=built_in()["freeform"])
    assert take("Game,Red,Blue,Zork", "1,76,64,34", "2,58,81,35", "3,70,71,36") == (1, 2)
    assert stored("scores")[2] == {"Red": 70, "Blue": 71}


def test_a_sheets_own_order_of_dates_goes_before_the_remembered_one(take):
    take(SCORES, "3/4/2026,Red,76,Blue,64", rules=MANA, dates="month-first")
    take(SCORES, "5/4/2026,Red,70,Blue,60", "13/4/2026,Red,71,Blue,61", rules=MANA)
    assert stored("date") == ["2026-03-04", "2026-04-05", "2026-04-13"]


def test_a_remembered_rule_set_that_does_not_fit_steps_aside(take):
    take(as_csv(LOG), rules=HOUSE)
    take(as_csv([row | {"rules": ""} for row in standard(games("mana-3p", 1, Random(1)))]))
    assert stored("rules")[-1] == "mana-3p"


def test_an_undone_import_leaves_no_rule_set_behind(facedown, take):
    take(as_csv(LOG), rules=HOUSE)
    facedown("undo")
    take(as_csv(LOG))
    assert set(stored("rules")) == {"mana"}


def test_a_sheet_that_goes_on_under_a_new_rule_set_leaves_its_old_games_where_they_are(take):
    take(as_csv(LOG[:60]))
    assert take(as_csv(LOG[:120]), rules=HOUSE) == (1, 1)
    assert take(as_csv(LOG[:180])) == (1, 2) and stored("rules") == ["mana", "house", "house"]
    assert take(as_csv(LOG[:180]), rules=HOUSE, move=True) == (0, 2) and stored("rules") == ["house"] * 3


def test_a_version_is_tied_to_a_rule_set_once(take):
    take(f"{SCORES},Version", f"{A},v1", f"{B},v2", rules=MANA, versions={"v2": HOUSE})
    assert take(f"{SCORES},Version", f"{A},v1", f"{B},v2", f"{C},v2") == (1, 2)
    assert stored("rules") == ["mana", "house", "house"]


def test_columns_are_remembered_when_the_players_change(take):
    header = ["Erä", "Red sai", "Blue sai", "Pisteet"]
    columns = [Column("game"), Column("score", "Red"), Column("score", "Blue"), Column()]
    take(",".join(header), "1,76,64,140", meanings={signature(header): columns}, rules=built_in()["freeform"])
    take("Erä,Ann sai,Bob sai,Cy sai,Pisteet", "1,50,40,30,120", rules=built_in()["freeform"])
    assert stored("scores")[1] == {"Ann": 50, "Bob": 40, "Cy": 30}


def mend(store, content, kind, line, said):
    key = Preview(store, "sheet.csv", content, Choices()).mend_keys[kind, ("", line)]
    with store.write() as con:
        mends.keep(con, kind, key, said)


def test_a_mend_finds_its_row_in_a_sheet_that_grew_and_no_other(take, store):
    slipped = [row | {"bid": "11"} if at == 70 else row for at, row in enumerate(LOG)]
    mend(store, as_csv(slipped[60:120]), "fix", 12, [[str(cell) for cell in LOG[70].values()]])
    assert take(as_csv(slipped)) == (4, 0)
    elsewhere = [*LOG[:10], slipped[70], *LOG[11:60]]
    assert not Preview(store, "sheet.csv", as_csv(elsewhere), Choices()).choices.fixes


def test_a_game_kept_up_to_its_slip_is_not_refused_next_time(take, store):
    slipped = [row | {"bid": "11"} if at == 70 else row for at, row in enumerate(LOG)]
    mend(store, as_csv(slipped[:120]), "slip", 62, TablesWord(winner="Blue"))
    assert [take(as_csv(slipped[:120])), take(as_csv(slipped))] == [(2, 0), (2, 2)]


def test_undoing_an_import_takes_the_playtests_notes_that_it_brought(facedown, store, tmp_path):
    other = Database(tmp_path / "other.duckdb")
    with other._store.write() as con:
        add_games(con, [replace(game, session="Friday") for game in records(as_csv(LOG[:60]))])
        playtests.change(con, 1, playtests.Plan("Friday", None, "fewer ties", "slow"))
    other.export(tmp_path / "all.csv")
    facedown("import", tmp_path / "all.csv")
    with store.write() as con:
        con.execute("UPDATE playtests SET goal = 'my own'")
    facedown("undo")
    assert Database().query("SELECT goal, notes FROM playtests").rows() == [("my own", None)]


def test_a_sheet_that_a_referee_mostly_refuses_is_pointed_to_freeform(facedown, tmp_path):
    (file := tmp_path / "sheet.csv").write_bytes(as_csv([row | {"bid": "50"} for row in LOG]))
    assert "--rules freeform" in facedown("import", file).err
    assert facedown("import", file, "--rules", "freeform", "--json").json["imported"] == 4
    file.write_bytes(as_csv([row | {"bid": "50"} if at == 70 else row for at, row in enumerate(LOG)]))
    assert "freeform" not in facedown("import", file, "--afresh").err


def powers():
    return Database().query("SELECT power FROM seats JOIN games USING (game_id) WHERE deleted_at IS NULL")["power"]


@pytest.mark.parametrize("second", ["Power,Score", "Power 2,Score 2"])
def test_an_export_is_not_read_as_a_sheet_whose_games_it_holds(take, tmp_path, second):
    take(as_csv(LOG))
    header = f"Date,Game,Minutes,Player 1,Power,Score,Player 2,{second}"
    take(header, "2026-01-02,7,11,Red,earth,76,Blue,fire,64", "2026-01-02,8,9,Red,water,58,Blue,fire,81", yes=True)
    before = powers().to_list()
    Database().export(tmp_path / "all.csv")
    assert take((tmp_path / "all.csv").read_bytes()) == (0, 6)
    assert powers().to_list() == before and None not in before


def test_a_log_that_comes_again_takes_no_column_from_another_sheet_with_like_headings(take):
    take(as_csv(LOG[:180]))
    take(
        "Game,Round,Player,Power,Score",
        "7,1,Red,x,76",
        "7,1,Blue,y,64",
        corrections={"Power": "ignore"},
        rules=MANA,
        yes=True,
    )
    assert take(as_csv(LOG)) == (1, 3)
    assert powers().null_count() == 2
