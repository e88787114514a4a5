"""What a comparison says, from made-up totals and from real ones."""

from collections import defaultdict

import pytest

from engine.core.errors import FacedownError
from engine.games.auction import AUCTION
from engine.lab import what_if
from engine.lab.running import Bench
from engine.lab.variant_comparison import Trial, Variant
from engine.rulesets.catalogue import built_in
from engine.stats.intervals import Tally
from engine.stats.simulation import Match, Totals

RULES = built_in()
MANA, WAVES = RULES["mana"], RULES["waves"]
BOTS = ("random", "matcher")


def drawn(share, games):
    x = round(share * games)
    return Totals(games, {"draws": Tally(games, x, games, x, x, games)})


def said(after, games=100_000):
    """With 20% of games drawn before the change, and `after` for each bot."""
    other = MANA.changed({"tie": "split"})
    trial = Trial(AUCTION, [Variant("old", MANA), Variant("new", other)], BOTS)
    played = {Match.among(MANA, bot): drawn(0.2, games) for bot in BOTS}
    played |= {Match.among(other, bot): drawn(share, games) for bot, share in zip(BOTS, after, strict=True)}
    played = defaultdict(Totals, played)
    [effect], [section] = trial.effects(played), trial.experiment("key", "What if?").conclude(played)
    return effect.verdict, section.answer


@pytest.mark.parametrize(
    ("after", "verdict", "answer"),
    [
        ((0.3, 0.25), "up with every bot", "Up: “games drawn”."),
        ((0.1, 0.15), "down with every bot", "Down: “games drawn”."),
        ((0.3, 0.1), "up with random; down with matcher", "The bots disagree on “games drawn”."),
        ((0.3, 0.2), "up with random; no change with matcher", "Up: “games drawn”."),
        ((0.2, 0.3), "up with matcher; no change with random", "Up: “games drawn”."),
        ((0.2, 0.2), "no change that counts", "no measure moves"),
    ],
)
def test_a_comparison_says_which_way_each_bot_moves_and_whether_they_disagree(after, verdict, answer):
    told = said(after)
    assert told[0] == verdict and answer in told[1]


def test_a_sure_but_small_change_counts_only_where_all_bots_move_alike():
    assert said((0.205, 0.2), games=10**8)[0] == "no change that counts"
    assert said((0.205, 0.205), games=10**8)[0] == "up with every bot"


def test_a_sweep_that_rises_and_falls_back_is_not_said_to_rise():
    variants = [Variant(f"times {n}", MANA.changed({"multiplier": n}), n, "Factor") for n in (3, 4, 5)]
    shares = zip(variants, (0.1, 0.4, 0.2), strict=True)
    played = {Match.among(one.rules, bot): drawn(share, 10**5) for one, share in shares for bot in BOTS}
    [section] = Trial(AUCTION, variants, BOTS).experiment("key", "What if?").conclude(defaultdict(Totals, played))
    assert "Up or down with the setting: “games drawn”." in section.answer


def test_noise_in_few_games_is_neither_a_change_nor_a_disagreement():
    verdict, answer = said((0.26, 0.14), games=100)
    assert verdict == "no change that counts" and "could be missed" in answer
    verdict, answer = said((0.45, 0.3), games=100)
    assert verdict == "up with random; too close to tell with matcher" and "disagree" not in answer


def answer_of(experiment, games=2000):
    [section] = next(experiment(Bench(games))).sections
    return section


def test_a_key_that_changes_nothing_moves_nothing():
    section = answer_of(what_if.what_if(MANA, "tie_bidders", "all", ("random", "reader")))
    assert set(section.charts[-1].table["Change"]) == {"0"}


def test_a_sweep_tells_the_way_that_a_measure_follows_the_number():
    section = answer_of(what_if.what_if(MANA, "multiplier", "1, 5", ("random",)))
    assert section.question.startswith("What if your own symbol multiplies a card by 1, or")
    assert "“winning margin”" in section.answer.partition("Up as the number rises:")[2].partition(".")[0]
    margins = next(chart.table for chart in section.charts if chart.key == "what-if-margin")
    assert margins[margins.columns[0]].to_list() == [1, 2, 5] and margins["Winning margin"].is_sorted()
    assert any("Only one kind of bot" in note for note in section.notes)


def test_a_seats_share_of_wins_is_not_compared_across_table_sizes():
    section = answer_of(what_if.what_if(MANA, "players", "3", ("random", "reader")))
    assert not {"Won by the first player", "Wins against random play"} & set(section.charts[-1].table["Measure"])


@pytest.mark.parametrize(
    ("rules", "key", "text", "labels"),
    [
        (MANA, "tie", ' "Split", carry;discard ', ["a tied pot is split", "a tied pot is discarded"]),
        (MANA, "multiplier", "1 to 3", [f"your own symbol multiplies a card by {n}" for n in (1, 3)]),
        (MANA, "powers_public", "true", ["each player's power is public"]),
        (MANA, "bids", "1-12; 2-11", ["each player's bids are 1 to 12", "each player's bids are 2 to 11"]),
        (
            MANA,
            "powers",
            "earth, water, fire, air",
            ["the powers are earth, water, fire and air, and the game has 5 rounds"],
        ),
        (
            WAVES,
            "modifier_cards.prevent",
            "0, 8",
            [
                "the deck has 0 prevent cards, and before each deal, the cards are shuffled back",
                "the deck has 8 prevent cards",
            ],
        ),
    ],
)
def test_values_are_read_as_typed_and_a_second_change_is_named(rules, key, text, labels):
    base, *others = what_if.variants(rules, key, text)
    assert base.rules == rules
    assert [variant.label for variant in others] == labels
    assert len({variant.rules.name for variant in (base, *others)}) == len(labels) + 1


@pytest.mark.parametrize(
    ("key", "text", "message"),
    [
        ("ties", "split", 'Did you mean "tie"'),
        ("tie", "share", "Write carry, discard or split"),
        ("tie", "carry", "how “A tied pot” stands already"),
        ("tie", "", "at least one other value"),
        ("multiplier", "two", "whole numbers"),
        ("multiplier", "5-1", "whole numbers"),
        ("multiplier", "1-9999", "10 at most"),
        ("rounds", "4", "With “Rounds” at 4 the game cannot be played.*equal piles"),
        ("bids", "1, x", '"x" does not fit'),
    ],
)
def test_a_wrong_change_says_how_to_mend_it(key, text, message):
    with pytest.raises(FacedownError, match=message):
        what_if.variants(MANA, key, text)


@pytest.mark.parametrize(
    ("rules", "key", "text"), [(MANA, "rounds", "4"), (MANA, "players", "9"), (WAVES, "hand_size", "40")]
)
def test_a_refusal_names_rules_as_the_page_does(rules, key, text):
    with pytest.raises(FacedownError) as refusal:
        what_if.variants(rules, key, text)
    assert not any(f'"{name}"' in str(refusal.value) for name in rules.whole())


def test_whole_rule_sets_must_be_of_one_game():
    with pytest.raises(FacedownError, match="same game"):
        what_if.against(MANA, WAVES, BOTS)
