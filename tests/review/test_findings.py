"""The findings of stored games."""

from dataclasses import replace
from random import Random

import pytest

from engine.answers.sections import VIEWS
from engine.core.record import Player
from engine.core.referee import play_out
from engine.games.register import game_of
from engine.games.waves.analysis.measures import chance_of_a_sweep
from engine.review.overview import ranked_findings as review
from engine.review.sample_games import bot_games
from engine.store.selection import Filter, Selection
from tests.evening import odd_games, played, with_steps
from tests.playing import Auction, Table, rules_like, stored

EVERY_GAME = {"seats", "ties", "runaways", "draws", "rulings"}
TOPICS = {
    "mana": EVERY_GAME | {"length", "powers", "cards-lost", "obvious-bids", "idle-powers", "readable-powers"},
    "waves": EVERY_GAME | {"void-rounds", "dud-waves", "dead-modifiers", "unplayed-modifiers", "dominant-modifiers"},
}


def found(store, rules, **filters):
    with store.read() as con:
        return review.findings(Selection(con, Filter(rules, **filters)))


def by_topic(store, rules):
    """The most important of each."""
    return {finding.topic: finding for finding in reversed(found(store, rules))}


def between(rules, bots, games):
    game, rng, records = game_of(rules), Random(1), []
    for number in range(1, games + 1):
        table = Table(rules)
        table.steps, table.state = play_out(table.state, [game.bot(bot) for bot in bots], rng)
        records.append(table.record(str(number)))
    return records


@pytest.mark.parametrize("name", TOPICS)
def test_an_evening_covers_every_topic_in_order_and_each_leads_to_a_part_of_a_page(store, name):
    rules = rules_like(name)
    stored(store, played(8, name))
    everything = found(store, rules)
    assert TOPICS[name] <= {finding.topic for finding in everything}
    assert everything == [finding for group in review.grouped(everything) for finding in group.findings]
    pages = {
        "overview": {"endings", "rulings"},
        "players": {"players"},
        "games": {"closeness", "decided"},
        "bids": {"best-play"},
    }
    for page in (*VIEWS, "players"):
        pages.setdefault(page, set()).update(tab.key for tab in game_of(rules).pages.tabs(page, rules))
    for finding in everything:
        assert finding.anchor in pages[finding.page], finding
        assert set(finding.keys) <= set(rules.declared())
        assert bool(finding.games) == (finding.strength != "none")


@pytest.mark.parametrize("name", TOPICS)
def test_two_games_give_no_verdict_but_say_how_many_it_would_take(store, name):
    stored(store, played(2, name))
    everything = found(store, rules_like(name))
    assert all(finding.strength == "none" and finding.too_early != finding.certain for finding in everything)
    seats = next(finding for finding in everything if finding.topic == "seats")
    assert "takes about 190 games" in seats.detail if name == "waves" else seats.certain
    assert review.too_early(everything).startswith("Too early to tell: ") and "draws" in review.too_early(everything)


def test_a_symmetric_deck_is_said_to_be_fair_and_is_not_told_to_play_more_games(store):
    stored(store, played(8))
    powers = by_topic(store, rules_like("mana"))["powers"]
    assert powers.text == "No power is favoured. The deck treats all powers alike, so it is fair by the rules."
    assert not powers.too_early and "more game" not in powers.detail


def test_players_who_bid_alike_bring_ties_draws_lost_cards_and_obvious_bids_to_light(store):
    rules = rules_like("gops", tie="discard")
    stored(store, between(rules, ("matcher", "matcher"), 10))
    topics = by_topic(store, rules)
    assert [topics[topic].strength for topic in ("ties", "draws", "cards-lost", "obvious-bids")] == ["clear"] * 4
    assert "130 of 130 turns ended in a tie" in topics["ties"].text
    assert "tie" in topics["cards-lost"].keys and topics["draws"].games == (10, 9, 8)
    assert "powers" not in topics


def test_random_bidders_are_not_said_to_tie_often_or_to_have_an_obvious_bid(store):
    rules = rules_like("gops")
    stored(store, between(rules, ("random", "random"), 60))
    topics = by_topic(store, rules)
    assert [(topics[topic].strength, topics[topic].too_early) for topic in ("ties", "obvious-bids")] == [
        ("none", False)
    ] * 2


def test_a_tilted_deck_is_named_with_its_power_its_key_and_games_that_it_won(store):
    rules = rules_like("mana", cards=[f"{value} fire" for value in range(1, 11)], rounds=1, multiplier=4)
    records = between(rules, ("random", "random"), 40)
    stored(store, records)
    first = found(store, rules)[0]
    assert (first.topic, first.strength, first.verdict) == ("powers", "clear", "Fire is favoured.")
    assert "is worth 220 to fire and 55 to earth" in first.detail and "cards" in first.keys
    for record in (records[game - 1] for game in first.games):
        assert record.steps[0].values[record.outcome().winner] == "fire"


def test_a_player_who_always_wins_with_one_power_makes_runaways_but_no_favoured_power(store):
    rules = rules_like("mana", cards=["9 earth/water/fire", "1 water", "1 fire"], rounds=1, bids=[1, 2, 3])
    game = Auction(rules).turn("9 earth/water/fire", 3, 1).turn("1 water", 1, 2).turn("1 fire", 2, 3)
    stored(store, [game.record(str(number)) for number in range(12)])
    topics = by_topic(store, rules)
    assert topics["runaways"].strength == "clear"
    assert topics["powers"].text.startswith("These games cannot tell a favoured power from a stronger player.")
    assert topics["powers"].strength == topics["seats"].strength == "none"


@pytest.mark.parametrize(
    ("minutes", "verdict"),
    [(25, "Games take too long."), (12, "Games take about the right time."), (5, "Games are over too soon.")],
)
def test_length_is_set_against_ten_to_fifteen_minutes(store, minutes, verdict):
    stored(store, [replace(game, minutes=minutes + at % 2) for at, game in enumerate(played(8, "gops"))])
    text = by_topic(store, rules_like("gops"))["length"].text
    assert text.startswith(verdict) and text.endswith("Facedown's line is 10 to 15.")


def aiming(rules, **aims):
    return rules.noted(rules.notes._replace(aims=aims))


def test_waves_has_no_line_for_its_length_until_the_designer_sets_an_aim(store):
    stored(store, [replace(game, minutes=4 + at % 2) for at, game in enumerate(played(8, "waves"))])
    waves = rules_like("waves")
    assert "length" not in by_topic(store, waves)
    length = by_topic(store, aiming(waves, minutes=(1, 3)))["length"]
    assert (length.strength, length.verdict) == (
        "clear",
        "Games take too long.",
    ) and "your aim is 1 to 3" in length.text


def test_a_designers_aim_replaces_the_line_and_one_that_the_rules_miss_is_missed_for_certain(store):
    rules = rules_like("gops", tie="discard")
    stored(store, between(rules, ("matcher", "matcher"), 10))
    topics = by_topic(store, aiming(rules, draws=(0, 1), ties=(0.5, 1), cards_lost=(0, 0), turns=(5, 10)))
    assert [topics[topic].strength for topic in ("draws", "ties", "cards-lost")] == ["none", "none", "clear"]
    assert topics["turns"].certain and topics["turns"].text == (
        "Games have too many turns. The rules make it 13, as every pile is played out; your aim is 5 to 10."
    )


def test_a_gap_that_the_designer_allows_is_no_problem(store):
    rules = rules_like("mana", cards=[f"{value} fire" for value in range(1, 11)], rounds=1, multiplier=4)
    stored(store, between(rules, ("random", "random"), 40))
    strict, lax = (by_topic(store, aiming(rules, power_gap=(0, most)))["powers"] for most in (0.1, 1))
    assert strict.strength == "clear" and "your aim is at most 10 points" in strict.text
    assert (lax.strength, lax.too_early) == ("none", False)


def test_aimless_waves_bring_draws_void_rounds_duds_and_rulings_to_light(store):
    rules = rules_like("waves")
    stored(store, between(rules, ("random", "random"), 40))
    topics = by_topic(store, rules)
    loud = ("draws", "void-rounds", "dud-waves", "dead-modifiers", "rulings")
    assert [topics[topic].strength for topic in loud] == ["clear"] * len(loud)
    assert "win" in topics["draws"].keys and "nobody" in topics["void-rounds"].keys


def test_what_stands_out_is_not_also_called_fine_under_another_name(store):
    rules = rules_like("waves", modifier_cards={"change-value": 0, "change-suit": 0, "prevent": 0}, reshuffle=True)
    strict = aiming(rules, dead_modifiers=(0.5, 1))
    stored(store, between(rules, ("random", "random"), 12))
    assert not by_topic(store, rules)["idle-modifiers"].too_early
    topics = by_topic(store, strict)
    assert topics["dead-modifiers"].strength == "clear" and "idle-modifiers" not in topics


def test_a_log_that_has_hands_is_not_asked_for_them(store):
    [game] = played(1, "waves")
    stored(store, [with_steps(game, game.steps[:4])])
    assert not any("hand column" in finding.text for finding in found(store, game.rules))
    blind = [step._replace(values=dict.fromkeys(step.values)) if step.kind == "hand" else step for step in game.steps]
    stored(store, [with_steps(game, blind, session="Sunday")])
    assert any("hand column" in finding.text for finding in found(store, game.rules, playtests=("Sunday",)))


def test_a_coin_sweeps_half_of_the_games_that_have_no_void_round():
    assert chance_of_a_sweep(rules_like("waves")) == pytest.approx(0.5)
    doubled = rules_like("waves", waves=["highest hearts"] * 20, markers={"highest hearts": 2})
    assert chance_of_a_sweep(doubled) == 1


@pytest.mark.parametrize("label", ["unstarted", "scores", "no power", "waves cut", "waves scores"])
def test_games_with_gaps_in_their_record_still_give_every_finding(store, label):
    game = odd_games()[label]
    stored(store, [replace(game, players=(Player(f"Red {at}"), Player(f"Blue {at}"))) for at in range(3)])
    topics = by_topic(store, game.rules)
    assert set(topics) >= EVERY_GAME and all(finding.strength != "clear" for finding in topics.values())


def test_a_full_stop_in_a_powers_name_does_not_end_the_headline(store):
    cards = [f"{value} St. Elmo" for value in range(1, 11)]
    rules = rules_like("mana", powers=["St. Elmo", "fire"], cards=cards, rounds=1, multiplier=4)
    stored(store, between(rules, ("random", "random"), 30))
    assert found(store, rules)[0].verdict == "St. Elmo is favoured."


def test_the_command_prints_the_findings_of_one_playtest_and_owns_up_to_bots(store, facedown):
    stored(store, [*played(3, "gops"), *bot_games(rules_like("gops"), 4)])
    friday = facedown("findings", "--rules", "gops", "--session", "Friday", "--json").json
    assert {finding["strength"] for finding in friday} <= {"clear", "hint", "none"}
    assert "of 3 games ended in a draw" in next(one["text"] for one in friday if one["topic"] == "draws")
    assert "Bots played in 4 of 7 games" in facedown("findings", "--who", "all").out
    assert "There are no games of waves yet" in facedown("findings", "--rules", "waves").out


@pytest.mark.slow
@pytest.mark.parametrize("name", TOPICS)
def test_a_finding_and_the_tab_that_it_leads_to_give_the_same_count(store, name):
    rules = rules_like(name)
    stored(store, played(8, name))
    pages, compared = game_of(rules).pages, set()
    with store.read() as con:
        source = Selection(con, Filter(rules))
        for finding in {finding.topic: finding for finding in reversed(review.findings(source))}.values():
            for tab in pages.tabs(finding.page, rules) if finding.measure and finding.tally.games else ():
                if finding.anchor == tab.key and finding.topic != "idle-modifiers":
                    section = tab.question(source)
                    shown = " ".join(f"{figure.value} {figure.detail}" for figure in section.figures)
                    assert section.answer == finding.text and f"{finding.tally.x:g} of {finding.tally.n:g}" in shown
                    compared.add(finding.topic)
    assert compared >= {"ties", "obvious-bids", "readable-powers", "dud-waves"} & TOPICS[name]
