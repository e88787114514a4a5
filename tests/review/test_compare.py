"""Two sets of games side by side."""

from dataclasses import replace

import numpy as np
import pytest

from engine.core.record import Player, Rating
from engine.core.rule_set_notes import Forecast, Notes
from engine.review.compare import compare_charts, comparison, verdicts
from engine.review.sample_games import bot_games
from engine.stats.intervals import Tally
from engine.stats.measures import DRAWS
from engine.stats.movement import WATCHED, Person, counts_differ, did_it_move_for
from engine.store.selection import Filter
from tests.evening import played
from tests.playing import rules_like, stored

GOPS = rules_like("gops")


def compared(store, a, b):
    with store.read() as con:
        found = comparison.compare(con, a, b)
    return found, {row.measure.label: row for row in found.rows}


def evenings(store, games, before, after):
    """The very same games on two evenings, with some things about them changed."""
    records = played(games, "gops")
    stored(store, [replace(game, **before(at)) for at, game in enumerate(records)])
    stored(store, [replace(game, session="Sunday", **after(at)) for at, game in enumerate(records)])
    return compared(store, Filter(GOPS, ("Friday",)), Filter(GOPS, ("Sunday",)))


def test_a_large_change_is_clear_comes_first_and_is_called_better_by_its_aim_or_where_all_would_agree(store):
    comparison, rows = evenings(
        store,
        8,
        lambda at: {"minutes": 20 + at % 2, "ratings": [Rating(0, fun=1 + at % 2)]},
        lambda at: {"minutes": 12 + at % 2, "ratings": [Rating(0, fun=4 + at % 2)]},
    )
    assert verdicts.answer(comparison) == (
        "Something clearly changed, for the better: “Minutes a game” fell from 20.5 to 12.5 and "
        "“Fun” rose from 1.5 to 4.5."
    )
    minutes, fun, *rest = comparison.rows
    assert (minutes.verdict, minutes.detail, minutes.gain) == ("Clearly lower", "−8; likely −8.6 to −7.4", "better")
    assert fun.gain == "better" and {row.strength for row in rest} == {"none"}
    assert rows["Turns a game"].verdict == "The same, by the rules"


def test_a_change_that_stands_out_alone_but_not_among_many_measures_is_a_hint(store):
    comparison, rows = evenings(store, 8, lambda at: {"minutes": 10 + at}, lambda at: {"minutes": 13 + at})
    assert rows["Minutes a game"].verdict == "Perhaps higher"
    assert verdicts.answer(comparison).startswith("Nothing has clearly changed.")
    assert "games on each side would tell" in verdicts.answer(comparison)


def test_two_games_a_side_get_counts_and_no_verdict(store):
    comparison, _ = evenings(store, 2, lambda at: {"minutes": 5}, lambda at: {"minutes": 50})
    assert {row.verdict for row in comparison.rows if not row.b.certain} == {"Too few games"}
    assert "counts, but no verdict" in verdicts.answer(comparison)


def test_what_a_rule_set_forbids_is_not_left_to_chance(store):
    split = rules_like("gops", tie="split")
    stored(store, [*bot_games(GOPS, 6), *bot_games(split, 6)])
    comparison, rows = compared(store, Filter(GOPS), Filter(split))
    assert rows["Points won in carried pots"].verdict == "Lower, by the rules"
    assert (
        compared(store, Filter(split), Filter(GOPS))[1]["Points won in carried pots"].verdict == "Higher, by the rules"
    )
    assert verdicts.answer(comparison).startswith("By the rules, “Cards lost to ties” ")
    assert any("Bots played in 6 of 6 games" in note for note in verdicts.cautions(comparison))


def test_mending_a_tilted_deck_shows_in_that_powers_lead(store):
    cards = [f"{value} fire" for value in range(1, 11)]
    tilted = rules_like("mana", cards=cards, rounds=1, multiplier=5)
    mended = tilted.changed({"name": "mended", "multiplier": 1})
    stored(store, [*bot_games(tilted, 20), *bot_games(mended, 20)])
    assert compared(store, Filter(tilted), Filter(mended))[1]["Lead with fire"].verdict == "Clearly lower"


def test_no_game_counts_on_both_sides(store):
    tables = [("Red", "Blue"), ("Red", "Green"), ("Red", "Green"), ("Blue", "Green")]
    games = zip(played(4, "gops"), tables, strict=True)
    stored(store, [replace(game, players=tuple(map(Player, names))) for game, names in games])
    red, blue = (Filter(GOPS, players=(name,)) for name in ("Red", "Blue"))
    for a, b, sizes in ((red, blue, (2, 1)), (red, Filter(GOPS), (3, 1)), (red, red, (0, 0))):
        comparison, _ = compared(store, a, b)
        assert (comparison.a.games, comparison.b.games) == sizes
    assert verdicts.answer(comparison).startswith("Both sides hold the very same games.")


def test_two_different_games_share_only_what_means_the_same_in_both(store):
    stored(store, [*played(3), *played(3, "waves")])
    comparison, rows = compared(store, Filter(rules_like("mana")), Filter(rules_like("waves")))
    assert "Games drawn" in rows and not {"Winning margin", "Turns tied", "Lead with fire"} & set(rows)
    assert any("two different games" in note for note in verdicts.cautions(comparison))


def version_of(parent, watch, forecast=None, **keys):
    notes = Notes(watch=watch, parent=parent.name, forecast={watch: Forecast(*forecast)} if forecast else {})
    return parent.changed({"name": "next", **keys}).noted(notes)


def by_people(rules, bots, games=8):
    people = (Player("Red"), Player("Blue"))
    return [replace(game, players=people) for game in bot_games(rules, games, 1, bots)]


def test_a_watched_measure_that_the_rules_settle_is_answered_first_and_for_certain(store):
    split = version_of(GOPS, "cards_lost", tie="split")
    stored(store, [*by_people(GOPS, ("matcher", "matcher"), 2), *by_people(split, ("random", "random"), 1)])
    with store.read() as con:
        said = verdicts.did_it_work(con, GOPS, split)
    assert said.startswith("Yes, by the rules: “Cards lost to ties” fell from 100% to 0%, as tied pots are split.")


def test_a_watched_measure_comes_first_beside_its_forecast_though_another_moved_more(store):
    longer = version_of(GOPS, "ties", (0.08, 0.06, 0.055, 0.065), bids=list(range(1, 17)))
    before, after = (by_people(rules, ("random", "random")) for rules in (GOPS, longer))
    stored(store, [replace(game, minutes=at % 2 + (30 if at < 8 else 12)) for at, game in enumerate(before + after)])
    comparison, _ = compared(store, Filter(GOPS), Filter(longer))
    said = verdicts.answer(comparison)
    assert said.startswith("It is too early to tell: “Turns tied”") and "(forecast: 6%)" in said
    assert "Something else clearly changed, for the better: “Minutes a game”" in said
    needed = (
        f"about {verdicts.games_for_forecast(comparison.rows[0].measure, longer.notes.forecast['ties']):,} games of"
    )
    assert needed in said and needed in " ".join(verdicts.before_playtest(longer, GOPS))
    assert compare_charts.lead(comparison.rows).table["Games"].to_list() == ["A, before", "B, after", "Forecast for B"]


def test_bots_games_never_say_that_a_change_worked(store):
    split = version_of(GOPS, "cards_lost", tie="split")
    stored(store, [*played(3, "gops"), *bot_games(split, 3)])
    with store.read() as con:
        assert verdicts.did_it_work(con, GOPS, split) == "People have not played next yet."


@pytest.mark.parametrize(
    ("watch", "forecast", "keys", "opening"),
    [
        (
            "cards_lost",
            None,
            {"tie": "split"},
            "“Cards lost to ties” will be 0%, as tied pots are split. That needs no",
        ),
        (
            "ties",
            (0.6, 0.02, 0, 0),
            {"tie_break": ["trailing"]},
            "6 games of each version can show “Turns tied” going from 60% to 2%",
        ),
        (
            "draws",
            (0.2, 0.05, 0, 0),
            {"tie": "discard"},
            "6 games cannot prove “Games drawn” going from 20% to 5%: that",
        ),
    ],
)
def test_before_a_playtest_it_is_said_what_six_games_can_show(watch, forecast, keys, opening):
    said = verdicts.before_playtest(version_of(GOPS, watch, forecast, **keys), GOPS)
    assert any(line.startswith(opening) for line in said)


def test_two_counts_of_games_get_fishers_exact_test():
    none, five = (Tally(8, x, 8, x, x, 8) for x in (0, 5))
    assert counts_differ(none, five, 0.0129) and not counts_differ(five, none, 0.0128)


def visits(rules, minutes, fun=3):
    """A game against a bot for each visitor and number of minutes."""
    [game] = bot_games(rules, 1)
    said = {"origin": "invitation", "ratings": [Rating(0, fun=fun)]}
    return [
        replace(game, players=(Player(f"Visitor {who}"), game.players[1]), minutes=took, **said)
        for who, took in minutes
    ]


def test_visitors_who_played_both_are_each_set_against_themselves(store):
    """They differ far more from each other than the versions do, and one who played only the first is left out."""
    split, pace = version_of(GOPS, "minutes", tie="split"), {who: 5 + 4 * who for who in range(8)}
    faster = [(who, took - 1 - who % 2) for who, took in pace.items()]
    stored(
        store, [*visits(GOPS, [*pace.items(), (9, 500)], 2), *visits(split, faster, 4), *played(3, "gops", minutes=90)]
    )
    comparison, rows = compared(store, Filter(GOPS), Filter(split))
    minutes, fun = rows["Minutes a game"], rows["Fun, from 1 to 5"]
    assert (minutes.verdict, minutes.a.value, minutes.change.value) == ("Clearly lower", 19, -1.5)
    assert fun.verdict == "Perhaps higher" and fun.b.detail == "over 8 visitors; likely 3.8 to 4.2"
    assert "Only the 8 visitors who played both" in verdicts.cautions(comparison)[0]


def test_one_keen_visitors_thirty_games_are_one_opinion(store):
    split = version_of(GOPS, "minutes", tie="split")
    keen = [(0, 4 + at % 2) for at in range(30)]
    stored(store, [*visits(GOPS, [(0, 20), (1, 20), (2, 21)]), *visits(split, [*keen, (1, 21), (2, 20)])])
    minutes = compared(store, Filter(GOPS), Filter(split))[1]["Minutes a game"]
    assert minutes.strength == "none" and minutes.b.value == pytest.approx((4.5 + 21 + 20) / 3)


@pytest.mark.parametrize("rate", [0.1, 0.5])
def test_visitors_to_two_like_versions_seldom_show_a_clear_change(rate):
    rng = np.random.default_rng(1)
    evenings = rng.random((400, 10, 2)) < rate
    moves = [
        did_it_move_for(DRAWS, [(Person(a, 1), Person(b, 1)) for a, b in one.astype(int).tolist()]) for one in evenings
    ]
    assert np.mean([move.strength == "clear" for move in moves]) <= 2 * WATCHED
