import pytest

from engine.core.errors import Illegal
from engine.games.waves.rules.cards import WAVES
from engine.games.waves.rules.facts import facts
from engine.games.waves.rules.history import Resolved
from tests.playing import Waves, rules_like

PLAIN = rules_like("waves")


def like(**keys):
    return rules_like("waves", **keys)


def effects(game):
    return [(past.seat, past.effect) for past in game.state.history if isinstance(past, Resolved)]


def test_a_card_of_the_wrong_suit_does_not_qualify():
    assert Waves(PLAIN, "lowest clubs").play("9C", "1S").stop().state.markers == (1, 0)


@pytest.mark.parametrize(("counts", "markers"), [("last", (0, 1)), ("all", (1, 0))])
def test_the_entry_is_the_latest_number_card_or_the_best(counts, markers):
    game = Waves(like(counts=counts), "highest spades").play("8S", "2S").play("5D", "stop").stop()
    assert game.state.markers == markers
    assert facts(game.record()).rulings["entry"] == 1


def test_a_modifier_does_not_cover_the_entry():
    assert Waves(PLAIN, "highest spades").play("8S", "2S").play("prevent", "stop").stop().state.markers == (1, 0)


def test_one_player_may_go_on_after_the_other_has_stopped():
    game = Waves(PLAIN, "highest value").play("8S", "2S").play("stop", "3S").play(None, "9D").stop()
    assert game.state.markers == (0, 1)
    assert facts(game.record()).rulings["playing_on"] == 1


def test_with_one_card_the_wave_is_scored_after_the_first_stop():
    game = Waves(like(after_stop="one_card"), "highest value").play("8S", "2S").play("stop", "3S")
    assert game.state.markers == (1, 0)


def test_with_one_card_playing_the_last_card_does_not_end_the_wave():
    game = Waves(like(after_stop="one_card", hand_size=3), "7s win").play("7S", "2S").play("stop", "7D")
    game.wave("lowest value").play("1C", "5C")
    assert (game.state.held, game.state.need().seats) == ((1, 0), (0,))


def test_prevent_resolves_first_and_blocks_until_the_round_ends():
    game = Waves(PLAIN, "lowest hearts").play("redraw", "prevent").play("prevent", "change-suit")
    assert effects(game) == [(1, "effective"), (0, "blocked"), (0, "no_effect"), (1, "blocked")]


@pytest.mark.parametrize(
    ("clash", "first", "last"), [("second_last", 0, 1), ("second_last", 1, 0), ("first_last", 0, 0)]
)
def test_the_rules_say_whose_modifier_resolves_last(clash, first, last):
    game = Waves(like(clash=clash), "lowest hearts", first).play("change-suit", "change-suit").name("clubs")
    assert game.state.need().seats == (last,)
    assert str(game.name("spades").state.board.wave) == "lowest spades"


def test_two_modifiers_cancel_if_the_rules_say_so():
    assert effects(Waves(like(clash="cancel"), "3s win").play("redraw", "change-value")) == [
        (0, "blocked"),
        (1, "blocked"),
    ]


def test_a_change_needs_something_to_change():
    game = Waves(PLAIN, "lowest hearts").play("change-value", "change-suit").name("hearts")
    assert effects(game) == [(0, "no_effect"), (1, "no_effect")]


def test_wide_modifiers_add_a_suit_and_swap_highest_with_lowest():
    game = Waves(like(modifiers="wide"), "lowest value").play("change-value", "change-suit").name("clubs")
    assert str(game.state.board.wave) == "highest clubs"


def test_entries_stay_through_a_redraw():
    game = Waves(PLAIN, "1s win").play("4D", "6C").play("stop", "redraw").wave("lowest diamonds").stop()
    assert game.state.markers == (1, 0)


def test_both_meeting_a_number_wave_is_a_tie_at_once_and_the_replay_clears_the_table():
    game = Waves(PLAIN, "2s win").play("2D", "prevent").play("stop", "2C").wave("highest clubs")
    state = game.state
    assert (*state.board[2:], state.stopped, state.held) == (((), ()), False, (False, False), (9, 8))
    with pytest.raises(Illegal, match="must play"):
        game.play("stop", "4C")


def test_equal_entries_on_a_value_wave_tie_only_when_both_have_stopped():
    game = Waves(PLAIN, "lowest value").play("1D", "1C")
    assert game.state.need().kind == "play"
    assert game.stop().state.need().kind == "wave"


def test_a_tie_with_no_cards_left_is_void():
    game = Waves(like(hand_size=1), "2s win").play("2D", "2C")
    assert (game.state.need().kind, game.state.markers) == ("hand", (0, 0))


@pytest.mark.parametrize(("nobody", "follows"), [("void", "hand"), ("replay", "wave")])
def test_a_wave_that_nobody_meets_is_void_or_replayed(nobody, follows):
    assert Waves(like(nobody=nobody), "2s win").play("3D", "4C").stop().state.need().kind == follows


def test_two_markers_end_the_game_but_a_third_round_still_counts():
    game = Waves(PLAIN, "1s win").play("1D", "4C").stop().deal("2s win").play("2D", "5C").stop()
    assert game.state.need() is None
    assert game.deal("3s win").play("9D", "3C").stop().state.outcome() == (True, (2, 1), (0,), False)


@pytest.mark.parametrize(("win", "winners"), [("majority", (0, 1)), ("most", (0,))])
def test_one_marker_in_three_rounds_wins_only_if_the_most_do(win, winners):
    game = Waves(like(win=win), "1s win").play("1D", "4C").stop()
    game.deal("2s win").play("7D", "5C").stop().deal("3s win").play("9D", "6C").stop()
    assert game.state.outcome().winners == winners


def test_the_first_player_alternates():
    assert Waves(PLAIN, "1s win", first=1).play("1D", "4C").stop().deal("2s win").state.first == 0


def test_the_waves_are_shuffled_again_when_all_have_been_turned():
    game = Waves(like(hand_size=25, rounds=1, modifier_cards={"redraw": 30}), str(WAVES[0]))
    for wave in WAVES[1:]:
        game.play("redraw", "1H" if wave == WAVES[1] else "stop" if wave == WAVES[2] else None).wave(str(wave))
    assert game.play("redraw").wave(str(WAVES[0])).state.board.wave == WAVES[0]


def test_a_card_comes_again_only_if_the_deck_is_reshuffled():
    def twice(rules):
        return Waves(rules, "1s win").play("1D", "4C").stop().deal("2s win").play("1D", "5C")

    assert twice(like(reshuffle=True)).state.board.tables[0] == ("1D",)
    with pytest.raises(Illegal, match="only 1D was played in round 1"):
        twice(PLAIN)


@pytest.mark.parametrize(
    ("play", "reason"),
    [
        (lambda: Waves(PLAIN, "1s win").play("2D", "3D").play("stop", "4D").play("5D", "6D"), "stopping is final"),
        (lambda: Waves(PLAIN, "1s win").play("2D", "redraw").wave("1s win"), "not in the pile"),
        (lambda: Waves(PLAIN, "1s win").play("2D", "change-value").name("hearts"), "names no number"),
        (lambda: Waves(like(hand_size=2), "1s win", hands=("1H 2H", "3H 4H")).play("3H", "4H"), "does not hold it"),
        (lambda: Waves(PLAIN, "1s win", hands=("1H 2H", None)), "a hand has 10"),
        (
            lambda: Waves(like(modifier_cards={"prevent": 1}, rounds=1), "1s win").play("prevent", "prevent"),
            "only prevent",
        ),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(play, reason):
    with pytest.raises(Illegal, match=reason):
        play()


def test_facts_tell_dealt_from_usable_from_played():
    hands = ("5H change-suit change-value", "redraw 9C 2S")
    game = Waves(like(hand_size=3), "lowest hearts", hands=hands).play("5H", "9C").play("change-value", "stop").stop()
    rows = facts(game.record()).rows
    dealt = {(seat, kind): rest for _, seat, kind, *rest in rows["modifiers_dealt"] if rest[0]}
    assert dealt == {
        (0, "change-suit"): [1, 1, 0, True],
        (0, "change-value"): [1, 0, 1, True],
        (1, "redraw"): [1, 1, 0, False],
    }
    assert rows["waves"] == [(1, 0, "lowest hearts", "suit", "opening", "won", 0, False, 3, True, 1, None)]
