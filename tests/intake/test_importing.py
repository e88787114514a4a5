"""Storing a file's games: once each, in place of those that they correct, and never beyond undoing."""

from random import Random

import pytest

from engine import Database, FacedownError
from engine.intake import correcting
from engine.store.loading import load_games
from tests.intake.keeping import as_csv, games, standard

ROWS = standard(games("mana", 3, Random(1)))


@pytest.fixture
def write(tmp_path):
    def write(rows, name="friday.csv"):
        (tmp_path / name).write_bytes(rows if isinstance(rows, bytes) else as_csv(rows))
        return tmp_path / name

    return write


def changed(rows, at, **cells):
    return [row | cells if index == at else row for index, row in enumerate(rows)]


def corrected():
    """Game 2, with two of Red's bids the other way round."""
    return changed(changed(ROWS, 60, bid=ROWS[62]["bid"]), 62, bid=ROWS[60]["bid"])


def counts(ran):
    return ran.status, *(ran.json[key] for key in ("imported", "skipped", "refused"))


def test_an_illegal_game_is_refused_by_its_line_and_the_others_are_kept(facedown, write):
    file = write(changed(ROWS, 70, bid=ROWS[60]["bid"]))
    ran = facedown("import", file, "--json")
    assert counts(ran) == (1, 2, 0, 1)
    assert ran.err.startswith(f"{file}:72: Red bids {ROWS[60]['bid']} in game 2, round 1, but spent the")
    assert [game["game"] for game in facedown("games", "--json").json] == ["1", "3"]


def test_a_file_adds_nothing_the_second_time_in_whatever_form(facedown, write):
    assert counts(facedown("import", write(ROWS + ROWS), "--json")) == (0, 3, 3, 0)
    again = write(as_csv(ROWS).replace(b",", b";").replace(b"Red", b"RED"), "AGAIN.TXT")
    assert counts(facedown("import", again, "--json")) == (0, 0, 3, 0)


def test_another_evening_with_the_same_numbers_and_players_is_no_correction(facedown, write):
    facedown("import", write(ROWS))
    ran = facedown("import", write(standard(games("mana", 3, Random(2)))), "--replace", "--json")
    assert (ran.json["imported"], ran.json["replaced"], ran.err) == (3, 0, "")


def test_a_dry_run_says_the_same_and_stores_nothing(facedown, write):
    file = write(changed(ROWS, 70, bid="11"))
    dry = facedown("import", file, "--dry-run", "--json")
    assert facedown("games", "--json").json == facedown("imports", "--json").json == []
    real = facedown("import", file, "--json")
    assert (counts(dry), dry.err) == (counts(real), real.err)


def test_an_import_is_undone_once(facedown, write):
    facedown("import", write(ROWS))
    assert "3 games removed" in facedown("undo", 1).out
    assert (facedown("undo", 1).status, facedown("undo").status, facedown("undo", 7).status) == (1, 1, 1)
    assert "undone" in facedown("imports").out


def test_a_sheet_that_names_one_version_imports_under_just_that_one(facedown, write):
    for multiplier in (3, 4):
        house = write(f'extends = "mana"\nmultiplier = {multiplier}\n'.encode(), "house.toml")
        facedown(
            "import", write([row | {"rules": ""} for row in standard(games("mana", 1, Random(multiplier)))]), house
        )
    assert facedown("import", write([row | {"rules": "house@1"} for row in ROWS]), house).status == 0
    assert [game["rules"] for game in Database().games()] == ["house", "house@2", "house", "house", "house"]


def test_rules_come_from_the_sheet_then_the_flag_then_the_first_that_fits(facedown, write):
    house = write(b'extends = "mana"\nmultiplier = 3\n', "house.toml")
    names = {"1": "mana-open", "2": "", "3": "house"}
    file = write([row | {"rules": names[row["game"]]} for row in ROWS])
    ran = facedown("import", file, "--dry-run", "--json")
    assert ran.json["rules"] == {"mana-open": 1, "mana": 1}
    assert 'no rule set called "house"' in ran.err and "1 game, so mana is taken" in ran.err
    assert facedown("import", file, house, "--dry-run", "--json").json["rules"] == {"mana-open": 1, "house": 2}
    assert facedown("import", file, house, "--overrule", "--dry-run", "--json").json["rules"] == {"house": 3}
    assert facedown("import", file, "--rules", house, "--json").json["rules"] == {"mana-open": 1, "house": 2}


def test_a_file_that_cannot_be_read_does_not_stop_the_others(facedown, write, tmp_path):
    ran = facedown("import", tmp_path / "lost.csv", tmp_path, write(ROWS), "--json")
    assert counts(ran) == (1, 3, 0, 2) and "lost.csv: This file cannot be read" in ran.err


def test_a_stored_game_can_be_corrected_once_it_is_legal_again(facedown, write, store):
    facedown("import", write(changed(ROWS, 61, note="ha")))
    with store.read() as con:
        old = load_games(con, [2])[2]
    rows, about = correcting.editable(old), {"game": "2b", "session": "Friday", "date": "14 March 2026", "minutes": ""}
    rows[0, "bid"] = ROWS[62]["bid"]
    assert correcting.judged(old, rows, about, old.rules).problems[0].place.line == 4
    rows[2, "bid"] = ROWS[60]["bid"]
    new = correcting.judged(old, rows, about, old.rules).record
    with store.write() as con:
        correcting.save(con, 2, old, new)
    assert (new.notes, str(new.date), new.state.history[0].bids[0]) == (old.notes, "2026-03-14", int(ROWS[62]["bid"]))
    assert [game["game"] for game in facedown("games", "--json").json] == ["1", "2b", "3"]
    with pytest.raises(FacedownError, match="another window"), store.write() as con:
        correcting.save(con, 2, old, new)
    facedown("undo")
    assert facedown("games", "--json").json == []


def test_python_callers_get_the_command_lines_keys(facedown, write):
    file = write(ROWS)
    assert Database().import_file(file, dry_run=True).items() <= facedown("import", file, "--json").json.items()
