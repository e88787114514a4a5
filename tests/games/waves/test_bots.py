from random import Random

import pytest

from engine.core.referee import TABLE
from engine.games.waves import WAVES
from engine.games.waves.play import bots
from engine.games.waves.rules.cards import read_wave
from engine.lab.chunks import play_chunk
from engine.rulesets.catalogue import built_in
from engine.stats.simulation import Match

RULES = built_in()["waves"]


def view(wave, hand, *moves):
    """The first seat's. A move is a pair of cards, with None for a seat that is out, or the first seat's choice."""
    state = WAVES.start(RULES.changed({"hand_size": len(hand.split())}))
    for values in ({TABLE: 0}, {0: hand.split(), 1: None}, {TABLE: read_wave(wave)}):
        state = state.apply(state.need().met(values))
    for move in moves:
        values = {s: card for s, card in enumerate(move) if card} if isinstance(move, tuple) else {0: move}
        state = state.apply(state.need().met(values))
    return state.view(0)


def move(bot, *position):
    return bot(view(*position), Random(1))


def test_greedy_plays_its_best_card_then_stops():
    assert move(bots.greedy, "lowest hearts", "9H 3H 1S") == "3H"
    assert move(bots.greedy, "lowest hearts", "9H 3H 1S", ("3H", "2H")) == "stop"
    assert move(bots.greedy, "lowest hearts", "9S redraw change-suit") == "redraw"


def test_the_tactician_changes_a_lost_wave_to_a_suit_that_it_wins():
    beaten = ("highest hearts", "5H 9C change-suit redraw", ("5H", "8H"))
    assert move(bots.tactician, *beaten) == "change-suit"
    assert move(bots.tactician, *beaten, ("change-suit", "stop")) == "clubs"
    assert move(bots.tactician, *beaten, ("change-suit", "stop"), "clubs") == "9C"


def test_the_tactician_names_a_number_that_does_not_help_its_rival():
    assert move(bots.tactician, "5s win", "2H 7C change-value", ("change-value", "2S")) == 7


def test_the_tactician_plays_no_modifier_that_would_do_nothing():
    assert move(bots.tactician, "highest value", "5H change-suit change-value", ("5H", "8H")) == "stop"
    assert move(bots.tactician, "5s win", "2H change-value redraw", ("2H", "prevent")) == "stop"


def test_the_tactician_locks_a_lead_only_while_its_rival_is_in():
    assert move(bots.tactician, "highest hearts", "9H 2S prevent", ("9H", "3H")) == "prevent"
    assert move(bots.tactician, "highest hearts", "9H 2S prevent", ("2S", "3H"), ("9H", "stop")) == "stop"


def test_the_staller_keeps_its_best_card_and_its_modifiers_until_its_rival_stops():
    hand = "9H 2S 3S 4S 5S redraw"
    assert move(bots.staller, "highest hearts", hand, ("2S", "8H")) == "3S"
    assert move(bots.staller, "highest hearts", hand, ("2S", "8H"), ("3S", "stop")) == "9H"


@pytest.mark.parametrize(("strong", "weak"), [("greedy", "random"), ("tactician", "greedy"), ("staller", "greedy")])
def test_a_cleverer_bot_wins_more(strong, weak):
    assert play_chunk(Match(RULES, (strong, weak)), "test", 200)["share:0"].value > 0.65


def test_tacticians_finish_their_games_and_their_modifiers_work():
    totals = play_chunk(Match.among(RULES, "tactician"), "test", 200)
    assert totals["draws"].value < 0.1
    assert totals["effective"].value > 0.75
