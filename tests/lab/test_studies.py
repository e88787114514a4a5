"""The studies are computed, so each must follow the rules that it is asked about."""

from functools import cache

import pytest

from engine.games.register import studies_of
from engine.lab.running import Bench
from engine.rulesets.catalogue import built_in
from engine.stats.simulation import Match

RULES = built_in()
MANA, WAVES = RULES["mana"], RULES["waves"]
ODD = [
    MANA.changed({"name": "nothing", "values": [0], "powers": ["a", "b", "c"], "rounds": 1, "bids": [1] * 6}),
    MANA.changed({"name": "four", "players": 4, "powers": list("abcd"), "cards": ["2 a", "3 b/c"], "rounds": 1}),
    MANA.changed({"name": "pair", "powers": ["a", "b"], "values": [1, 2], "rounds": 1, "tie": "split"}),
    WAVES.changed(
        {"name": "bare", "modifier_cards": dict.fromkeys(WAVES.modifier_cards, 0), "hand_size": 1, "rounds": 1}
    ),
]


def studies(rules):
    return {study.key: study for study in studies_of(rules).studies(rules)}


@cache
def answers(rules, key, games):
    experiment = studies(rules)[key].design(rules, ())
    matches = [match._replace(most=min(games, 60)) if match.observe else match for match in experiment.matches]
    return {section.key: section for section in experiment.read(Bench(games, threads=1).play(matches))}


def table(section, key):
    return next(chart.table for chart in section.charts if chart.key == key)


def test_a_rule_set_is_offered_the_studies_that_fit_it():
    assert list(studies(MANA)) == ["public", "reading", "shuffled", "third", "air", "blocking", "hunting"]
    assert list(studies(RULES["mana-open"])) == ["public", "shuffled", "third", "air", "blocking", "hunting"]
    assert list(studies(RULES["gops"])) == ["shuffled", "third", "hunting"]
    assert list(studies(WAVES)) == ["first", "deal", "stalling", "cards", "rulings", "options"]


@pytest.mark.parametrize("rules", [RULES["mana-air-3p"], RULES["gops"], WAVES, *ODD], ids=lambda rules: rules.name)
def test_every_study_can_be_read_from_a_single_game_and_from_a_few(rules):
    for key in studies(rules):
        for games in (1, 4):
            sections = answers(rules, key, games).values()
            keys = [chart.key for section in sections for chart in section.charts]
            assert len(keys) == len(set(keys))
            assert all(section.answer.endswith(".") and "nan" not in section.answer for section in sections)


def test_the_expert_joins_only_when_invited():
    for study in studies(MANA).values():
        plain, invited = (
            {bot for m in study.design(MANA, guests).matches for bot in m.bots} for guests in ((), ["expert"])
        )
        assert invited - plain == {"expert"}


@pytest.mark.parametrize(("key", "name"), [("public", "mana-open"), ("third", "mana-3p"), ("air", "mana-air")])
def test_a_study_tries_the_variant_that_the_post_describes(key, name):
    tried = studies(MANA)[key].design(MANA, ()).tried
    assert [rules.signature for rules in tried] == [MANA.signature, RULES[name].signature]


def test_reading_pays_against_the_matcher_only_while_powers_are_worth_something():
    assert "it pays against matcher" in answers(MANA, "reading", 3000)["reading"].answer
    worthless = MANA.changed({"multiplier": 1})
    assert answers(worthless, "reading", 3000)["reading"].answer.startswith("Not in these games.")
    assert answers(MANA, "public", 3000)["secret"].answer.startswith("Only if")
    assert answers(worthless, "public", 3000)["secret"].answer.startswith("These bots show no skill")


def test_the_matchers_power_shows_and_a_shuffled_hands_does_not():
    named = table(answers(MANA, "reading", 3000)["legible"], "read")
    ends = {bot: (low, high) for turn, bot, _, low, high, *_ in named.rows() if turn == 30}
    assert ends["matcher"][0] > 0.85 and ends["random"][0] < 0.5 < ends["random"][1]


def test_a_shuffled_hand_loses_unless_all_bids_are_alike():
    assert answers(RULES["gops"], "shuffled", 1000)["shuffled"].answer.startswith("Not in the long run.")
    assert answers(ODD[0], "shuffled", 1000)["shuffled"].answer.startswith("Not clearly.")


def test_sitting_out_is_asked_about_only_where_somebody_can():
    assert table(answers(MANA, "third", 60)["sitting-out"], "sitting-out-gained").height == 4
    assert "sitting-out" not in answers(MANA.changed({"tie_bidders": "all"}), "third", 10)


def test_waiting_for_the_last_word_stops_paying_when_a_stop_ends_the_wave():
    wins = table(answers(WAVES, "stalling", 60)["stalling"], "staller")
    against_greedy = {rules: share for other, rules, share, *_ in wins.rows() if other == "greedy"}
    assert against_greedy["the other may go on"] > 0.8 > 0.2 > against_greedy["the wave is scored after that turn"]


def test_with_one_card_and_no_modifiers_there_is_nothing_to_decide():
    assert answers(WAVES, "deal", 60)["deal"].answer.startswith("Decisions count.")
    assert answers(ODD[-1], "deal", 300)["deal"].answer.startswith("These games do not show")
    assert "modifiers" not in answers(ODD[-1], "cards", 4)


def test_every_ruling_with_a_key_is_turned_each_other_way():
    tried = studies(WAVES)["rulings"].design(WAVES, ()).tried
    changed = [key for rules in tried for key, value in rules.whole().items() if value != WAVES.whole()[key]]
    rulings = ["counts", "after_stop", "modifiers", "clash", "clash", "nobody", "nobody", "win"]
    assert sorted(changed) == sorted([*rulings, "reshuffle", "keep_hand"])


def test_one_verdict_on_all_rulings_together_picks_a_mix_that_wastes_less_play():
    section = answers(WAVES, "options", 300)["options"]
    best, *_, now = table(section, "mixes").rows()
    assert "if nobody qualifies" in best[0] and best[0] in section.answer and now[0] == "as they are"
    assert float(best[2].rstrip("%")) < float(now[2].rstrip("%"))


def test_a_choice_that_can_change_nothing_gains_nothing_and_a_wasted_high_bid_shows():
    alike = MANA.changed({"bids": [1] * 10})
    assert set(table(answers(alike, "hunting", 8)["hunting"], "hunting-gained")["Final lead gained"]) == {0}
    ten_pots = RULES["gops"].changed({"values": [1] * 12 + [100]})
    gains = table(answers(ten_pots, "hunting", 60)["hunting"], "hunting-gained")
    assert gains.row(0, named=True)["Low"] > 50


def test_a_match_plays_no_more_games_than_are_plenty_for_it():
    match = Match.among(MANA, "random")
    assert [totals.games for totals in Bench(900).play([match._replace(most=7), match, match])] == [7, 900, 900]
