"""A study's verdict goes by the size of the effect, and follows the rules that it is asked about."""

from functools import reduce

import pytest

from engine.core.errors import FacedownError
from engine.games.experiments.study import Compared
from engine.games.register import game_of, studies_of
from engine.lab import studies as lab
from engine.lab.experiment import Answer
from engine.lab.learning import players
from engine.lab.learning.depth import Worth
from engine.lab.running import Bench
from engine.rulesets.catalogue import built_in
from engine.stats.intervals import Estimate, Tally
from engine.stats.simulation import Match, Totals

RULES = built_in()
MANA, WAVES = RULES["mana"], RULES["waves"]
BARE = WAVES.changed({"name": "bare", "modifier_cards": dict.fromkeys(WAVES.modifier_cards, 0), "hand_size": 1})


@pytest.fixture(autouse=True)
def weak_learner(monkeypatch):
    monkeypatch.setattr(players, "EFFORT", 0.02)


def studies(rules):
    return {study.key: study for study in studies_of(rules).studies(rules)}


def answered(rules, key, games=2000, plain=(), seen=None):
    asked = lab.Asker(rules, plain, seen or {}).study(studies(rules)[key], Bench(games, threads=1, parent=rules))
    return reduce(Answer.then, asked).sections


def test_a_rule_set_is_offered_the_studies_that_fit_it():
    assert list(studies(MANA)) == ["public", "reading", "shuffled", "third", "air", "blocking", "hunting", "mastery"]
    assert list(studies(RULES["gops"])) == ["reading", "shuffled", "third", "hunting", "mastery"]
    assert list(studies(WAVES)) == ["first", "deal", "stalling", "cards", "rulings", "mastery"]
    assert "cards" not in studies(BARE)
    assert [type(part) for part in studies(MANA.changed({"tie_bidders": "all"}))["third"].parts] == [Compared]


@pytest.mark.parametrize(("key", "name"), [("public", "mana-open"), ("third", "mana-3p"), ("air", "mana-air")])
def test_a_study_tries_the_variant_that_the_post_describes(key, name):
    tried = studies(MANA)[key].parts[-1].variants.values()
    assert [rules.signature for rules in tried] == [MANA.signature, RULES[name].signature]


def test_every_gap_in_the_rules_that_has_a_key_is_filled_each_other_way():
    tried = studies(WAVES)["rulings"].parts[0].variants.values()
    changed = [key for rules in tried for key, value in rules.whole().items() if value != WAVES.whole()[key]]
    assert sorted(changed) == sorted(["counts", "after_stop", "modifiers", "clash", "clash", "nobody", "nobody", "win"])


@pytest.mark.parametrize(("share", "opening"), [(0.494, "No."), (0.52, "Hardly."), (0.55, "Yes."), (0.44, "Yes.")])
def test_however_sure_a_small_edge_is_it_is_no_yes(monkeypatch, share, opening):
    won = Totals(10**7, {"first_seat": Tally.counted(share * 10**7, 10**7)})
    odd = Totals(10**7, {"first_seat": Tally.counted(0.9 * 10**7, 10**7)})
    monkeypatch.setattr(Bench, "playing", lambda bench, matches: iter([[won, odd]]))
    [section] = answered(WAVES, "first", plain=["greedy"])
    assert section.answer.startswith(opening) and "90% with greedy" in section.answer


def test_the_mechanic_that_is_worth_least_decides(monkeypatch):
    def answer(**worths):
        def worth(rules, name, *_):
            return Worth(name, name, "", Estimate(*(worths[name] + step for step in (0, -0.004, 0.004))), f"{name}.")

        monkeypatch.setattr(lab, "worth", worth)
        return answered(MANA, "blocking")[0].answer

    assert answer(blocking=0.2, saving=0.05) == "Yes. saving. blocking."
    assert answer(blocking=0.002, saving=0.05) == "No. blocking. saving."


def test_a_shuffled_hand_loses_to_a_master_and_with_one_card_no_decision_counts():
    assert answered(RULES["gops"], "shuffled")[0].answer.startswith("No. Bidding the top card")
    assert answered(WAVES, "deal")[0].answer.startswith("Yes.")
    assert answered(BARE, "deal")[0].answer.startswith("No.")


def test_where_people_and_mastery_differ_that_is_the_finding():
    draws = next(measure for measure in game_of(WAVES).measures(WAVES) if measure.key == "draws")
    [section] = answered(WAVES, "mastery", seen={draws: Tally.counted(38, 40)})
    assert section.answer.startswith("Yes. Games drawn: 95% at your table now. Expect ")
    with pytest.raises(FacedownError, match="between people"):
        answered(WAVES, "mastery")


@pytest.mark.slow
@pytest.mark.parametrize("rules", [RULES["mana-3p"], WAVES], ids=lambda rules: rules.name)
def test_every_study_can_be_read_from_a_few_games(rules):
    for key in studies(rules).keys() - {"mastery"}:
        sections = answered(rules, key, 4, ["random"])
        keys = [chart.key for section in sections for chart in section.charts]
        assert len(keys) == len(set(keys))
        assert all(section.answer.endswith(".") and "nan" not in section.answer.split() for section in sections)


def test_a_match_plays_no_more_games_than_are_plenty_for_it():
    match = Match.among(MANA, "random")
    assert [totals.games for totals in Bench(900).play([match._replace(most=7), match, match])] == [7, 900, 900]
