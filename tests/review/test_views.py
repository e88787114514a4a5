"""The four views' figures, on games small enough to count by hand, and their shape on any games."""

import json
from dataclasses import replace

import polars as pl
import pytest

from engine.answers.sections import VIEWS
from engine.core.referee import Outcome
from engine.games.auction.analysis.views.ties import random_tie_rate
from engine.games.register import game_of
from engine.review.overview import overview_sections
from engine.review.sample_games import bot_games
from engine.stats import rates
from engine.store.selection import Filter, Selection
from tests.games.test_playthroughs import RULE_SETS, positions, random_games
from tests.playing import Auction, Waves, rules_like, stored

TINY = rules_like("mana", cards=["1 earth", "2 water", "3 fire"], rounds=1, bids=[1, 2, 3])


def answers(store, rules, *keys, **filters):
    """Those that are named, or else all."""
    tabs = [tab for page in VIEWS for tab in game_of(rules).pages.tabs(page, rules)]
    tabs += [overview_sections.ENDINGS, overview_sections.RULINGS]
    with store.read() as con:
        source = Selection(con, Filter(rules, **filters))
        return {tab.key: tab.question(source) for tab in tabs if tab.key in keys or not keys}


def chart(section, key):
    return next(one for one in section.charts if one.key == key)


def figure(section, label):
    return next(one for one in section.figures if one.label == label)


def tiny_game(label):
    """Red ties at 1, loses the carried pot, and wins the last card: 3 points against 1 + 2 doubled."""
    return (
        Auction(TINY, "earth", "water").turn("1 earth", 1, 1).turn("2 water", 2, 3).turn("3 fire", 3, 2).record(label)
    )


def test_bids_are_shown_by_pot_without_the_forced_last_one(store):
    stored(store, [tiny_game("1")])
    section = answers(store, TINY, "obvious-bid")["obvious-bid"]
    cells = chart(section, "bid-by-pot").table.filter(pl.col("Bids") > 0).select("Pot", "Bid", "Bids")
    assert cells.rows() == [("1", 1, 2), ("3", 2, 1), ("3", 3, 1)]
    assert "last bid is forced" in section.notes[0]


def test_a_player_filter_counts_only_that_players_bids(store):
    stored(store, [tiny_game("1")])
    table = chart(answers(store, TINY, "wasted", players=("Blue",))["wasted"], "bids-wasted").table
    assert table.select("Bid", "Result", "Bids").rows() == [(1, "Tied", 1), (3, "Won", 1)]


def test_a_high_bid_that_ties_has_won_nothing_just_as_one_that_is_outbid(store):
    stored(
        store, [Auction(TINY).turn("1 earth", 3, 3).turn("2 water", 1, 2).turn("3 fire", 2, 1).record(), tiny_game("2")]
    )
    assert answers(store, TINY, "wasted")["wasted"].answer.startswith("2 of the 3 high bids, 3 or more, won nothing.")


def test_one_game_gives_counts_and_no_verdict_but_many_alike_do(store):
    stored(store, [tiny_game("1")])
    one = answers(store, TINY, "ties", "obvious-bid")
    assert "1 of 3 turns ended in a tie" in one["ties"].answer
    assert chart(one["ties"], "ties-by-turn").table["Count"].to_list() == [1, 0, 0]
    assert all("too early to tell" in one[key].answer for key in ("ties", "obvious-bid"))
    stored(store, [tiny_game(str(label)) for label in range(2, 21)])
    assert answers(store, TINY, "obvious-bid")["obvious-bid"].answer.startswith(
        "Most pots have one obvious bid. 60 of 80"
    )


def test_ties_say_what_was_carried_and_what_was_lost(store):
    all_tied = Auction(TINY).turn("1 earth", 1, 1).turn("2 water", 2, 2).turn("3 fire", 3, 3).record("2")
    stored(store, [tiny_game("1"), all_tied])
    found = answers(store, TINY, "tie-cost", "chains")
    assert "3 of 6 cards went to nobody" in found["tie-cost"].answer
    assert figure(found["tie-cost"], "Points won in carried pots").value == "1 of 12"
    assert figure(found["tie-cost"], "Points lost to ties").value == "6 of 12"
    assert chart(found["chains"], "tie-chains").shown_table.rows() == [(1, 1), (3, 1)]


def test_scoring_without_powers_can_change_the_result(store):
    stored(store, [tiny_game("1")])
    section = answers(store, TINY, "powers-decided")["powers-decided"]
    assert "Without them 1 of 1 game would have ended otherwise" in section.answer
    assert figure(section, "Points that came from the power").value == "2 of 8"


def test_the_page_says_whether_the_deck_treats_powers_alike(store):
    mana = rules_like("mana")
    stored(store, [tiny_game("1"), *bot_games(mana, 1)])
    assert "do not treat all powers alike" in answers(store, TINY, "powers")["powers"].answer
    even = answers(store, mana, "powers", "seats")
    assert "The deck treats all powers alike" in even["powers"].answer and even["powers"].folded
    assert "seats" not in even and not game_of(mana).pages.tabs("powers", rules_like("gops"))


@pytest.mark.slow
def test_random_bidders_tie_as_often_as_is_known():
    assert random_tie_rate(rules_like("mana")) == 0.1
    assert random_tie_rate(rules_like("mana", tie_break=["power:fire", "power:water"])) == 0
    assert random_tie_rate(rules_like("mana-3p")) == pytest.approx(0.14, abs=0.007)


def test_a_modifier_is_credited_with_what_it_changed_and_unknown_hands_are_owned_up_to(store):
    rules = rules_like("waves", rounds=1)
    game = Waves(rules, "highest clubs").play("4C", "2D").play("change-value", "change-suit").name("diamonds").stop()
    stored(store, [game.record()])
    found = answers(store, rules, "modifiers", "modifier-effect", "dealt")
    assert ("change-value", 1, 0, 0, 1) in chart(found["modifiers"], "modifier-ledger").shown_table.rows()
    assert found["modifier-effect"].answer.startswith(
        "1 of 2 attempts to change the wave changed who led at once, and 1"
    )
    assert "what was dealt is unknown" in found["dealt"].notes[0]
    assert "change-suit does nothing on 12 of the 20" in " ".join(found["modifiers"].notes)


def test_a_modifier_that_nobody_played_is_named_and_keeps_its_row(store):
    rules = rules_like("waves", rounds=1, modifier_cards={"prevent": 0})
    game = Waves(rules, "highest clubs").play("4C", "2D").play("change-value", "change-suit").name("diamonds").stop()
    stored(store, [game.record()])
    section = answers(store, rules, "modifiers")["modifiers"]
    assert "1 of 2 modifiers had no effect" in section.answer and "Never played: redraw." in section.notes
    assert chart(section, "modifier-ledger").shown_table.rows() == [
        ("redraw", 0, 0, 0, 0),
        ("change-value", 1, 0, 0, 1),
        ("change-suit", 1, 1, 0, 0),
    ]


def test_each_wave_has_its_counts_and_its_turns(store):
    rules = rules_like("waves", rounds=1)
    stored(store, [Waves(rules, "highest clubs").play("4C", "2D").stop().record()])
    assert chart(answers(store, rules, "wave-counts")["wave-counts"], "wave-ledger").shown_table.to_dicts() == [
        {"Wave": "highest clubs", "Turned": 1, "Won": 1, "Tied": 0, "Won by nobody": 0, "Redrawn": 0, "Turns taken": 2}
    ]


def test_a_large_record_says_that_fine_breakdowns_are_of_the_latest_games(store, monkeypatch):
    monkeypatch.setattr(rates, "MOST_BROKEN_DOWN", 2)
    stored(store, [Auction(TINY).turn("1 earth", 3, 2).record("old"), tiny_game("1"), tiny_game("2")])
    section = answers(store, TINY, "obvious-bid")["obvious-bid"]
    assert chart(section, "bid-by-pot").table["Bids"].sum() == 8
    assert "from the latest 2 games" in section.notes[-1]
    section = answers(store, TINY, "bidders")["bidders"]
    averages = chart(section, "bid-by-player").table.select("Pot", "Player", "Average bid")
    assert averages.rows() == [("1", "Blue", 1), ("1", "Red", 1), ("3", "Blue", 3), ("3", "Red", 2)]
    assert "from the latest 2 games" in section.notes[-1]
    ties = answers(store, TINY, "ties")["ties"]
    assert "2 of 7 turns" in ties.answer and chart(ties, "ties-by-turn").table["Of"].to_list() == [2, 2, 2]
    assert ties.notes == ["Counts of single moves are from the latest 2 games."]


def test_the_easiest_pot_to_guess_is_named_with_its_count(store):
    stored(store, [tiny_game("1"), tiny_game("2")])
    assert figure(answers(store, TINY, "obvious-bid")["obvious-bid"], "Easiest to guess")[1:3] == (
        "1 on a pot of 1",
        "4 of the 4 bids on it",
    )


def test_a_bid_on_ones_own_symbol_is_set_against_other_bids_on_the_same_pot(store):
    game = Auction(TINY, "earth", "water").turn("1 earth", 3, 1).turn("2 water", 1, 2).turn("3 fire", 2, 3)
    stored(store, [game.record()])
    assert (
        "Players bid 1.5 more on a card with their own symbol"
        in answers(store, TINY, "power-bids")["power-bids"].answer
    )


def test_a_power_leads_with_its_count_while_its_games_are_few(store):
    stored(store, [tiny_game("1")])
    tiles = answers(store, TINY, "powers")["powers"].figures
    assert [tile.value for tile in tiles] == ["0 of 1", "1 of 1", "–"]
    assert tiles[1].detail == "100% of games; likely 21% to 100%"


def test_selecting_a_cell_lists_the_games_behind_it(store):
    other = Auction(TINY).turn("1 earth", 3, 2).record("2")
    stored(store, [tiny_game("1"), other, tiny_game("3")])
    heat = chart(answers(store, TINY, "obvious-bid")["obvious-bid"], "bid-by-pot")
    with store.read() as con:
        source = Selection(con, Filter(TINY))
        behind = [heat.games_behind(source, [row]) for row in range(3)]
    assert behind == [[1, 3], [2], [2]]


def counts_nothing(row):
    """Such as an empty cell of a heat map, or a pot that was never tied over."""
    return next((row[name] == 0 for name in ("Count", "Bids", "Plays", "Games") if name in row), False)


def check_shape(store, rules):
    sections = answers(store, rules)
    with store.read() as con:
        source = Selection(con, Filter(rules))
        chosen = set(source.query("FROM chosen")["game_id"])
        for section in sections.values():
            assert section.answer.endswith(".") and section.question.endswith("?")
            for one in section.charts:
                assert one.table.height and one.title.endswith("?")
                assert "NaN" not in json.dumps(one.table.to_dicts())
                filled = [at for at, row in enumerate(one.table.to_dicts()) if not counts_nothing(row)]
                for row in {*filled[:1], *filled[-1:]} if one.behind else ():
                    behind = set(one.games_behind(source, [row]))
                    assert behind and behind <= chosen, (one.key, row)


@pytest.mark.slow
@pytest.mark.parametrize("rules", [RULE_SETS[5], *RULE_SETS[8:]], ids=lambda rules: rules.name)
def test_every_view_can_be_drawn_for_any_rule_set(store, rules):
    stored(store, list(random_games(rules, 4)))
    check_shape(store, rules)


@pytest.mark.parametrize("name", ["mana-3p", "waves"])
@pytest.mark.parametrize("steps", [1, 4, 5])
def test_every_view_can_be_drawn_for_a_game_that_barely_began_or_has_only_scores(store, name, steps):
    rules = rules_like(name)
    [record] = random_games(rules, 1)
    state = list(positions(record))[steps - 1][1]
    stated = Outcome(True, (2, 1, 0)[: rules.seats], (0,)) if steps == 1 else None
    stored(store, [replace(record, steps=record.steps[:steps], state=state, stated=stated)])
    check_shape(store, rules)
