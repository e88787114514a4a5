from random import Random

import pytest

from engine import Database
from engine.intake.importing import import_bytes
from tests.browsing import PHONE
from tests.intake.keeping import as_csv, games, standard
from tests.intake.test_importing import ROWS, changed, corrected
from tests.pages import open_page, ran, text_of

MISTYPED = as_csv(changed(ROWS, 70, bid="11"))


def uploaded(*files):
    app = open_page("import")
    app.file_uploader[0].set_value([(name, content, "text/plain") for name, content in files])
    return ran(app)


def control(controls, label):
    return next(one for one in controls if one.label.replace("\\", "").startswith(label))


def press(app, label):
    control(app.button, label).click()
    return ran(app)


def labels():
    return [game["game"] for game in Database().games()]


def test_nothing_is_stored_before_the_preview_is_accepted():
    house = b'name = "house"\nextends = "waves"\nwin = "most"\n'
    waves = as_csv([row | {"rules": ""} for row in standard(games("waves", 1, Random(1)))])
    app = uploaded(("friday.csv", as_csv(ROWS)), ("waves.csv", waves), ("house.toml", house), ("photo.png", b"\x89PNG"))
    said = text_of(app)
    assert "mana for 3 games (named in the sheet)" in said and "house for 1 game (your choice)" in said
    assert "This is a picture" in said and labels() == []
    assert "Imported 4 games" in text_of(press(app, "Import 4 games"))
    assert [game["rules"] for game in Database().games()] == ["mana"] * 3 + ["house"]


def test_a_refused_game_stays_on_the_page_and_can_be_kept_up_to_its_slip():
    app = press(uploaded(("friday.csv", MISTYPED)), "Import 2 games")
    assert "3 games: 2 the same, 1 refused" in text_of(app)
    control(app.checkbox, "It really was played").check()
    control(ran(app).selectbox, "Or only the winner").select("Blue")
    assert "Blue beat Red (kept in part)" in text_of(ran(app))
    press(app, "Import 1 game")
    assert Database().games()[2]["winner"] == "Blue"


def test_a_missing_row_can_be_added_and_a_fix_taken_back():
    app = press(uploaded(("friday.csv", as_csv(ROWS[:71] + ROWS[72:]))), "Repeat this row")
    for column in ("player", "power", "bid"):
        control(app.text_input, f"{column} (row 2)").set_value(ROWS[71][column])
    assert "3 games: 3 new" in text_of(press(app, "Mend line 72"))
    assert "1 refused" in text_of(press(app, "Put line 72 back"))


def test_a_columns_meaning_is_remembered_for_the_same_header():
    sheet = "Card,Name,Tarjous\n3 fire,Red,{}\n,Blue,2\n"
    app = uploaded(("first.csv", sheet.format(7).encode()))
    control(app.selectbox, "Column").set_value(2)
    control(ran(app).selectbox, "Holds").set_value("bid")
    press(ran(app), "Import 1 game")
    assert "1 game: 1 new" in text_of(uploaded(("second.csv", sheet.format(9).encode())))
    assert Database().query("SELECT bid FROM bids ORDER BY seat")["bid"].to_list() == [7, 2]


def test_a_pasted_table_with_an_open_date_asks_which_it_is():
    app = open_page("import")
    app.text_area[0].set_value("Date\tCard\tRed\tBlue\n3/4/2026\t3 fire\t7\t2\n")
    assert "3 April 2026 or 4 March 2026?" in text_of(ran(app))
    press(press(app, "The month comes first"), "Import 1 game")
    assert Database().games()[0]["date"] == "2026-03-04"


@pytest.mark.parametrize(("answer", "after"), [("Replace", ["2"]), ("Keep both", ["2", "2"])])
def test_a_game_that_may_be_a_correction_waits_for_an_answer(answer, after, store):
    import_bytes(store, "friday.csv", as_csv(ROWS[60:120]))
    app = uploaded(("mended.csv", as_csv(corrected()[60:120])))
    assert control(app.button, "Nothing to import").disabled
    control(app.radio, "What to do with game 2").set_value(answer)
    press(ran(app), "Import 1 game")
    assert labels() == after


def test_a_sheet_of_results_takes_one_press_and_asks_nothing_next_week():
    rows = ["2026-05-02,61,48,rain", "2026-05-02,50,72,rain", "2026-05-09,66,55,sun", "2026-05-16,70,59,fog"]
    app = uploaded(("scores.csv", "\n".join(["Date,Red,Blue,Weather", *rows[:3]]).encode()))
    assert "2 May: Red 61 beat Blue 48" in text_of(app) and labels() == []
    assert "Imported 3 games" in text_of(press(app, "Import as freeform"))
    app = uploaded(("scores.csv", "\n".join(["Date,Rose,Blue,Weather", *rows[1:]]).encode()))
    assert "1 new, 2 changed (Red → Rose), 1 no longer in the sheet" in text_of(app)
    assert "Are these your games" not in text_of(app)
    press(app, "Import 3 games")
    assert [game["rules"] for game in Database().games()] == ["freeform"] * 4


def test_a_stored_game_is_corrected_at_its_own_address(store):
    import_bytes(store, "friday.csv", as_csv(ROWS))
    app = open_page("import", correct="2")
    control(app.text_input, "Game").set_value("2b")
    press(ran(app), "Save the correction")
    assert labels() == ["1", "2b", "3"]
    assert "no longer in the record" in text_of(open_page("import", correct="4"))


def test_a_mistyped_bid_is_mended_on_the_page_then_imported_exported_and_undone(server, visit):
    page = visit(f"{server.url}/import", viewport=PHONE)
    page.locator("input[type=file]").set_input_files({"name": "friday.csv", "mimeType": "text/csv", "buffer": MISTYPED})
    page.get_by_text("Red bids 11 in game 2, round 1, but there is no such bid card.").wait_for()
    page.get_by_label("bid", exact=True).fill(ROWS[70]["bid"])
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Import 3 games").click()
    page.get_by_text("Imported 3 games").wait_for()
    assert [str(bid) for bid in Database().query("FROM bids ORDER BY game_id, round, turn, seat")["bid"]] == [
        row["bid"] for row in ROWS
    ]

    export = visit(f"{server.url}/data")
    with export.expect_download() as download:
        export.get_by_role("button", name="Download CSV").click()
    assert Database().import_file(download.value.path())["skipped"] == 3

    page.get_by_role("button", name="Undo import 1").click()
    page.get_by_role("dialog").get_by_role("button", name="Undo", exact=True).click()
    page.get_by_text("Removed 3 games").wait_for()
    assert labels() == []
