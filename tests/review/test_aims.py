"""The measures that a designer can aim at."""

import pytest

from engine.review.overview import aimed_measures
from engine.stats.aims import Aim, gap
from engine.stats.intervals import Tally
from engine.store.selection import Filter, Selection
from tests.playing import rules_like


def gauges(store, rules):
    with store.read() as con:
        return aimed_measures.from_games(Selection(con, Filter(rules)))


def test_a_rule_set_has_the_measures_of_its_design_and_manas_minutes_are_not_asked_of_waves():
    mana, gops, waves = (rules_like(name) for name in ("mana", "gops", "waves"))
    every = {"draws", "ties", "runaways", "seat_gap", "minutes", "turns", "skill", "depth", "cards"}
    assert set(aimed_measures.measures_of(mana)) == every | {"power_gap", "cards_lost", "points_carried"}
    assert set(aimed_measures.measures_of(gops)) == every | {"cards_lost", "points_carried"}
    assert set(aimed_measures.measures_of(waves)) == every | {"void_rounds", "dead_modifiers"}
    assert aimed_measures.aims_of(mana)["minutes"] == Aim(10, 15) and "minutes" not in aimed_measures.aims_of(waves)


def test_what_follows_from_the_rules_needs_no_games(store):
    found = gauges(store, rules_like("mana", tie="split"))
    assert {key: one.value for key, one in found.items() if one.certain} == {
        "cards_lost": 0, "power_gap": 0, "seat_gap": 0, "turns": 30, "points_carried": 0, "cards": 53,
    }  # fmt: skip
    assert found["cards_lost"].detail == "by the rules: tied pots are split" and found["ties"].value is None


def test_a_gap_is_the_best_rate_less_the_worst_and_luck_leaves_its_low_end_at_nothing():
    def won(wins, games):
        return Tally(games, wins, games, wins, wins, games)

    assert gap([won(4, 5), won(3, 6), won(1, 5)])[:2] == pytest.approx((0.6, 0))
    assert gap([won(700, 1000), won(300, 1000)]) == pytest.approx((0.4, 0.342, 0.455), abs=1e-3)
