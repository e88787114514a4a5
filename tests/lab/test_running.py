import multiprocessing
import os
import threading
from dataclasses import astuple

import pytest

from engine.core.errors import FacedownError
from engine.games.register import game_of
from engine.lab import running
from engine.lab.experiment import simulated_measures
from engine.lab.running import Bench
from engine.lab.sampling import sample_sources
from engine.rulesets.catalogue import built_in
from engine.stats.measures import tally_measures
from engine.stats.simulation import Match

RULES = built_in()


def test_the_matcher_beats_a_shuffled_hand_by_28_points_at_gops():
    match = Match(RULES["gops"].changed({"tie": "discard"}), ("matcher", "random"))
    lead = Bench(1_000_000).play([match])[0]["lead:0"]
    assert lead.value == pytest.approx(28, abs=4 * lead.variance**0.5)
    assert lead.variance**0.5 < 0.02


def test_two_random_mana_bidders_tie_on_a_tenth_of_turns_and_win_alike():
    totals = Bench(500_000).play([Match.among(RULES["mana"], "random")])[0]
    assert totals["ties"].value == pytest.approx(0.1, abs=0.0004)
    assert totals["share:0"].value == pytest.approx(0.5, abs=0.003)


@pytest.mark.parametrize(
    ("match", "games"),
    [
        (Match(RULES["mana-3p"].changed({"tie": "split"}), ("reader", "random", "bluffer")), 110_000),
        (Match(RULES["waves"], ("tactician", "greedy")), 450),
    ],
    ids=["kernel", "referee"],
)
def test_a_seed_gives_one_result_on_any_number_of_threads(match, games):
    alone, spread = (Bench(games, 7, threads=threads).play([match])[0] for threads in (1, 3))
    assert alone == spread
    assert alone.games == games
    assert Bench(games, 8, threads=1).play([match])[0] != alone


@pytest.mark.parametrize(
    ("name", "keys", "bots"),
    [
        ("mana", {}, ("bluffer", "matcher")),
        ("gops-3p", {"tie": "split"}, ("blocker", "random", "raiser")),
        ("waves", {}, ("tactician", "random")),
        ("waves", {"win": "most", "rounds": 2, "nobody": "replay"}, ("greedy", "staller")),
    ],
)
def test_measures_mean_the_same_for_simulated_and_stored_games(name, keys, bots):
    rules = RULES[name].changed({"name": "trial", **keys})
    match, game = Match(rules, bots), game_of(rules)
    measures = simulated_measures(game, rules)
    simulated = Bench(60, 3).play([match])[0]
    [stored] = [tally_measures(source, game.summary_table, measures) for source in sample_sources([match], 60, 3)]
    for measure in measures:
        assert stored[measure.key].games
        assert astuple(simulated[measure.key]) == pytest.approx(astuple(stored[measure.key])), measure.key


def test_a_bot_that_the_kernel_lacks_plays_on_the_referee():
    small = RULES["gops"].changed({"bids": [1, 2, 3], "values": [1, 2, 3]})
    totals = Bench(4, threads=1).play([Match(small, ("expert", "random"))])[0]
    assert (totals.games, totals["ties"].n) == (4, 12)


def test_against_the_clock_every_match_gets_the_same_number_of_games():
    matches = [Match.among(RULES["waves"], bot) for bot in ("greedy", "tactician")]
    first, second = Bench(10**9, seconds=0.01, threads=1).play(matches)
    assert 0 < first.games == second.games < 10**7
    assert Bench(first.games, threads=1).play(matches) == [first, second]


ON_THE_REFEREE = Match(RULES["gops"].changed({"values": [1, 2, 3], "bids": [1, 2, 3]}), ("expert", "random"))


def test_a_watcher_can_stop_a_run_and_its_processes_end():
    started = []

    def watch(share, doing):
        if share:
            assert share < 1 and doing.startswith("The bots have played")
            started.extend(multiprocessing.active_children())
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Bench(10**9, threads=2, watch=watch).play([ON_THE_REFEREE])
    assert started and not any(process.is_alive() for process in started)
    for thread in threading.enumerate():
        if thread.name.startswith("lab"):
            thread.join(30)
            assert not thread.is_alive()


def test_a_worker_that_dies_is_a_clear_error():
    with pytest.raises(FacedownError, match="ended early"):
        Bench(1000, threads=2).play([ON_THE_REFEREE.observed(lambda steps, state: os._exit(1))])


@pytest.mark.parametrize("games", [0, running.MOST_GAMES + 1])
def test_an_impossible_number_of_games_is_refused(games):
    with pytest.raises(FacedownError, match="Ask for 1 to"):
        Bench(games).play([Match.among(RULES["mana"], "random")])
