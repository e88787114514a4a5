from dataclasses import replace

import pytest

from engine.core.referee import Outcome
from engine.games.register import game_of
from engine.review.game.lead_chart import lead_chart
from engine.review.game.replay import Course
from engine.review.sample_games import bot_games
from engine.rulesets.catalogue import built_in
from tests.evening import odd_games, result
from tests.playing import Auction, rules_like

SHORT = rules_like("gops", values=[1, 2, 3, 4, 5], bids=[1, 2, 3, 4, 5])


def short_game(*turns):
    table = Auction(SHORT)
    for turn in turns:
        table.turn(*turn)
    return Course(table.record())


def test_the_turning_point_is_the_last_taking_of_the_lead_and_comes_before_the_decision():
    # Red leads by 3, trails by 1, leads by 1, then by 6 with only the 1 left.
    course = short_game((3, 3, 1), (4, 1, 5), (2, 4, 3), (5, 5, 2), (1, 2, 4))
    assert (course.turning_point, course.decided) == (3, 4)
    assert course.story() == (
        "Red won, 10 to 5. They came from 1 point behind, and led for good from turn 3. "
        "It was decided in turn 4, with 1 turn to go."
    )
    drawn = {trace.name: trace for trace in lead_chart(course, 1).data}
    assert drawn["Red ahead (up)"].y == (3, 0, 1, 6, 5)
    assert drawn["Blue ahead (down)"].y == (0, -1, 0, 0, 0)
    assert (drawn["Turning point"].x, drawn["Decided"].x) == ((3,), (4,))


def test_a_draw_has_no_turning_point():
    course = short_game(*((n, n, n) for n in range(1, 6)))
    assert (course.turning_point, course.story()) == (None, "Red and Blue drew, 0 to 0.")


def test_a_draw_between_unequal_scores_gives_its_reason():
    drawn = replace(odd_games()["waves scores"], stated=Outcome(True, (1, 0), (0, 1)))
    assert Course(drawn).story() == "Red and Blue drew, 1 to 0, as nobody took enough to win."


@pytest.mark.parametrize(
    ("winners", "story"), [((0, 2), "A and C won together."), ((0, 1, 2), "The table won."), ((), "The table lost.")]
)
def test_a_team_or_a_table_that_ends_together_has_not_drawn(winners, story):
    assert Course(result(rules_like("freeform"), names="ABC", winners=winners, together=True)).story() == story


@pytest.mark.parametrize("name", ["mana", "mana-3p", "gops", "waves"])
def test_each_turn_shows_the_table_with_just_that_turn_settled(name):
    rules = built_in()[name]
    for record in bot_games(rules, 6):
        course = Course(record)
        for turn in range(course.turns + 1):
            state = course.state_after(turn)
            assert game_of(rules).standings(state) == course.standings[:turn]
            assert turn == course.turns or state.need().kind in ("card", "play", "hand")
            assert course.turn_of(*course.new_note(turn, "Here")[:2]) == turn
        assert course.table().height == course.turns


def test_values_that_the_sheet_lacked_are_marked_and_times_are_told():
    course = Course(odd_games()["annotated"])
    assert "Red's bid was not written down. It is worked out" in course.marks(2)[0]
    assert "one of several" in course.marks(3)[0]
    assert [text[-1] for text in course.table()["Played by Red"][1:3]] == ["*", "?"]
    assert (course.times([2]), course.times([1])) == ("Red 4.5 s and Blue 2 s", "")
    assert course.table()["Notes"][1] == "Tense here"


@pytest.mark.parametrize(
    ("label", "turns", "story"),
    [("unfinished", 4, "stops after 4 turns"), ("slip", 4, "won"), ("scores", 0, "won"), ("no power", 30, "no score")],
)
def test_a_game_whose_course_is_not_known_has_no_turning_point(label, turns, story):
    course = Course(odd_games()[label])
    assert (course.turns, course.turning_point, course.decided) == (turns, None, None)
    assert story in course.story()
