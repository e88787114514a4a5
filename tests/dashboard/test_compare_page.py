"""The compare page."""

from dataclasses import replace

from engine.core.record import Player
from engine.review.sample_games import bot_games
from engine.store import rule_sets
from tests.clicking import press
from tests.evening import played
from tests.pages import open_page, text_of
from tests.playing import rules_like, stored

GOPS = rules_like("gops")
PEOPLE = (Player("Red"), Player("Blue"))


def saved(store, toml):
    with store.write() as con:
        rule_sets.keep(con, rule_sets.catalogue(con).parse(toml))
        return rule_sets.catalogue(con).named("split")


def split(store):
    return saved(
        store, 'name = "split"\nextends = "gops"\ntie = "split"\nwatch = "cards_lost"\nwhy = "Too <b>wasteful"'
    )


def test_it_opens_on_a_version_and_its_parent_older_first_whichever_came_in_last(store):
    after = [replace(game, players=PEOPLE) for game in bot_games(split(store), 3)]
    before = [replace(game, players=PEOPLE) for game in bot_games(GOPS, 3, 1, ("matcher", "matcher"))]
    stored(store, [*after, *before])
    app = open_page("compare")
    assert "Yes, by the rules: “Cards lost to ties” fell from 100% to 0%" in text_of(app)
    assert "Why: Too <b>wasteful" in text_of(app)
    assert "“Cards lost to ties” rose from 0% to 100%" in text_of(press(app, "Swap A and B"))


def test_a_version_with_no_games_is_told_what_a_playtest_can_show(store):
    split(store)
    stored(store, played(3, "gops"))
    assert "will be 0%, as tied pots are split" in text_of(open_page("compare", rules="split"))


def test_two_versions_of_a_sheet_are_compared_older_first(store):
    games = played(12, "gops")
    stored(
        store,
        [replace(g, version=f"v0.{9 + at // 6}", minutes=30 - at // 6 * 18 + at % 2) for at, g in enumerate(games)],
    )
    text = text_of(open_page("compare"))
    assert "“Minutes a game” fell from 30.5 to 12.5" in text and text.index('version "v0.9"') < text.index(
        'version "v0.10"'
    )


def test_bots_games_are_left_out_unless_they_are_asked_for(store):
    rules = split(store)
    stored(store, [*played(3, "gops"), *bot_games(GOPS, 4, 2), *bot_games(rules, 2)])
    assert "A: 3 games B: 2 games" in text_of(open_page("compare"))
    assert "A: 7 games B: 2 games" in text_of(open_page("compare", who="all"))
    assert "A: 3 games B: 2 games" in text_of(open_page("compare", who="people", player="Nobody", since="2199-01-01"))
    assert "No games pass the filters of B" in text_of(
        open_page("compare", a_rules="gops", b_rules="split", b_who="people")
    )


def test_a_new_version_is_never_offered_as_the_old_one_whichever_was_played_last(store):
    old = split(store)
    new = saved(store, 'name = "split"\nextends = "gops"\ntie = "discard"')
    stored(store, [replace(game, players=PEOPLE) for rules, n in ((new, 4), (old, 3)) for game in bot_games(rules, n)])
    for opened in ("split@1", "split"):
        app = open_page("compare", rules=opened)
        assert "A: 3 games B: 4 games" in text_of(app)
        assert [box.value for box in app.selectbox] == ["split@1", "split@2"]
