import datetime as dt

import pytest

from engine.core.errors import FacedownError
from engine.core.paths import DATA
from engine.intake.importing import import_bytes
from engine.rulesets.catalogue import built_in
from engine.store import listing
from engine.store.editing import playtests
from engine.store.editing.playtests import Plan
from engine.store.selection import Filter, Selection
from tests.evening import FRIDAY, played, rows
from tests.playing import stored

SUNDAY = dt.date(2026, 3, 15)


def sizes(store):
    with store.read() as con:
        return {playtest.title: playtest.games for playtest in playtests.every_playtest(con)}


def test_a_renamed_playtest_takes_its_games_dates_along_and_later_sheets_reach_it(store):
    stored(store, played(2))
    with store.write() as con:
        playtests.change(con, 1, Plan("Club night", SUNDAY, " Try ties ", "", None))
        assert playtests.every_playtest(con)[0].plan == Plan("Club night", SUNDAY, "Try ties")
    assert rows(store, "SELECT DISTINCT date FROM games") == [(SUNDAY,)]
    stored(store, played(1, seed=2))
    assert sizes(store) == {"Club night, 2026-03-15": 3}
    with store.write() as con:
        playtests.change(con, 1, Plan("Friday", FRIDAY))
    stored(store, played(1, seed=3, session="Club night", date=SUNDAY))
    assert sizes(store) == {"Friday, 2026-03-13": 4}


def test_merging_keeps_what_was_written_about_both(store):
    stored(store, [*played(2), *played(1, session="Fri", date=None)])
    with store.write() as con:
        playtests.change(con, 1, Plan("Friday", FRIDAY, "Ties", "Went well"))
        playtests.change(con, 2, Plan("Fri", None, "Ties", "Too long", "Fewer rounds"))
        playtests.merge(con, 1, 2)
        [merged] = playtests.every_playtest(con)
    assert merged.plan == Plan("Fri", FRIDAY, "Ties", "Too long\n\nWent well", "Fewer rounds")
    stored(store, [*played(1, seed=2), *played(1, seed=3, session="Fri", date=None)])
    assert sizes(store) == {"Fri, 2026-03-13": 5}


def test_games_keep_their_dates_through_a_merge_a_move_and_a_change(store):
    may, june = dt.date(2026, 5, 1), dt.date(2026, 6, 1)
    for seed, (session, date) in enumerate([("Fri", FRIDAY), ("Sun", SUNDAY), ("May", may), (None, None)]):
        stored(store, played(1, "gops", seed=seed, session=session, date=date))
    with store.write() as con:
        playtests.merge(con, 2, 1)
        playtests.move_games(con, [3, 4], 1)
        playtests.change(con, 1, Plan("Spring", june, "Ties"))
    assert rows(store, "SELECT date FROM games ORDER BY game_id") == [(june,), (SUNDAY,), (may,), (june,)]
    stored(store, played(1, "gops", seed=9, session="Spring", date=SUNDAY))
    assert sizes(store) == {"Spring, 2026-06-01": 5, "May, 2026-05-01": 0}


def test_importing_a_sheet_again_after_renaming_and_moving_adds_nothing(store):
    sheet = (DATA / "samples" / "mana.csv").read_bytes()
    first = import_bytes(store, "mana.csv", sheet)
    with store.write() as con:
        playtests.move_games(con, [1, 2], playtests.create(con, Plan("Elsewhere", SUNDAY)))
        playtests.change(con, 1, Plan("Renamed"))
    assert sizes(store)["Elsewhere, 2026-03-15"] == 2
    assert import_bytes(store, "mana.csv", sheet).skipped == first.imported


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        (Plan("Friday", FRIDAY), "already a playtest"),
        (Plan(" "), "a name or a date"),
        (Plan("Long", notes="x" * 5001), "5,000 is the most"),
    ],
)
def test_a_playtest_that_is_taken_or_unfit_is_refused(store, plan, cause):
    stored(store, played(1))
    with pytest.raises(FacedownError, match=cause), store.write() as con:
        playtests.create(con, plan)
    assert sizes(store) == {"Friday, 2026-03-13": 1}


def test_only_an_empty_playtest_can_be_removed(store):
    stored(store, played(1))
    with store.write() as con:
        playtests.remove(con, playtests.create(con, Plan("Soon")))
        with pytest.raises(FacedownError, match="has games"):
            playtests.remove(con, 1)
    assert sizes(store) == {"Friday, 2026-03-13": 1}


def test_playtests_that_share_a_name_are_told_apart(store):
    stored(store, [*played(2), *played(1, date=None)])
    with store.read() as con:
        assert listing.census(con, Filter(playtest_id=2)).games == 1


def test_a_game_left_out_needs_a_reason_and_can_count_again(store):
    def counted(con):
        return Selection(con, Filter(built_in()["mana"])).query("FROM chosen")["game_id"].to_list()

    stored(store, played(3))
    with store.write() as con:
        with pytest.raises(FacedownError, match="Give a reason"):
            playtests.leave_out(con, [1], "  ")
        playtests.leave_out(con, [1, 3], "Teaching")
        assert counted(con) == [2]
        playtests.count_again(con, [3])
        assert counted(con) == [2, 3]


def test_an_undated_playtests_name_does_not_take_its_dated_namesake(store):
    stored(store, [*played(2, "gops", session="Club", date=dt.date(2026, 3, 1))])
    with store.read() as con:
        assert listing.census(con, Filter(playtests=("Club",))).games == 2
    stored(store, played(1, "gops", session="Club", date=None, seed=9))
    with store.read() as con:
        assert [
            listing.census(con, Filter(playtests=(title,))).games for title in listing.playtests(con, Filter())
        ] == [2, 1]
