"""The quick way in is held to the referee."""

import csv
import io
from random import Random

import pytest

from engine.games.register import game_of
from engine.intake import bulk
from engine.intake.choices import Choices
from engine.intake.importing import import_bytes
from engine.intake.opening import Opened
from engine.review.sample_games import bot_games
from engine.rulesets.catalogue import Catalogue, built_in
from engine.sheets.files.cells import read_sheets
from engine.store.database import Store
from engine.store.file.rebuilding import fact_tables
from tests.intake.keeping import as_csv, standard
from tests.intake.reading import verdicts

MANA = built_in()["mana"]
SMALL = {"values": [1, 2], "bids": [1, 1, 2, 3, 3], "name": "small"}
RULE_SETS = [
    *(built_in()[name] for name in ("mana", "mana-air-3p", "gops")),
    MANA.changed(SMALL | {"players": 3}),
    MANA.changed(SMALL | {"players": 3, "tie_bidders": "all", "multiplier": 0}),
    MANA.changed(SMALL | {"tie": "discard", "cards": ["0", "1 fire", "1 fire", "2 earth/water"], "rounds": 1}),
]
RULE_SETS[:-1] = [pytest.param(rules, marks=pytest.mark.slow) for rules in RULE_SETS[:-1]]


@pytest.fixture(autouse=True)
def any_size(monkeypatch):
    monkeypatch.setattr(bulk, "LEAST_BYTES", 0)
    monkeypatch.setattr(bulk, "BATCH", 25)


def log(rules, games):
    played = bot_games(rules, games, bots=("random", "matcher", "raiser"))
    return [row | {"session": "Friday", "date": "2026-03-14", "bot": row["player"][:3]} for row in standard(played)]


def judged(content, rules=None):
    return bulk.judge(Opened(read_sheets("log.csv", content), Catalogue(), Choices(rules)), content)


def tables(store):
    names = {"ledger", "events", "seats", "rulings", "players", "playtests", *fact_tables()}
    with store.read() as con:
        games = con.execute("SELECT * EXCLUDE (uid, stored_at) FROM games ORDER BY ALL").fetchall()
        return {"games": games} | {name: con.execute(f"FROM {name} ORDER BY ALL").fetchall() for name in names}


@pytest.mark.parametrize("rules", RULE_SETS, ids=lambda rules: rules.name)
def test_both_ways_in_store_the_same_rows(rules, store, tmp_path):
    content, other = as_csv(log(rules, 40)), Store(tmp_path / "other.duckdb")
    assert judged(content, rules)
    assert not judged(content.replace(b",", b"|"), rules)
    quick = import_bytes(store, "log.csv", content, rules)
    ordinary = import_bytes(other, "log.csv", content.replace(b",", b"|"), rules)
    assert quick == ordinary and quick.imported == 40
    assert tables(store) == tables(other)


def written(rows, mark, quoting):
    text = io.StringIO()
    csv.writer(text, delimiter=mark, quoting=quoting).writerows([map(str.title, rows[0]), *map(dict.values, rows)])
    return text.getvalue().encode("utf-8-sig")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mark", "quoting"), [(";", csv.QUOTE_MINIMAL), ("\t", csv.QUOTE_MINIMAL), (",", csv.QUOTE_ALL)]
)
def test_it_takes_what_spreadsheets_and_other_programs_write(mark, quoting, store, tmp_path):
    notes, other = {70: 'a "long", slow; one', 200: "plain"}, Store(tmp_path / "other.duckdb")
    rows = [row | {"note": notes.get(at, "")} for at, row in enumerate(log(MANA, 10))]
    [batch] = judged(written(rows, mark, quoting)).batches
    assert len(batch.judged.games) == 8
    assert import_bytes(store, "log.csv", written(rows, mark, quoting)).imported == 10
    import_bytes(other, "log.csv", written(rows, "|", quoting))
    assert tables(store) == tables(other)
    with store.read() as con:
        assert {text for (text,) in con.execute("SELECT text FROM notes").fetchall()} == set(notes.values())


@pytest.mark.parametrize("cell", ['"', '" "', '"open', 'a 3" gap', '"two\nlines"', '"a" b'])
def test_a_quote_that_could_mean_something_else_sends_the_file_the_ordinary_way(cell):
    content = as_csv([row | {"note": "here" * (at in (5, 6))} for at, row in enumerate(log(MANA, 3))])
    assert judged(content)
    assert not judged(content.replace(b"here", cell.encode()))


@pytest.mark.parametrize("rules", RULE_SETS, ids=lambda rules: rules.name)
def test_it_accepts_no_game_that_the_referee_would_refuse_or_remark_on(rules):
    rng, rows, refused = Random(1), log(rules, 1), 0
    odd = ["", "?", "0", "99", "ditto", " 1", "matcher BOT"]
    for _ in range(40):
        changed, at = [dict(row) for row in rows], rng.randrange(len(rows))
        column = rng.choice(["round", "turn", "card", "player", "power", "bid", "bid", "drop", "repeat"])
        if column in ("drop", "repeat"):
            changed[at : at + 1] = [changed[at]] * (2 * (column == "repeat"))
        else:
            changed[at][column] = rng.choice([rng.choice(rows)[column]] * 9 + odd)
        found = verdicts(as_csv(changed), rules=rules)
        clean = all(v.record and v.record.outcome().finished and not v.remarks for v in found)
        refused += not clean
        assert clean or not judged(as_csv(changed), rules), (column, changed[at])
    assert refused > 10


@pytest.mark.slow
@pytest.mark.parametrize("named", [True, False])
def test_games_that_it_cannot_accept_take_the_ordinary_way_in_their_turn(named, store, tmp_path):
    rows, other = [row | {"note": "", "minutes": "11.5"} for row in log(MANA, 30)], Store(tmp_path / "other.duckdb")
    changes = {
        70: {"bid": "11"},
        130: {"bid": "?"},
        190: {"note": "ha"},
        250: {"minutes": "12 min"},
        1700: {"card": "x"},
    }
    rows = [row | changes.get(at, {}) for at, row in enumerate(rows) if not 400 <= at < 420]
    rows = [
        row | {"power": ""} if row["game"] == "8" or (row["game"], row["round"]) == ("9", "2") else row for row in rows
    ]
    rows = [row | {"rules": ("mana-open" if row["game"] == "10" else "mana") * named} for row in rows]
    batches = judged(as_csv(rows)).batches
    assert sum(len(batch.judged.games) for batch in batches) == 23 - named
    quick = import_bytes(store, "log.csv", as_csv(rows)).as_json()
    assert quick == import_bytes(other, "log.csv", as_csv(rows).replace(b",", b"|")).as_json()
    assert (quick["refused"], quick["unfinished"]) == (2, 1) and tables(store) == tables(other)


@pytest.mark.slow
def test_stored_games_are_skipped_and_the_others_keep_their_own_rows(store, tmp_path):
    rows, other = log(MANA, 30), Store(tmp_path / "other.duckdb")
    for target, mark in ((store, b","), (other, b"|")):
        import_bytes(target, "some.csv", as_csv([row for row in rows if int(row["game"]) % 3 == 0]).replace(b",", b"|"))
        again = import_bytes(target, "all.csv", as_csv(rows).replace(b",", mark))
        assert (again.imported, again.skipped) == (20, 10)
    assert tables(store) == tables(other)


def test_it_says_which_rule_set_it_took(store):
    rows = [{key: text for key, text in row.items() if key != "rules"} for row in log(built_in()["gops-3p"], 2)]
    assert judged(as_csv(rows))
    assert "2 games, so gops-3p is taken" in import_bytes(store, "log.csv", as_csv(rows)).remarks[0].text


def test_a_design_with_no_tuned_referee_takes_the_ordinary_way(store):
    waves = built_in()["waves"]
    content = as_csv(standard(bot_games(waves, 2, bots=game_of(waves).sample_bots)))
    assert not judged(content)
    assert import_bytes(store, "log.csv", content).imported == 2


def kept_by_hand(rules, games):
    """A row for each turn, in capitals, with the game and the powers written once, under a title."""
    rows = [["Date: 14 March 2026"], []]
    for game in bot_games(rules, games, bots=("random", "matcher", "raiser")):
        names = ["Zoë", "Blue", "Green"][: rules.seats]
        rows += [[], ["Match", "Prize", *names, *(f"{name} power" for name in names)]]
        for at, turn in enumerate(game.state.history):
            bids, once = [turn.bids.get(seat, "-") for seat in range(rules.seats)], not at
            rows.append(
                [game.label * once, str(turn.pot[-1]).upper(), *bids, *(p[0] * once for p in game.state.powers)]
            )
    return rows


@pytest.mark.slow
@pytest.mark.parametrize("name", ["mana", "mana-3p"])
def test_a_regular_sheet_of_ones_own_takes_the_quick_way_too(name, store, tmp_path):
    rows, other = kept_by_hand(built_in()[name], 60), Store(tmp_path / "other.duckdb")
    rows[1800][2], rows[1900][3] = "11", "?"
    quick, slow = ("\r\n".join(mark.join(map(str, row)) for row in rows).encode("cp1252") for mark in ";|")
    assert sum(len(batch.judged.games) for batch in judged(quick).batches) == 58
    assert import_bytes(store, "log.csv", quick).as_json() == import_bytes(other, "log.csv", slow).as_json()
    assert tables(store) == tables(other) and len(tables(store)["games"]) == 59


@pytest.mark.slow
@pytest.mark.parametrize("row", [["Date: 21 March 2026"], ["", "Total", 55, 55], ["", '"', 3, 4], ["Winner", "Blue"]])
def test_a_row_that_is_no_play_sends_the_sheet_the_ordinary_way(row):
    rows = kept_by_hand(MANA, 60)
    rows.insert(1800, row)
    assert not judged("\n".join(";".join(map(str, row)) for row in rows).encode())


def test_the_same_plays_under_a_mended_name_are_a_correction_in_a_large_log_too(store):
    content = as_csv(log(MANA, 5))
    import_bytes(store, "log.csv", content)
    done = import_bytes(
        store,
        "log.csv",
        content.replace(b"Friday", b"Saturday"),
    )
    assert (done.imported, done.replaced) == (0, 5)
