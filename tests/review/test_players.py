from collections import Counter
from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from engine.core.record import Player
from engine.games.register import game_of
from engine.games.waves.rules.history import Revealed
from engine.review.players import who_wins
from engine.review.players.experience import experience
from engine.review.sample_games import bot_games
from engine.rulesets.catalogue import built_in
from engine.stats.intervals import wilson
from tests.asking import ask, table_of
from tests.evening import played, with_steps
from tests.playing import stored


def results(*games, rules="mana"):
    """Games with only scores, each a mapping from the players to their points."""
    model = played(1, rules)[0]
    judge = game_of(model.rules).judge
    return [
        with_steps(model, [], players=tuple(map(Player, game)), stated=judge(model.rules, [*game.values()]))
        for game in games
    ]


def playing_style(source):
    return game_of(source.rules).pages.tabs("players", source.rules)[-1].question(source)


RED, BLUE, DRAW = {"Red": 9, "Blue": 5}, {"Blue": 9, "Red": 5}, {"Red": 7, "Blue": 7}


def test_wins_come_with_wilsons_interval_and_a_draw_is_no_win(store):
    stored(store, results(RED, RED, RED, BLUE, DRAW))
    section, behind = ask(store, who_wins.RESULTS)
    red = table_of(section, "player-wins").row(1, named=True)
    assert (red["Player"], red["Count"], red["Of"]) == ("Red", 3, 5)
    assert (red["Games won"], red["Low"], red["High"]) == pytest.approx(wilson(3, 5))
    assert table_of(section, "player-leads")["Lead over the others"].to_list() == pytest.approx([-1.6, 1.6])
    assert behind["player-wins"][0] == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("games", "verdict"),
    [
        ([RED] * 2, "too few"),
        ([RED] * 6 + [BLUE] * 2, "about 194 games"),
        ([RED] * 9, "skill"),
        ([DRAW], "all were drawn"),
    ],
)
def test_nobody_is_crowned_on_luck(store, games, verdict):
    stored(store, results(*games))
    assert verdict in ask(store, who_wins.RESULTS)[0].answer


def test_equal_players_are_seldom_told_apart():
    rng, crowned = Random(1), 0
    for _ in range(200):
        wins, games = Counter(), Counter()
        for _ in range(40):
            table = rng.sample(range(5), 2)
            games.update(table)
            wins[table[0]] += 1
        rows = [
            {"name": p, "wins": wins[p], "losses": n - wins[p], "played": n, "players": 5} for p, n in games.items()
        ]
        crowned += "skill" in who_wins.verdict(rows, 2)
    assert 0 < crowned <= 10


def test_a_bot_is_named_as_one(store):
    stored(store, played(1, players=(Player("Red"), Player("Blue", "matcher"))))
    assert set(table_of(ask(store, who_wins.RESULTS)[0], "player-wins")["Player"]) == {"Red", "Blue (bot)"}


def test_head_to_head_places_two_losers_by_their_scores(store):
    stored(store, results({"Red": 9, "Blue": 5, "Green": 1}, {"Red": 9, "Blue": 9, "Green": 1}, rules="mana-3p"))
    section, behind = ask(store, who_wins.HEAD_TO_HEAD, "mana-3p")
    found = {row[:2]: row[2:] for row in table_of(section, "pairings")["Player", "Against", "Count", "Of"].rows()}
    assert (found["Red", "Blue"], found["Blue", "Green"], found["Green", "Red"]) == ((1, 2), (2, 2), (0, 2))
    assert behind["pairings"][0] == [1, 2] and "Blue leads 2 to 0, which may be luck" in section.answer


def test_bidding_style_leaves_forced_bids_out_and_tells_a_matcher_from_a_shuffler(store):
    records = bot_games(built_in()["mana"], 12, bots=("matcher", "random"))
    stored(store, records)
    section, _ = ask(store, playing_style)
    bids = [
        turn.bids[record.players.index(Player("Matcher bot", "matcher"))]
        for record in records
        for turn in record.state.history
        if turn.turn < 10 and sum(card.value for card in turn.pot) > 3
    ]
    assert table_of(section, "style-0")["Player", "Of", "Average bid"].row(0) == (
        "Matcher bot", len(bids), pytest.approx(fmean(bids)),
    )  # fmt: skip
    assert section.answer.startswith("The clearest difference")


def test_style_in_waves_counts_cards_a_round(store):
    records = played(4, "waves")
    stored(store, records)
    reveals = [past for record in records for past in record.state.history if isinstance(past, Revealed)]
    cards = sum(past.cards.get(0, "stop") != "stop" for past in reveals)
    rounds = sum(record.state.round for record in records)
    red = table_of(ask(store, playing_style, "waves")[0], "style-0").filter(Player="Red")
    assert red["Of", "Cards a round"].row(0) == (rounds, pytest.approx(cards / rounds))


def test_experience_counts_earlier_games_under_other_rule_sets_and_by_date(store):
    newcomers = results(*({"Red": 9, f"Guest {n}": 5} for n in range(7)))
    earlier = replace(results(RED, rules="gops")[0], date=newcomers[0].date.replace(year=2025))
    stored(store, [*newcomers, earlier])
    section, _ = ask(store, experience)
    assert "won 7 of 7 games, more than luck" in section.answer
    assert table_of(section, "halves")["Player", "Games"].rows() == [("Red, earlier", 3), ("Red, later", 4)]


def test_two_who_learn_together_give_no_verdict_on_experience(store):
    stored(store, results(RED, RED, RED, RED))
    assert "cannot be told" in ask(store, experience)[0].answer
