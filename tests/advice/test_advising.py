"""The search is real, so these hold what it must find and must not, on a shallow search."""

import tomllib

import pytest

from engine.advice import advising, scoring, search
from engine.advice.advising import advise
from engine.advice.brief import adjustments_of, brief_for
from engine.advice.problems import misses
from engine.advice.readings import worths
from engine.games.adjusting import Adjustment
from engine.games.waves.lab import adjustments
from engine.lab.forecasting import Crowd
from engine.lab.learning import players
from engine.lab.running import Bench
from engine.rulesets.catalogue import Catalogue, built_in
from engine.stats.aims import Aim, Gauge
from engine.stats.intervals import Estimate, Tally
from engine.stats.measures import DRAWS, SKILL
from engine.store import rule_sets
from tests.evening import played
from tests.playing import rules_like, stored

MANA, WAVES = built_in()["mana"], built_in()["waves"]
WHOLE_SEARCH = search.COMPILED


@pytest.fixture(autouse=True)
def shallow(monkeypatch):
    monkeypatch.setattr(search, "COMPILED", search.Effort(2, 2, 128, 10, 1000, 3000))
    monkeypatch.setattr(players, "EFFORT", 0.03)


def advised(store, rules, locked=(), **most):
    with store.read() as con:
        brief = brief_for(con, rules, {key: Aim(0, high, True) for key, high in most.items()} or None, locked)
    return advise(brief)


def measured(rules, bot, key):
    return Crowd(bot).glance([rules], Bench(20_000, 99))[0][key].value


@pytest.mark.slow
def test_a_locked_key_is_kept_and_the_change_holds_for_a_bot_that_took_no_part(store, monkeypatch):
    # The only change that meets this aim is a last resort, which takes the whole search and the whole lesson.
    monkeypatch.setattr(search, "COMPILED", WHOLE_SEARCH)
    monkeypatch.setattr(players, "EFFORT", 1.0)
    advice = advised(store, MANA, ["tie"], cards_lost=0.04)
    assert advice.changes and all(1 <= len(one.keys) <= 3 and "tie" not in one.keys for one in advice.changes)
    assert measured(advice.changes[0].rules, "raiser", "cards_lost") < 0.04 < measured(MANA, "raiser", "cards_lost")
    assert "none of mana are stored" in advice.basis
    for change in advice.changes:
        assert change.text.startswith(("One change", "Two changes", "Three changes")[len(change.keys) - 1])
        awkward = "power:" in str(change.keys) or "bids" in change.keys or change.shallow
        assert ("nothing else meets your aim" in change.text) == awkward
        carried = [measured(one, change.trial.crowd.bot, "points_carried") for one in (MANA, change.rules)]
        assert abs(carried[0] - carried[1]) < 0.02 or "carried pots" in change.cost
        assert change.worst in change.rules.notes.why


@pytest.mark.slow
def test_carrying_the_last_pot_is_not_offered_for_ties_and_no_change_is_a_part_of_another(store):
    advice = advised(store, built_in()["mana-3p"], ties=0.15)
    assert all("last_pot" not in change.keys for change in advice.changes)
    assert measured(advice.changes[0].rules, "blocker", "ties") < 0.15
    changed = [set(map(str, change.keys.items())) for change in advice.changes]
    assert not any(one < other for one in changed for other in changed)


@pytest.mark.slow
def test_a_stacked_deck_is_evened_out_with_its_powers_kept_and_a_fair_one_is_left_alone(store):
    cards = [f"{one.value} fire" if len(one.symbols) == 1 and one.value in (3, 5) else str(one) for one in MANA.deck]
    stacked = rules_like("mana", cards=cards)
    best = advised(store, stacked, power_gap=0.1).changes[0].rules
    assert measured(best, "matcher", "power_gap") < 0.1 < measured(stacked, "matcher", "power_gap")
    assert best.powers == MANA.powers and min(map(best.factor, best.powers)) >= 2
    fair = advised(store, MANA, power_gap=0.1)
    assert not (fair.problems or fair.changes) and fair.answer.startswith("Nothing needs changing")


@pytest.mark.parametrize(
    ("rules", "locked", "also"),
    [
        (MANA, "cards", {"values", "symbols", "symbols_per_card"}),
        (MANA, "values", {"cards", "symbols", "symbols_per_card"}),
        (MANA, "multiplier", {"multipliers"}),
        (WAVES, "waves", {"markers"}),
        (WAVES, "modifier_cards", {"modifier"}),
    ],
)
def test_a_stored_lock_holds_the_thing_however_it_is_spelled(store, rules, locked, also):
    with store.write() as con:
        assert brief_for(con, rule_sets.tell(con, rules, {"keep": [locked]})).locked == {locked, *also}


def test_a_near_miss_is_a_problem_only_if_the_aim_is_the_designers():
    def missed(measure, aim, percent):
        return misses(aim, Gauge.of(measure, Tally.counted(100 * percent, 10_000)), seats=2)

    assert missed(DRAWS, Aim(0, 0.1, own=True), 12) and missed(DRAWS, Aim(0, 0.1), 13)
    assert not missed(DRAWS, Aim(0, 0.1), 12)
    assert missed(SKILL, Aim(0.6, 1), 52) and not missed(SKILL, Aim(0.6, 1), 59)


def test_a_mechanic_is_idle_only_if_its_whole_range_says_so():
    [measure, *_] = worths(MANA, adjustments_of(MANA)).values()

    def idle(*estimate):
        return misses(Aim(*measure.line), Gauge(measure, Estimate(*estimate), [Tally.counted(estimate[0], 1)]), seats=2)

    assert idle(0.004, 0, 0.008) and not idle(0.007, 0.003, 0.011)


def test_a_change_that_feeds_a_habit_is_not_offered_though_it_meets_the_aim(store):
    nearest = WAVES.changed({"nobody": "nearest"})
    assert measured(nearest, "staller", "void_rounds") < 0.03
    advice = advised(store, WAVES, set(WAVES.whole()) - {"nobody"}, void_rounds=0.03)
    assert [change.keys for change in advice.changes] == [{"nobody": "replay"}]


def test_a_change_that_takes_the_decisions_out_is_turned_down_by_the_learner(store, monkeypatch):
    monkeypatch.setattr(adjustments, "adjustments", lambda rules: [Adjustment("hand_size", 1)])
    monkeypatch.setattr(adjustments, "still_the_game", lambda *_: True)
    assert measured(WAVES.changed({"hand_size": 1}), "staller", "turns") < 4
    advice = advised(store, WAVES, turns=4)
    assert not advice.changes and advice.tried == 1
    monkeypatch.setattr(scoring, "MOST_DEPTH_GIVEN", 1)
    monkeypatch.setattr(scoring, "MOST_HABIT_GAINED", 1)
    assert "That takes “choices matter” down" in advised(store, WAVES, turns=4).answer


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "problem"),
    [
        (WAVES, "duds"),
        (rules_like("waves", nobody="nearest"), "habit:staller"),
        (rules_like("mana", multiplier=1), "worth:own-power"),
    ],
)
def test_duds_a_ruling_habit_and_an_idle_mechanic_are_problems(store, monkeypatch, rules, problem):
    monkeypatch.setattr(advising, "MOST_LEARNT", 0)
    assert problem in [one.measure.key for one in advised(store, rules).problems]


def test_with_every_key_locked_it_says_that_nothing_helps(store):
    advice = advised(store, WAVES, list(WAVES.whole()), void_rounds=0.001)
    assert advice.problems and not advice.changes and "Unlock a rule" in advice.answer


@pytest.mark.slow
def test_the_command_tells_peoples_games_from_the_forecast_and_gives_a_file_that_reads_back(store, facedown):
    stored(store, played(8, "waves"))
    words = "advise", "--rules", "waves", "--aim", "ties=0..0.03", "--keep", "waves", "--json"
    told = facedown(*words).json
    [problem] = told["problems"]
    assert "Your 8 games" in problem["text"] and "as the people in your 8 games did" in problem["text"]
    for change in told["changes"]:
        ties = change["measures"]["ties"]
        assert ties["low"] <= ties["after"] <= min(ties["high"], 0.03) < ties["before"]
        assert change["keys"].items() <= tomllib.loads(change["toml"]).items()
        assert Catalogue().parse(change["toml"]).notes.watch == "ties"
    assert told["changes"] and facedown(*words).json == told


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (("--aim", "tie=0..0.1"), 'Did you mean "ties"'),
        (("--aim", "ties"), "--aim"),
        (("--keep", "multiplyer"), 'Did you mean "multiplier"'),
        (("--rules", "freeform"), "no referee"),
    ],
)
def test_a_wrong_request_says_how_to_mend_it(facedown, words, said):
    ran = facedown("advise", "--rules", "mana", *words)
    assert ran.status and said in ran.err
