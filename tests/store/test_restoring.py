from dataclasses import replace
from random import Random

from engine.store.editing import playtests, restoring
from engine.store.editing.restoring import Standin
from engine.store.ledger.replacing import replace_games
from engine.store.loading import load_games
from engine.store.saving import add_games, delete_games
from tests.evening import played

GAME, OTHER = played(2)


def live(con):
    return [game for (game,) in con.execute("SELECT game_id FROM games WHERE deleted_at IS NULL ORDER BY 1").fetchall()]


def correct(con, game_id):
    replace_games(con, {game_id: (replace(load_games(con, [game_id])[game_id], label=f"{game_id} corrected"), None)})


def test_games_deleted_together_come_back_together(store):
    with store.write() as con:
        add_games(con, played(3))
        delete_games(con, [1, 3])
        assert restoring.restore_games(con, [*restoring.deleted_with(con, 3), 2, 99]) == ([3, 1], {})
        assert live(con) == [1, 2, 3]


def test_a_game_imported_again_since_is_not_doubled(store):
    with store.write() as con:
        add_games(con, [GAME, OTHER])
        delete_games(con, [1, 2])
        add_games(con, [GAME])
        assert restoring.restore_games(con, [1, 2]) == ([2], {1: Standin(3, identical=True)})
        correct(con, 3)
        assert restoring.restore_games(con, [1]).held == {1: Standin(3, identical=False)}


def test_a_replaced_game_swaps_places_with_its_correction_and_back(store):
    with store.write() as con:
        add_games(con, [GAME])
        correct(con, 1)
        assert restoring.restore_games(con, [2]).held == {2: Standin(1, identical=False)}
        for label in (GAME.label, "1 corrected"):
            restoring.restore_games(con, [2], swap=True)
            assert live(con) == [1] and load_games(con, [1])[1].label == label


def test_a_game_brings_back_its_undone_import_and_its_playtest(store):
    with store.write() as con:
        con.execute("INSERT INTO imports (import_id, file, imported_at, deleted_at) VALUES (1, 'a.csv', now(), now())")
        add_games(con, [GAME], import_id=1)
        delete_games(con, [1])
        playtests.remove(con, 1)
        assert restoring.last_deleted(con, 5) == {1: True}
        restoring.restore_games(con, [1])
        assert con.execute("SELECT deleted_at FROM imports").fetchall() == [(None,)]
        assert [playtest.games for playtest in playtests.every_playtest(con)] == [1]


def test_a_game_joins_the_playtest_that_has_taken_the_name_of_its_own(store):
    with store.write() as con:
        add_games(con, [GAME])
        delete_games(con, [1])
        playtests.remove(con, 1)
        add_games(con, [OTHER])
        restoring.restore_games(con, [1])
        assert [playtest.games for playtest in playtests.every_playtest(con)] == [2]


def test_one_game_is_never_in_the_record_twice(store):
    rng = Random(2)
    with store.write() as con:
        add_games(con, [GAME])
        for move in rng.choices(["delete", "correct", "back", "swap"], k=16):
            every = [game for (game,) in con.execute("SELECT game_id FROM games").fetchall()]
            if move == "delete":
                delete_games(con, every)
            elif move == "correct":
                restoring.restore_games(con, every[:1])
                correct(con, live(con)[0])
            else:
                restoring.restore_games(con, rng.choices(every, k=2), swap=move == "swap")
            assert len(live(con)) == (move != "delete")


def test_a_correction_is_held_back_when_its_original_was_imported_again(store):
    with store.write() as con:
        add_games(con, [GAME])
        correct(con, 1)
        delete_games(con, [1])
        add_games(con, [GAME])
        assert restoring.restore_games(con, [1]).held == {1: Standin(3, identical=False)}
