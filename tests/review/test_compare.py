"""Two sets of games side by side."""

from dataclasses import replace

from engine.core.record import Player, Rating
from engine.review import compare, compare_charts
from engine.review.samples import bot_games
from engine.store.selection import Filter
from tests.evening import played
from tests.playing import rules_like, stored

GOPS = rules_like("gops")


def compared(store, a, b):
    with store.read() as con:
        comparison = compare.compare(con, a, b)
    return comparison, {row.measure.label: row for row in comparison.rows}


def evenings(store, games, before, after):
    """The very same games on two evenings, with some things about them changed."""
    records = played(games, "gops")
    stored(store, [replace(game, **before(at)) for at, game in enumerate(records)])
    stored(store, [replace(game, session="Sunday", **after(at)) for at, game in enumerate(records)])
    return compared(store, Filter(GOPS, ("Friday",)), Filter(GOPS, ("Sunday",)))


def test_a_large_change_is_clear_comes_first_and_is_called_better_only_where_all_would_agree(store):
    comparison, rows = evenings(
        store,
        8,
        lambda at: {"minutes": 20 + at % 2, "ratings": [Rating(0, fun=1 + at % 2)]},
        lambda at: {"minutes": 12 + at % 2, "ratings": [Rating(0, fun=4 + at % 2)]},
    )
    assert compare.answer(comparison) == (
        "Something clearly changed, for the better. From A to B, “Minutes a game” fell from 20.5 to 12.5 and "
        "“Fun” rose from 1.5 to 4.5."
    )
    minutes, fun, *rest = comparison.rows
    assert (minutes.verdict, minutes.detail, minutes.gain) == ("Clearly lower in B", "−8; likely −8.6 to −7.4", "")
    assert fun.gain == "better" and {row.strength for row in rest} == {"none"}
    assert rows["Turns a game"].verdict == "The same in every game"


def test_a_change_that_stands_out_alone_but_not_among_many_measures_is_a_hint(store):
    comparison, rows = evenings(store, 8, lambda at: {"minutes": 10 + at}, lambda at: {"minutes": 13 + at})
    assert rows["Minutes a game"].verdict == "Perhaps higher in B"
    assert compare.answer(comparison).startswith("Nothing has clearly changed.")
    assert "games on each side should show it" in compare.answer(comparison)


def test_two_games_a_side_get_counts_and_no_verdict(store):
    comparison, _ = evenings(store, 2, lambda at: {"minutes": 5}, lambda at: {"minutes": 50})
    assert {row.verdict for row in comparison.rows} == {"Too few games for a verdict"}
    assert "counts, but no verdict" in compare.answer(comparison)


def test_what_a_rule_set_forbids_is_not_left_to_chance(store):
    split = rules_like("gops", tie="split")
    stored(store, [*bot_games(GOPS, 6), *bot_games(split, 6)])
    comparison, rows = compared(store, Filter(GOPS), Filter(split))
    assert rows["Points carried by a tie"].verdict == "Cannot happen under B's rules"
    assert compared(store, Filter(split), Filter(GOPS))[1]["Cards lost to ties"].barred == "A"
    assert "Points carried by a tie" not in compare_charts.charts(comparison.rows)[0].table["Measure"]
    assert compare.changed_keys(GOPS, split) == [("tie", '"carry"', '"split"')]
    assert any("Bots played in 6 of 6 games" in note for note in compare.cautions(comparison))


def test_mending_a_tilted_deck_shows_in_that_powers_lead(store):
    cards = [f"{value} fire" for value in range(1, 11)]
    tilted = rules_like("mana", cards=cards, rounds=1, multiplier=5)
    mended = tilted.changed({"name": "mended", "multiplier": 1})
    stored(store, [*bot_games(tilted, 20), *bot_games(mended, 20)])
    assert compared(store, Filter(tilted), Filter(mended))[1]["Lead with fire"].verdict == "Clearly lower in B"


def test_no_game_counts_on_both_sides(store):
    tables = [("Red", "Blue"), ("Red", "Green"), ("Red", "Green"), ("Blue", "Green")]
    games = zip(played(4, "gops"), tables, strict=True)
    stored(store, [replace(game, players=tuple(map(Player, names))) for game, names in games])
    red, blue = (Filter(GOPS, players=(name,)) for name in ("Red", "Blue"))
    for a, b, sizes in ((red, blue, (2, 1)), (red, Filter(GOPS), (3, 1)), (red, red, (0, 0))):
        comparison, _ = compared(store, a, b)
        assert (comparison.a.games, comparison.b.games) == sizes
    assert compare.answer(comparison).startswith("Both sides hold the very same games.")


def test_two_different_games_share_only_what_means_the_same_in_both(store):
    stored(store, [*played(3), *played(3, "waves")])
    comparison, rows = compared(store, Filter(rules_like("mana")), Filter(rules_like("waves")))
    assert "Games drawn" in rows and not {"Winning margin", "Turns tied", "Lead with fire"} & set(rows)
    assert any("two different games" in note for note in compare.cautions(comparison))
