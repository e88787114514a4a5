"""Several winners who won together, and a table that lost together, are no draw."""

import pytest

from engine import Database
from engine.core.record import Player, Record
from engine.core.referee import Outcome, Step
from engine.games.register import game_of
from engine.store.file.rebuilding import rebuild
from engine.store.loading import load_games
from tests.playing import rules_like, stored

FREEFORM = rules_like("freeform")


@pytest.mark.parametrize(
    ("outcome", "results", "winner", "winners"),
    [
        (Outcome(True, (9, 4, 9), (0, 2), together=True), ["win", "loss", "win"], None, ["Ann", "Cy"]),
        (Outcome(True, None, (0, 1, 2), together=True), ["win"] * 3, None, ["Ann", "Bo", "Cy"]),
        (Outcome(True, (3, 3, 3), (), together=True), ["loss"] * 3, None, []),
        (Outcome(True, None, (1,), together=True), ["loss", "win", "loss"], "Bo", ["Bo"]),
        (Outcome(True, (9, 4, 9), (0, 2)), ["draw", "loss", "draw"], None, []),
        (Outcome(False, (9, 4, 2)), [None] * 3, None, []),
    ],
)
def test_a_result_comes_back_as_it_was_stated(store, outcome, results, winner, winners):
    players = tuple(map(Player, ("Ann", "Bo", "Cy")))
    steps = [Step("power", 0, 0, dict.fromkeys(range(3)))]
    stored(store, [Record("1", players, steps, game_of(FREEFORM).replay(FREEFORM, steps), stated=outcome)])
    with store.write() as con:
        rebuild(con)
        assert load_games(con, [1])[1].stated == outcome
        assert [result for (result,) in con.execute("SELECT result FROM seats ORDER BY seat").fetchall()] == results
        assert con.execute("SELECT drawn, scored FROM games").fetchall() == [("draw" in results, outcome.finished)]
    [game] = Database().games()
    assert (game["winner"], game["winners"]) == (winner, winners)
