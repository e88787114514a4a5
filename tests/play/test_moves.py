from dataclasses import replace

import pytest

from engine.core.errors import FacedownError
from engine.core.record import Note, Player
from engine.core.referee import TABLE
from engine.games.register import game_of
from engine.play import moves, screens, seating
from engine.rulesets.catalogue import built_in
from tests.playing import dealt, enter, positions, rules_like, seated

MANA, THREE, WAVES = map(rules_like, ("mana", "mana-3p", "waves"))


@pytest.mark.parametrize("way", ["screen", "devices", "scorekeeper"])
@pytest.mark.parametrize("name", [name for name, rules in built_in().items() if game_of(rules).refereed])
def test_every_rule_set_plays_to_its_end_in_every_way(name, way):
    *_, last = positions(dealt(rules_like(name), way))
    assert last.state.outcome().finished
    assert game_of(last.rules).replay(last.rules, last.steps) == last.state


def test_nothing_is_revealed_until_the_last_seat_commits():
    game = enter(dealt(THREE), 4, 9)
    assert (game.state.history, moves.waiting(game)) == ((), [2])
    assert enter(game, 2).state.history[0].bids == {0: 4, 1: 9, 2: 2}


def test_a_committed_bid_cannot_be_changed():
    game = enter(dealt(MANA), 4)
    assert moves.commit(game, len(game.steps), 0, "5") is game


def test_a_press_meant_for_an_earlier_turn_changes_nothing():
    before = dealt(MANA, people=1)
    after = enter(before, 4)
    assert moves.commit(after, len(before.steps), 0, "5") is after


@pytest.mark.parametrize("text", ["4", "11", "", "None", "4 OR 1=1"])
def test_a_card_that_is_not_offered_is_refused(text):
    with pytest.raises(FacedownError, match="cannot be played now"):
        enter(dealt(MANA, people=1), 4, text)


def test_the_player_outside_a_tie_is_not_waited_for():
    assert moves.waiting(enter(dealt(THREE), 7, 2, 7)) == [0, 2]


def test_the_seed_decides_the_deal_and_the_bots():
    first, again, other = ([*positions(dealt(MANA, people=1, seed=seed))][-1].steps for seed in "aab")
    assert first == again != other


@pytest.mark.parametrize("bot", ["random", "reader", "bluffer"])
def test_a_bot_cannot_answer_the_bid_that_lies_face_down(bot):
    game = enter(dealt(MANA, people=1, bot=bot), 3, 8)
    assert len({enter(game, bid).state.history[-1].bids[1] for bid in moves.options(game, 0)}) == 1


@pytest.mark.parametrize("rules", [THREE, WAVES], ids=lambda rules: rules.name)
def test_thinking_ahead_changes_no_move_and_no_screen(rules):
    ahead = 0
    for game in list(positions(dealt(rules, people=1)))[:-1]:
        thought, text = moves.thought_ahead(game), moves.options(game, 0)[0]
        ahead += thought is not game
        assert enter(thought, text).steps == enter(game, text).steps
        assert screens.for_seat(thought, 0) == screens.for_seat(game, 0)
    assert ahead


def test_a_scorekeeper_enters_a_mana_turn_in_three_taps():
    game = enter(dealt(MANA, "scorekeeper"), "3 earth/water", 7, 2)
    assert [(str(turn.pot[0]), turn.bids) for turn in game.state.history] == [("3 earth/water", {0: 7, 1: 2})]


def test_a_scorekeeper_is_offered_only_possible_cards():
    game = enter(dealt(MANA, "scorekeeper"), "3 earth/water", 7, 2)
    cards = list(map(str, moves.options(game, TABLE)))
    assert len(cards) == 29 and "3 earth/water" not in cards
    assert 7 not in moves.options(enter(game, "5 fire"), 0)


def test_two_real_players_cannot_play_the_same_card():
    game = enter(dealt(WAVES, "scorekeeper"), 0, "highest hearts")
    assert "7H" in moves.options(game, 1)
    assert "7H" not in moves.options(enter(game, "7H"), 1)
    assert "redraw" in moves.options(enter(game, "redraw"), 1)


def test_a_scorekeeper_may_correct_a_bid_before_the_reveal():
    game = enter(dealt(MANA, "scorekeeper"), "5 fire", 7)
    assert enter(moves.commit(game, len(game.steps), 0, "8"), 2).state.history[0].bids == {0: 8, 1: 2}


@pytest.mark.parametrize("rules", [MANA, WAVES], ids=lambda rules: rules.name)
def test_a_scorekeeper_makes_up_no_hidden_card(rules):
    game = next(game for game in positions(dealt(rules, "scorekeeper")) if game.state.need() is None)
    hidden = [value for step in game.steps if step.kind in ("power", "hand") for value in step.values.values()]
    assert hidden and set(hidden) == {None}


def test_the_powers_are_taken_at_the_end_and_may_stay_unknown():
    game = next(game for game in positions(dealt(MANA, "scorekeeper")) if game.state.need() is None)
    assert moves.options(enter(game, "fire"), 1) == ["earth", "water", None]
    assert enter(game, "fire", "earth").state.outcome().scores
    unknown = enter(game, "fire", "")
    assert moves.asked(unknown) is None and unknown.state.outcome().scores is None


@pytest.mark.parametrize("name", ["mana", "mana-open", "mana-3p", "gops", "waves"])
def test_undo_walks_back_through_every_card_and_reveal(name):
    path = list(positions(dealt(rules_like(name), "scorekeeper"), seed=3))
    game = path[-1]
    for earlier in reversed([past for past in path[:-1] if not past.pending]):
        game = moves.undo(game)
        assert (game.steps, game.state) == (earlier.steps, earlier.state)
    assert not moves.can_undo(game)


def test_undo_first_takes_back_a_half_entered_turn():
    game = enter(dealt(MANA, "scorekeeper"), "5 fire")
    assert moves.undo(enter(game, 7)) == game


def test_only_a_scorekeeper_has_undo():
    game = enter(dealt(MANA), 7, 2)
    assert moves.undo(game) is game


def test_a_real_table_may_play_the_round_after_the_deciding_one():
    rounds = ("highest hearts", "9H", "2H", "stop", "stop", "lowest clubs", "1C", "2C", "stop", "stop")
    decided = enter(dealt(WAVES, "scorekeeper"), 0, *rounds)
    assert moves.asked(decided) is None
    third = moves.play_on(decided)
    assert moves.undo(third).steps == decided.steps
    assert enter(third, "highest value", "3S", "4S", "stop", "stop").state.outcome().scores == (2, 1)


def test_a_note_can_go_on_any_turn_so_far():
    game = enter(dealt(MANA), 7, 2, 1, 3)
    assert moves.turns(game) == [(1, 1), (1, 2), (1, 3)]
    assert moves.noted(game, Note(1, 2, 0, " Too cheap ")).notes == (Note(1, 2, 0, "Too cheap"),)


@pytest.mark.parametrize(("text", "closed"), [(" ", False), ("x" * 2001, False), ("Late", True)])
def test_a_note_that_cannot_be_kept_is_refused(text, closed):
    with pytest.raises(FacedownError, match="note"):
        moves.noted(replace(dealt(MANA), closed=closed), Note(1, 1, 0, text))


@pytest.mark.parametrize(
    ("way", "players", "reason"),
    [
        ("screen", [Player("Red")], "for 2 players, not 1"),
        ("screen", [Player("Red"), Player(" ")], "Seat 2 needs a name"),
        ("screen", [Player("Red"), Player("red ")], "Two seats are called"),
        ("screen", [Player("Red"), Player("Bot", "greedy")], "no bot called"),
        ("scorekeeper", seated(MANA, people=1), "cannot hold real cards"),
    ],
)
def test_a_table_that_cannot_be_seated_is_refused_with_the_reason(way, players, reason):
    with pytest.raises(FacedownError, match=reason):
        seating.checked(MANA, way, players)
