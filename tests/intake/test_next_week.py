"""A sheet that comes again asks nothing and doubles nothing."""

from dataclasses import replace
from random import Random

import pytest

from engine import Database
from engine.core.errors import Place
from engine.intake.choices import Choices, TablesWord
from engine.intake.importing import import_bytes
from engine.intake.preview import preview
from engine.intake.repeats import mends
from engine.rulesets.catalogue import built_in
from engine.sheets.columns.meanings import Column
from engine.sheets.tables.finding import signature
from engine.store.editing import playtests
from engine.store.saving import add_games
from tests.intake.keeping import as_csv, games, standard
from tests.intake.reading import records

MANA = built_in()["mana"]
HOUSE = MANA.changed({"name": "house", "multiplier": 3})
LOG = [{key: text for key, text in row.items() if key != "rules"} for row in standard(games("mana", 4, Random(1)))]
SCORES, WINNERS = "Date,Player 1,Score,Player 2,Score", "Player 1,Player 2,Winner"
A, B, C = "2026-03-14,Red,76,Blue,64", "2026-03-14,Red,58,Blue,81", "2026-03-14,Red,90,Blue,52"
RED, BLUE = "Red,Blue,Red", "Red,Blue,Blue"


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


def test_a_sheet_that_grew_at_the_top_or_was_sorted_adds_only_its_new_rows(take):
    assert [take(SCORES, A, B), take(SCORES, C, A, B), take(SCORES, B, C, A)] == [(2, 0), (1, 2), (0, 3)]
    assert stored("game") == ["1", "2", "3"]


def test_two_equal_rows_are_two_games(take):
    assert [take(SCORES, A, A), take(SCORES, A, A), take(SCORES, A, B, A, A)] == [(2, 0), (0, 2), (2, 2)]


def test_equal_results_of_two_versions_are_two_games(take):
    assert [take(f"{SCORES},Version", f"{A},{version}") for version in ("v1", "v2", "v1")] == [(1, 0), (1, 0), (0, 1)]


def test_a_stored_game_takes_the_version_that_its_sheet_has_gained(take):
    take(SCORES, A)
    assert take(f"{SCORES},Version", f"{A},v0.10") == (0, 1) and stored("version") == ["v0.10"]


def test_bare_results_repeat_an_import_only_as_a_whole_and_in_order(take):
    assert take(WINNERS, RED, RED, BLUE) == (3, 0)
    assert take(WINNERS, BLUE, RED, RED, BLUE, RED) == (2, 3)
    assert take(WINNERS, BLUE, RED, RED, BLUE, RED, RED, RED, BLUE) == (3, 5)
    assert take(WINNERS, RED, BLUE, BLUE) == (3, 0)


def test_a_bare_result_that_was_refused_and_mended_doubles_no_other(take, store):
    assert import_bytes(store, "sheet.csv", "\n".join((WINNERS, RED, "Red,Blue,Gren", BLUE)).encode()).refused == 1
    assert take(WINNERS, RED, RED, BLUE) == (1, 2)


@pytest.mark.parametrize("rows", [(SCORES, C, A, B), (WINNERS, BLUE, RED, BLUE)])
def test_games_stored_with_their_position_as_a_label_are_known_at_another(rows, take, store):
    with store.write() as con:
        con.execute("INSERT INTO imports (import_id, file, imported_at) VALUES (1, 'old.csv', '2026-03-14')")
        add_games(con, records("\n".join((rows[0], *rows[2:]))), 1)
    assert take(*rows) == (1, 2)


def test_a_mended_score_in_a_sheet_without_labels_is_a_correction(take):
    take(SCORES, A, B)
    take(SCORES, C, A, B.replace("81", "82"), replace=True)
    assert [scores["Blue"] for scores in stored("scores")] == [64, 52, 82]


@pytest.mark.parametrize("mended", [{"date": "2026-03-15"}, {"session": "Friday"}])
def test_the_same_plays_under_a_mended_name_or_date_are_a_correction(mended, take):
    take(as_csv(LOG))
    take(as_csv([row | mended for row in LOG]).replace(b"Red", b"Rose"), replace=True)
    assert [list(scores) for scores in stored("scores")] == [["Rose", "Blue"]] * 4


def test_skipped_games_can_be_listed_and_kept_after_all(facedown, take, tmp_path):
    take(SCORES, A, B)
    (file := tmp_path / "sheet.csv").write_text(f"{SCORES}\n{A}\n{B}\n")
    assert f"{file}:3: Game 2 is stored already." in facedown("import", file, "--list-skipped").err
    assert take(SCORES, A, B, keep=frozenset({Place("sheet.csv", 3)})) == (1, 1)
    assert facedown("import", file, "--keep-skipped", "--json").json["imported"] == 2


def test_a_grown_sheet_keeps_its_rule_set_whatever_came_between(take):
    take(as_csv(LOG[:120]), rules=HOUSE)
    take(as_csv(standard(games("mana", 1, Random(2)))), file="other.csv")
    assert take(as_csv(LOG), file="sheet (1).csv") == (2, 2)
    assert stored("rules") == ["house", "house", "mana", "house", "house"]


def test_the_rule_set_and_the_order_of_dates_are_remembered_for_other_players(facedown, take, tmp_path):
    take("Date,Red score,Blue score", "3/4/2026,76,64", rules=HOUSE, dates="month-first")
    (file := tmp_path / "next.csv").write_text("Date,Ann score,Bob score\n3/11/2026,50,60\n")
    assert facedown("import", file, "--afresh").status == 1
    assert "the rule set house and dates with the month first" in facedown("import", file).err
    assert (stored("rules"), stored("date")) == (["house"] * 2, ["2026-03-04", "2026-03-11"])


def test_a_sheets_own_order_of_dates_goes_before_the_remembered_one(take):
    take(SCORES, "3/4/2026,Red,76,Blue,64", dates="month-first")
    take(SCORES, "5/4/2026,Red,70,Blue,60", "13/4/2026,Red,71,Blue,61")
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
    assert take(as_csv(LOG[:120]), rules=HOUSE, elsewhere="leave") == (1, 1)
    assert take(as_csv(LOG[:180])) == (1, 2) and stored("rules") == ["mana", "house", "house"]
    assert take(as_csv(LOG[:180]), rules=HOUSE, replace=True) == (1, 2) and stored("rules") == ["house"] * 3


def test_a_version_is_tied_to_a_rule_set_once(take):
    take(f"{SCORES},Version", f"{A},v1", f"{B},v2", versions={"v2": HOUSE})
    assert take(f"{SCORES},Version", f"{A},v1", f"{B},v2", f"{C},v2") == (1, 2)
    assert stored("rules") == ["mana", "house", "house"]


def test_columns_are_remembered_when_the_players_change(take):
    header = ["Erä", "Red sai", "Blue sai", "Pisteet"]
    columns = [Column("game"), Column("score", "Red"), Column("score", "Blue"), Column()]
    take(",".join(header), "1,76,64,140", meanings={signature(header): columns})
    take("Erä,Ann sai,Bob sai,Cy sai,Pisteet", "1,50,40,30,120")
    assert stored("scores")[1] == {"Ann": 50, "Bob": 40, "Cy": 30}


def mend(store, content, kind, line, said):
    key = preview(store, "sheet.csv", content, Choices()).mend_keys[kind, ("", line)]
    with store.write() as con:
        mends.keep(con, kind, key, said)


def test_a_mend_finds_its_row_in_a_sheet_that_grew_and_no_other(take, store):
    slipped = [row | {"bid": "11"} if at == 70 else row for at, row in enumerate(LOG)]
    mend(store, as_csv(slipped[60:120]), "fix", 12, [[str(cell) for cell in LOG[70].values()]])
    assert take(as_csv(slipped)) == (4, 0)
    elsewhere = [*LOG[:10], slipped[70], *LOG[11:60]]
    assert not preview(store, "sheet.csv", as_csv(elsewhere), Choices()).choices.fixes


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
