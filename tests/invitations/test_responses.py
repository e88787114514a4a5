import pytest

from engine.invitations.receiving import receive
from engine.invitations.responses import responses
from engine.review.overview.aimed_measures import from_games
from engine.store import rule_sets
from engine.store.selection import Filter, Selection
from tests.invitations.visitors import Visitor, invited
from tests.playing import short


@pytest.fixture
def pair(store):
    with store.write() as con:
        old = rule_sets.keep(con, short("mana"))[1]
        return old, rule_sets.save_version(con, old, old.changed({"tie": "discard"}))


def reviewed(store, invitation, visitors):
    assert not receive(store, "thread.txt", "\n".join(visitor.code for visitor in visitors).encode()).refused
    with store.read() as con:
        return responses(con, invitation)


@pytest.mark.parametrize("new", [0, 1])
def test_the_review_opens_with_who_preferred_what(store, pair, new):
    invitation = invited(store, *(pair if new else pair[::-1]))
    votes = [*[new] * 7, *[1 - new] * 2, 2, None]
    visitors = [Visitor(invitation, seed, preferred=vote).play(0).play(1) for seed, vote in enumerate(votes)]
    verdict = reviewed(store, invitation, [*visitors, Visitor(invitation, 99, preferred=new).play(0)]).verdict
    assert verdict.answer == "7 of 9 preferred the new tie rule (45 to 94%). That could still be chance."
    assert verdict.notes[0] == (
        "12 people played 23 games. 1 had no preference, 1 did not say and 1 played only one version."
    )


def test_a_keen_visitor_is_one_opinion(store, pair):
    invitation = invited(store, pair[0])
    keen = Visitor(invitation, 1)
    for _ in range(9):
        keen.play(marks=(5, 0, 0))
    [fun] = reviewed(store, invitation, [keen, Visitor(invitation, 2).play(marks=(1, 0, 0))]).ratings.figures
    assert (fun.label, fun.value, fun.detail) == ("Fun", "3", "2 people")


def test_it_says_where_people_gave_up_or_hesitated_and_what_they_wrote(store, pair):
    invitation = invited(store, pair[0], questions=["Clear?", "Long?"])
    ann = Visitor(invitation, 1, "Ann", answers=["", "*No*"]).play(pauses=[1, 1, 31], comment="Close!")
    said = reviewed(store, invitation, [ann, Visitor(invitation, 2).play(presses=1)])
    assert said.stumbles.answer == "1 of 2 people gave a game up (9 to 91%). 1 of 2 people hesitated (9 to 91%)."
    assert [moment.text for moment in said.moments] == [
        "Anonymous (visitor 2) gave up after round 1, turn 1",
        "Ann (visitor 1) thought for about 31 s in round 2, turn 1",
    ]
    assert said.words == {
        "Long?": [("Ann (visitor 1)", "*No*")],
        "After a game of mana-test": [("Ann (visitor 1)", "Close!")],
    }


def test_the_minutes_on_a_page_say_nothing_of_the_length_at_a_table(store, pair):
    invitation = invited(store, pair[0])
    reviewed(store, invitation, [Visitor(invitation, seed).play() for seed in range(3)])
    with store.read() as con:
        source = Selection(con, Filter(pair[0]))
        gauges = from_games(source)
        assert source.query("SELECT minutes FROM chosen")["minutes"].to_list() == [5] * 3
    assert (gauges["turns"].games, gauges["minutes"].games) == (3, 0)
