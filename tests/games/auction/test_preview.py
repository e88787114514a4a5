from random import Random

import pytest

from engine.core.errors import Illegal
from engine.core.referee import TABLE, Step, play_out
from engine.games.auction import AUCTION
from engine.games.auction.rules.cards import Card, FaceUp
from engine.games.auction.rules.referee import with_previews
from engine.play import moves
from tests.playing import NAMES, dealt, enter, positions, rules_like

RULES = rules_like("gops", values=[1, 2, 3, 4, 5, 6, 7, 8], rounds=2, preview=2)
RANDOM = [AUCTION.bot("random")] * 2


def step(kind, *values):
    cards = FaceUp(map(Card, values))
    return Step(kind, 1, 1, {TABLE: cards if kind == "preview" else cards[0]})


def test_everybody_sees_the_next_cards_of_this_pile_and_no_others():
    steps, _ = play_out(AUCTION.start(RULES), RANDOM, Random(1))
    turned, state = [step.values[TABLE] for step in steps if step.kind == "card"], AUCTION.start(RULES)
    shown = []
    for one in steps:
        if one.kind == "bid":
            assert state.view(0).upcoming == state.view(1).upcoming == state.view(None).upcoming
            shown.append([turned.index(card) for card in state.view(0).upcoming])
        state = state.apply(one)
    assert shown == [[1, 2], [2, 3], [3], [], [5, 6], [6, 7], [7], []]


def test_previews_that_were_not_written_down_follow_from_the_later_cards():
    steps, end = play_out(AUCTION.start(RULES), RANDOM, Random(2))
    bare = [step for step in steps if step.kind != "preview"]
    assert AUCTION.replay(RULES, bare) == end
    assert with_previews(RULES, bare) == steps


@pytest.mark.parametrize(
    "last", [[step("card", 3)], *([step("card", 2), step("preview", *cards)] for cards in ((4, 3), (3, 1), (3, 4, 5)))]
)
def test_a_card_that_lies_face_up_keeps_its_place(last):
    opening = [step("card", 1), step("preview", 2, 3), Step("bid", 1, 1, {0: 1, 1: 2})]
    state = AUCTION.replay(RULES, [*opening, *last[:-1]])
    with pytest.raises(Illegal):
        state.apply(last[-1])


@pytest.mark.parametrize("way", ["screen", "scorekeeper"])
def test_a_game_at_the_table_is_kept_as_its_log_would_give_it(way):
    games = list(positions(dealt(RULES, way)))
    drawn = [AUCTION.tabletop.scene(game.state.view(None), NAMES[:2]).ahead for game in games]
    assert ("Next cards" in drawn[0]) == (way == "screen")
    kept = AUCTION.scorekeeping.kept(RULES, games[-1].steps)
    turned = [step.values[TABLE] for step in kept if step.kind == "card"]
    assert kept[1] == Step("preview", 1, 1, {TABLE: tuple(turned[1:3])})
    assert AUCTION.replay(RULES, kept) == games[-1].state


def test_a_scorekeeper_enters_only_the_cards_that_are_turned_and_can_take_one_back():
    game = enter(dealt(RULES, "scorekeeper"), 5)
    assert game.state.need().kind == "bid"
    assert moves.undo(game).steps == ()
