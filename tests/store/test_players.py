import pytest

from engine.core.errors import FacedownError
from engine.core.paths import DATA
from engine.intake.importing import import_bytes
from engine.review.sample_games import bot_games
from engine.store.editing import players
from engine.store.loading import load_games
from engine.store.saving import delete_games
from tests.evening import played
from tests.playing import rules_like, stored


def tables(store, *names):
    return stored(store, [played(1, names=pair, seed=seed)[0] for seed, pair in enumerate(names)])


def known(store):
    with store.read() as con:
        return {player.name: player for player in players.everybody(con)}


def games(store):
    return {name: player.games for name, player in known(store).items()}


def rename(store, old, new):
    player_id = known(store)[old].player_id
    with store.write() as con:
        players.rename(con, player_id, new)


def merge(store, gone, kept):
    ids = [known(store)[name].player_id for name in (gone, kept)]
    with store.write() as con:
        players.merge(con, *ids)


def test_a_later_sheet_with_any_former_name_reaches_the_player(store):
    tables(store, ("Red", "Blue"), ("Rd", "Blue"))
    rename(store, "Rd", "Ruby")
    merge(store, "Ruby", "Red")
    rename(store, "Red", "  Scarlet  Red ")
    tables(store, ("rd", "Blue"), ("Ruby", "Blue"), ("RED", "Blue"))
    assert games(store) == {"Blue": 5, "Scarlet Red": 5}
    assert known(store)["Scarlet Red"].former_names == ["Rd", "Red", "Ruby"]


def test_importing_a_sheet_again_after_a_rename_and_a_merge_adds_nothing(store):
    sheet = (DATA / "samples" / "mana.csv").read_bytes()
    first = import_bytes(store, "mana.csv", sheet)
    one, other, *_ = known(store)
    tables(store, ("Elsewhere", "Nobody"))
    rename(store, one, "Renamed")
    with store.write() as con:
        con.execute("UPDATE seats SET bot = 'bluffer' WHERE game_id = (SELECT max(game_id) FROM games)")
    merge(store, other, "Elsewhere")
    before = games(store)
    again = import_bytes(store, "mana.csv", sheet)
    assert (again.imported, again.skipped, games(store)) == (0, first.imported, before)


def test_a_player_can_change_case_and_take_a_former_name_back(store):
    tables(store, ("red", "Blue"))
    for old, new in (("red", "Red"), ("Red", "Ruby"), ("Ruby", "RED")):
        rename(store, old, new)
    assert known(store)["RED"].former_names == ["Ruby"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("blue", "another player's name"),
        ("Teal", "former name of Blue"),
        (" ", "empty"),
        ("x" * 101, "100 is the most"),
    ],
)
def test_a_name_that_is_taken_or_unfit_is_refused(store, name, cause):
    tables(store, ("Red", "Teal"))
    rename(store, "Teal", "Blue")
    with pytest.raises(FacedownError, match=cause):
        rename(store, "Red", name)
    assert games(store) == {"Blue": 1, "Red": 1}


def test_a_name_that_only_deleted_games_had_is_free(store):
    undone, _ = tables(store, ("Red", "Blue"), ("Rd", "Blue"))
    with store.write() as con:
        delete_games(con, [undone])
    rename(store, "Rd", "Red")
    tables(store, ("Red", "Blue"))
    assert games(store) == {"Blue": 2, "Red": 2}


def test_two_who_sat_at_one_table_cannot_be_merged(store):
    tables(store, ("Red", "Blue"))
    with pytest.raises(FacedownError, match="Red and Blue sat at one table in 1 game"):
        merge(store, "Red", "Blue")


def test_a_deleted_game_does_not_stop_a_merge_and_keeps_its_two_players(store):
    together, *_ = tables(store, ("Red", "Rd"), ("Red", "Blue"), ("Rd", "Blue"))
    with store.write() as con:
        delete_games(con, [together])
    merge(store, "Rd", "Red")
    assert games(store) == {"Blue": 2, "Red": 2}
    with store.read() as con:
        assert [player.name for player in load_games(con, [together])[together].players] == ["Red", "Rd"]


def test_two_merged_names_at_one_table_are_two_people_and_the_third_is_unaffected(store):
    tables(store, ("Red", "Blue"), ("Ruby", "Blue"))
    merge(store, "Ruby", "Red")
    rename(store, "Blue", "Navy")
    stored(store, played(1, "mana-3p", ("Red", "Ruby", "Blue")))
    assert games(store) == {"Navy": 3, "Red": 3, "Ruby": 1}


def test_merges_are_undone_last_first_and_former_names_go_back_too(store):
    tables(store, ("Ann", "Bo"), ("An", "Bo"), ("Anne", "Bo"), ("An", "Cy"))
    rename(store, "An", "Ana")
    before = known(store)
    ann, ana, anne = (before[name].player_id for name in ("Ann", "Ana", "Anne"))
    with store.write() as con:
        players.merge(con, ana, ann)
        players.merge(con, ann, anne)
        assert [merged.gone for merged in players.merges(con)] == ["Ann"]
        players.undo_merge(con, ann)
        players.undo_merge(con, ana)
        with pytest.raises(FacedownError, match="undone already"):
            players.undo_merge(con, ana)
    assert known(store) == before


def test_a_person_is_not_merged_with_a_bot(store):
    tables(store, ("Ann", "Bo"))
    stored(store, bot_games(rules_like("gops"), 1))
    with store.write() as con:
        ann, bot = (
            con.execute(f"SELECT min(player_id) FROM seats WHERE bot IS {no} NULL").fetchone()[0] for no in ("", "NOT")
        )
        for pair in ((ann, bot), (bot, ann)):
            with pytest.raises(FacedownError, match="is a bot and Ann is a person"):
                players.merge(con, *pair)
