from dataclasses import replace

import pytest

from engine.core.errors import RulesError
from engine.core.rule_set_notes import Forecast
from engine.games.register import game_of
from engine.review.sample_games import bot_games
from engine.rulesets.catalogue import Catalogue, built_in
from engine.store import rule_sets
from engine.store.saving import fingerprint
from tests.playing import stored

V2 = 'name = "v2"\nextends = "mana"\ntie = "split"\n'
SAID = 'why = "Ties threw away cards."\nwatch = "cards_lost"\n[aims]\ndraws = [0, 0.05]\nturns = [20, 30]\n'


def kept(store, text):
    with store.write() as con:
        return rule_sets.keep(con, rule_sets.catalogue(con).parse(text))[1]


def book(store):
    with store.read() as con:
        return rule_sets.catalogue(con)


def test_notes_change_no_identity_and_survive_toml():
    bare, noted = Catalogue().parse(V2), Catalogue().parse(V2 + SAID)
    assert (bare, bare.signature, hash(bare)) == (noted, noted.signature, hash(noted))
    again = Catalogue().parse(noted.to_toml()).notes
    assert (again.why, again.watch, again.aims["draws"]) == ("Ties threw away cards.", "cards_lost", (0, 0.05))


def test_a_file_with_other_notes_makes_no_version_and_one_without_wipes_none(store):
    stale = kept(store, V2 + SAID)
    kept(store, V2 + 'why = "Better said."')
    kept(store, V2)
    with store.write() as con:
        rule_sets.keep(con, stale)
    rules = book(store).named("v2")
    assert (rules.name, rules.notes.why, rules.notes.watch) == ("v2", "Better said.", "cards_lost")


def test_aims_are_handed_down_and_why_and_watch_are_not(store):
    v2 = kept(store, V2 + SAID)
    v3 = kept(store, 'name = "v3"\nextends = "v2"\nmultiplier = 3\naims = { turns = [5, 9] }')
    assert (v3.notes.why, v3.notes.watch, v3.notes.aims["draws"]) == ("", "", (0, 0.05))
    with store.write() as con:
        rule_sets.note(con, v2, v2.notes._replace(aims={"turns": (1, 2), "ties": (0, 0.1)}))
    assert book(store).named("v3").notes.aims == {"turns": (5, 9), "ties": (0, 0.1)}
    assert [rules.name for rules in book(store).lineage(v3)] == ["v3", "v2", "mana"]


def test_a_forecast_and_a_built_ins_aims_are_kept(store):
    mana, forecast = built_in()["mana"], {"ties": Forecast(0.2, 0.1, 0.08, 0.12)}
    child = mana.changed({"name": "v2", "tie": "split"})
    with store.write() as con:
        rule_sets.keep(con, child.noted(child.notes._replace(forecast=forecast)))
        rule_sets.note(con, mana, mana.notes._replace(aims={"ties": (0, 0.1)}))
    found = book(store)
    assert found.named("v2").notes.forecast == forecast
    assert [found.named(name).notes.aims.get("ties") for name in ("mana", "v2", "gops")] == [(0, 0.1), (0, 0.1), None]


def test_an_edited_file_follows_its_own_last_version(store):
    kept(store, V2)
    assert book(store).parent(kept(store, V2 + "multiplier = 3")).name == "v2"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('watch = "card_lost"', 'Did you mean "cards_lost"'),
        ("why = 3", "a sentence in quotes"),
        ("aims = { draws = [0, 5] }", "For 5%, write 0.05"),
        ("aims = { minutes = 10 }", "two numbers"),
        ("aims = { minutes = [15, 10] }", "smaller first"),
        ("aims = [1, 2]", "table of ranges"),
        pytest.param(f"aims = {{ minutes = [1, {'9' * 400}] }}", "limit of 1,000,000", id="400 digits"),
        ("aims = { minutes = [1, nan] }", "limit of 1,000,000"),
        ('keep = "cards"', "a list of the keys"),
        ('keep = ["card"]', 'Did you mean "cards"'),
        (f'title = "{"x" * 81}"', "up to 80 letters"),
    ],
)
def test_a_wrong_note_is_refused_with_the_fix(text, words):
    with pytest.raises(RulesError, match=words):
        Catalogue().parse(V2 + text)


def test_the_next_version_gets_a_name_and_is_saved_once(store):
    mana = built_in()["mana"]
    with store.write() as con:
        saved = [rule_sets.save_version(con, mana, mana.changed({"tie": tie})) for tie in ("split", "split", "discard")]
        saved.append(rule_sets.save_version(con, saved[0], saved[0].changed({"multiplier": 3}), why="Dull."))
    assert [rules.name for rules in saved] == ["my-mana", "my-mana", "my-mana-2", "my-mana@2"]
    assert book(store).named("my-mana").notes[:4] == ("Dull.", "", mana.notes.aims, "my-mana")


def test_a_renamed_rule_set_keeps_its_games_its_children_and_its_old_name(store):
    v2 = kept(store, V2)
    kept(store, V2 + "multiplier = 3")
    child = kept(store, 'name = "child"\nextends = "v2@1"\nmultiplier = 4')
    games = bot_games(v2, 1)
    stored(store, games)
    with store.write() as con:
        with pytest.raises(RulesError, match="taken by child"):
            rule_sets.rename(con, v2, "Child")
        split = rule_sets.rename(con, v2, "split")
    found = book(store)
    assert (found.named("v2").name, found.named("v2@1").name) == ("split@2", "split")
    assert found.parent(found.named(child.name)) == split == kept(store, V2)
    assert fingerprint(replace(games[0], state=game_of(split).replay(split, games[0].steps))) == fingerprint(games[0])


def test_only_a_rule_set_that_no_game_uses_is_deleted(store):
    v2 = kept(store, V2)
    v3 = kept(store, 'name = "v3"\nextends = "v2"\nmultiplier = 3')
    stored(store, bot_games(v3, 1))
    with store.write() as con:
        with pytest.raises(RulesError, match="rule set of 1 game"):
            rule_sets.delete(con, v3)
        rule_sets.delete(con, v2)
    assert [rules.name for rules in book(store).lineage(book(store).named("v3"))] == ["v3", "mana"]


def test_locks_and_the_title_page_are_stored_and_handed_down_unless_a_version_has_its_own(store):
    v2 = kept(store, V2 + 'keep = ["cards"]\ntitle = "Spell Market"\nauthor = "A. N. Other"')
    kept(store, 'name = "v3"\nextends = "v2"\nmultiplier = 3\ntitle = "Spell Fair"')
    with store.write() as con:
        rule_sets.tell(con, v2, {"title": "Spell Shop", "pitch": "Outbid.", "keep": ["cards", "tie"]})
    found = book(store)
    said = {"title": "Spell Fair", "author": "A. N. Other", "pitch": "Outbid.", "keep": ["cards", "tie"]}
    assert found.named("v3").notes.as_keys() == said
    assert Catalogue().parse(found.toml(found.named("v3"))).notes.as_keys() == said


def test_a_pinned_name_means_the_same_rules_whatever_is_saved_deleted_or_renamed_later(store):
    def version(multiplier, name="house"):
        return f'name = "{name}"\nextends = "mana"\nmultiplier = {multiplier}'

    unsaved = book(store).pinned(book(store).parse(version(9)))
    with pytest.raises(RulesError, match="never saved"):
        book(store).named(unsaved)
    first, second, other = (kept(store, text) for text in (version(3), version(4), version(5, "mana")))
    names = [book(store).pinned(rules) for rules in (first, second, other, built_in()["mana"])]
    assert names == ["house@1", "house@2", "mana@2", "mana"]
    assert book(store).file_name(first, "-kit.pdf") == "house@1-kit.pdf"
    with store.write() as con:
        rule_sets.delete(con, second)
        rule_sets.rename(con, other, "fives")
    assert [kept(store, text).name for text in (version(9), version(6, "mana"))] == ["house@3", "mana@3"]
    assert [book(store).named(name).multiplier for name in ("house@1", "mana@2", unsaved)] == [3, 5, 9]
    with pytest.raises(RulesError, match="was deleted"):
        book(store).named("house@2")
    assert kept(store, version(4)).multiplier == book(store).named("house@2").multiplier == 4
