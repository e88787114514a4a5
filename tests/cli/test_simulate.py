import subprocess
import sys
from contextlib import nullcontext

import pytest

from engine.cli import advise
from engine.lab import running
from engine.lab.learning import players
from engine.rulesets.catalogue import built_in
from engine.store import listing, rule_sets
from engine.store.selection import Filter
from tests.browsing import ROOT


def test_the_json_has_each_seat_and_the_ties_as_in_stats(facedown, database):
    ran = facedown("simulate", "--rules", "mana-3p", "--bots", "reader, Random,matcher", "--games", 500, "--json")
    result = ran.json
    assert (ran.status, result["games"]) == (0, 500)
    assert [seat["bot"] for seat in result["seats"]] == ["reader", "random", "matcher"]
    assert sum(seat["wins"] for seat in result["seats"]) + result["drawn"] == 500
    assert list(result["ties"]) == ["turns", "tied", "longest_chain", "cards_discarded"]
    assert result["ties"]["turns"] == 15_000
    assert not database.exists()


def test_waves_has_its_own_ties_and_scores_in_markers(facedown):
    result = facedown("simulate", "--rules", "waves", "--bots", "tactician,random", "--games", 50, "--json").json
    assert list(result["ties"]) == ["waves", "tied"]
    markers = sum(seat["mean_score"] for seat in result["seats"]) * 50
    assert markers == pytest.approx(result["rounds"]["played"] - result["rounds"]["void"])


def test_a_file_and_a_stored_rule_set_are_played_and_no_game_is_stored(facedown, store, tmp_path):
    file = tmp_path / "lost.toml"
    file.write_text('extends = "gops"\ntie = "discard"\n', encoding="utf-8")
    with store.write() as con:
        rule_sets.keep(con, built_in()["gops"].changed({"name": "kept", "tie": "discard"}))
    for rules in (file, "kept"):
        result = facedown("simulate", "--rules", rules, "--bots", "matcher,matcher", "--games", 1, "--json").json
        assert (result["drawn"], result["ties"]["cards_discarded"], result["ties"]["longest_chain"]) == (1, 13, 13)
    with store.read() as con:
        assert listing.census(con, Filter()).games == 0


def test_the_table_names_the_bots_and_gives_intervals(facedown):
    out = facedown("simulate", "--games", 200).out
    assert "200 games of mana between bots, with seed 1." in out
    assert "of 6,000 turns; likely" in out


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        (("--bots", "matcher,randon"), 1, 'Did you mean "random"?'),
        (("--bots", "greedy,random"), 1, 'There is no bot called "greedy" for Mana and GOPS'),
        (("--rules", "mana-3p", "--bots", "matcher,random"), 1, "such as matcher,random,matcher"),
        (("--rules", "manna"), 1, 'Did you mean "mana"?'),
        (("--games", 0), 2, "--games"),
        (("--what-if", "tie"), 2, "a key and its values"),
        (("--what-if", "tie=lose"), 1, "Write carry, discard or split"),
        (("--tournament", "--study", "air"), 2, "one question at a time"),
        (("--study", "stalling"), 1, "Choose public, reading"),
    ],
)
def test_a_wrong_request_says_how_to_mend_it(facedown, words, status, said):
    ran = facedown("simulate", *words)
    assert (ran.status, ran.out) == (status, "")
    assert said in ran.err


def test_ctrl_c_prints_the_games_played_so_far(facedown, monkeypatch):
    def interrupt(share):
        if share:
            raise KeyboardInterrupt

    monkeypatch.setattr(advise, "progress", lambda task: nullcontext(interrupt))
    ran = facedown("simulate", "--games", 10**9, "--json")
    assert ran.status == 130
    assert "Stopped early." in ran.err and 0 < ran.json["games"] < 10**9


def test_on_the_plain_referee_it_runs_against_the_clock_and_says_so(facedown, monkeypatch, tmp_path):
    file = tmp_path / "large.toml"
    file.write_text(f'extends = "mana"\nmultiplier = 100\nvalues = [1000]\nrounds = 1\nbids = {[*range(995, 1001)]}\n')
    monkeypatch.setattr(running, "SECONDS", 0.001)
    ran = facedown("simulate", "--rules", file, "--bots", "random,random", "--threads", 1, "--json")
    assert "plain referee" in ran.err and "ten seconds" in ran.err and 0 < ran.json["games"] < 10_000


def test_only_the_kernel_loads_numba():
    code = (
        "import sys; from engine.stats.simulation import Match; from engine.lab.running import Bench;"
        "from engine.rulesets.catalogue import built_in; import engine.games.auction.lab.simulation;"
        "import engine.games.waves.lab.simulation; Match.among(built_in()['waves'], 'greedy');"
        "sys.exit(bool({'numba', 'polars'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0


def test_what_if_prints_its_verdict_first_and_each_bots_figures_when_asked(facedown):
    words = "simulate", "--rules", "gops", "--what-if", "tie=discard", "--bots", "random", "--games", 2000
    out = facedown(*words).out
    assert out.startswith("What if a tied pot is discarded?\nCompared with") and "4,000 games in 2 line-ups" in out
    assert "Before" not in out and "Before" in facedown(*words, "--tables").out
    [answer] = facedown(*words, "--json").json["answers"]
    lost = next(row for row in answer["tables"][-1]["rows"] if row["Measure"] == "Cards lost to ties")
    assert float(lost["After"].rstrip("%")) == pytest.approx(100 / 13, abs=0.5) and lost["Verdict"] == "up"


def test_each_of_several_what_ifs_is_answered(facedown):
    ran = facedown(
        "simulate", "--what-if", "tie=split", "--what-if", "multiplier=3", "--bots", "random", "--games", 100, "--json"
    )
    assert [answer["question"][:18] for answer in ran.json["answers"]] == ["What if a tied pot", "What if your own s"]


def test_the_tournament_and_the_studies_can_be_asked_for(facedown, monkeypatch):
    monkeypatch.setattr(players, "EFFORT", 0.02)
    assert (
        "The raiser bot dominates"
        in facedown("simulate", "--tournament", "--bots", "raiser,random", "--games", 500).out
    )
    assert [one["study"] for one in facedown("simulate", "--rules", "gops", "--study", "list", "--json").json] == [
        "reading",
        "shuffled",
        "third",
        "hunting",
        "mastery",
    ]
    assert facedown("simulate", "--study", "shuffled", "--games", 2000).out.startswith(
        "Does a shuffled hand work?\nNo."
    )


def test_the_expert_says_when_another_bot_stands_in_for_it(facedown):
    ran = facedown("simulate", "--rules", "gops-3p", "--bots", "expert,random,random", "--games", 1, "--json")
    assert ran.json["games"] == 1 and "it plays as the" in ran.err
