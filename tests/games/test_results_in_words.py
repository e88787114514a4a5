import pytest

from engine.core.referee import Outcome
from engine.games.waves import WAVES
from engine.table.table_html import result
from tests.playing import NAMES, Waves, rules_like


@pytest.mark.parametrize(
    ("scores", "winners", "together", "said"),
    [
        ((3, 9, 5), (1,), False, "Blue wins, 9 to 5 to 3."),
        ((3, 9, 5), (0,), False, "Red wins, 3 to 5 to 9."),
        (None, (0,), False, "Red wins."),
        ((9, 9, 5), (0, 1), False, "A draw between Red and Blue, 9 to 9 to 5."),
        ((0, 1), (0, 1), False, "A draw between Red and Blue: 1 to 0 is not enough to win."),
        ((9, 4, 9), (0, 2), True, "Red and Green win together, 9 to 9 to 4."),
        (None, (0, 1, 2), True, "Everybody wins together."),
        ((1, 1, 1), (), True, "Everybody loses to the game."),
    ],
)
def test_a_result_says_who_won_and_how(scores, winners, together, said):
    assert result(Outcome(True, scores, winners, together), NAMES[: len(scores or "123")]) == said


def test_a_draw_with_more_markers_on_one_side_has_its_reason():
    game = Waves(rules_like("waves", rounds=2), "1s win").play("1D", "4C").stop().deal("2s win").play("7D", "5C").stop()
    scene = WAVES.tabletop.scene(game.state.view(0), NAMES[:2])
    assert scene.result == "A draw, 1 to 0: it takes 2 markers to win."


@pytest.mark.parametrize(("cards", "told"), [(("1D", "10C"), True), (("2D", "10C"), False)])
def test_a_win_by_wrapping_is_explained(cards, told):
    game = Waves(rules_like("waves", wrap=True), "highest value").play(*cards).stop()
    assert ("wrap round" in WAVES.tabletop.scene(game.state.view(0), NAMES[:2]).story[-1]) == told
