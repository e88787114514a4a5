"""The table bot learns a way of playing from moves, and keeps to it under other rules."""

from dataclasses import replace
from random import Random

import pytest

from engine.core.record import Player, Record
from engine.core.referee import Bot, Outcome, Step, play_out
from engine.games.register import game_of
from engine.lab.forecasting import Crowd
from engine.lab.running import Bench
from engine.lab.table_bot import fitted, table_crowd, why_no_table
from engine.lab.table_fit import table_fit
from engine.rulesets.catalogue import built_in
from tests.evening import played
from tests.playing import stored

MANA, WAVES = built_in()["mana"], built_in()["waves"]
BENCH = Bench(3000)


def evening(rules, bots, games):
    game, rng = game_of(rules), Random(1)
    seated = [game.bot(bot) if isinstance(bot, str) else bot for bot in bots]
    people = Player("Red"), Player("Blue")
    return [Record(str(label), people, *play_out(game.start(rules), seated, rng)) for label in range(games)]


@pytest.mark.parametrize(
    ("rules", "bot", "change", "key"),
    [
        (MANA, "matcher", {"bids": list(range(1, 16))}, "ties"),
        (MANA, "random", {"players": 3}, "ties"),
        (WAVES, "random", {"hand_size": 6}, "void_rounds"),
        (WAVES, "greedy", {"hand_size": 6}, "void_rounds"),
    ],
)
def test_it_foretells_what_the_players_would_do_under_these_rules_and_others(rules, bot, change, key):
    both = [rules, rules.changed(change)]
    truths, forecasts = Crowd(bot).glance(both, BENCH), fitted(evening(rules, [bot] * 2, 20)).glance(both, BENCH)
    for truth, forecast in zip(truths, forecasts, strict=True):
        assert forecast[key].value == pytest.approx(truth[key].value, abs=0.05, rel=0.2)


def test_fewer_games_give_a_wider_interval_than_the_simulation_alone():
    def width(gauges):
        return gauges[0]["void_rounds"].estimate.high - gauges[0]["void_rounds"].estimate.low

    few, many = (fitted(evening(WAVES, ["random"] * 2, games)) for games in (2, 16))
    assert (
        width(few.forecast([WAVES], BENCH)) > width(many.forecast([WAVES], BENCH)) > width(many.glance([WAVES], BENCH))
    )


def test_it_says_when_it_fits_badly():
    """These two always tie, which no chooser that is unsure of its move can do."""
    in_step = Bot("", lambda view, rng: view.options[7 * len(view.history) % len(view.options)])
    assert "fits badly" in table_fit(fitted(evening(MANA, [in_step] * 2, 8)), BENCH).doubt
    assert table_fit(fitted(evening(MANA, ["random"] * 2, 8)), BENCH).doubt == ""


def test_it_learns_from_games_whose_powers_nobody_wrote_down():
    records = []
    for record in evening(MANA, ["matcher"] * 2, 6):
        steps = [Step("power", 0, 0, {0: None, 1: None}), *record.steps[1:]]
        records.append(replace(record, steps=steps, state=game_of(MANA).replay(MANA, steps)))
    assert fitted(records).glance([MANA], BENCH)[0]["ties"].value > 0.25


def test_results_without_moves_give_no_bot_and_say_so(store, facedown):
    [record] = played(1)
    stored(store, [replace(record, steps=[], state=game_of(MANA).start(MANA), stated=Outcome(True, (70, 60), (0,)))])
    with store.read() as con:
        assert table_crowd(con, MANA) is None and "has a result but no moves" in why_no_table(con, MANA)
    assert "but no moves" in facedown("simulate", "--bots", "table,table").err


def test_the_command_plays_other_rules_like_the_people_of_one(store, facedown):
    stored(store, evening(MANA, ["matcher"] * 2, 6))
    ran = facedown(
        "simulate", "--rules", "mana-open", "--bots", "table,table", "--like", "mana", "--games", 500, "--json"
    )
    ties = ran.json["measures"]["ties"]
    assert 0.2 < ties["low"] < ties["value"] < ties["high"] and "6 games" in ran.err
