import re
from dataclasses import replace
from html import unescape

import pytest

from engine.core.record import Player
from engine.games.waves.play.narration import spoken
from engine.play import moves, screens
from engine.table import table_html
from tests.playing import dealt, enter, positions, rules_like

MANA, THREE, WAVES = map(rules_like, ("mana", "mana-3p", "waves"))


def text(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


def offered(html):
    buttons = re.findall(r"<button([^>]*)>", html)
    return [unescape(re.search('aria-label="(.*?)"', b)[1]) for b in buttons if "fd-pick" in b and "disabled" not in b]


def with_other_secrets(game, viewer):
    """The same game to the viewer: the other seats' powers, hands and face-down moves differ, as does the seed."""
    state, others = game.state, [seat for seat in range(game.rules.seats) if seat != viewer]
    if hasattr(state, "powers"):
        free = [power for power in game.rules.powers if viewer is None or power != state.powers[viewer]]
        after = dict(zip(free, free[1:] + free[:1], strict=True))
        state = state._replace(powers=tuple(after.get(power, power) for power in state.powers))
    else:
        hands = [("prevent",) * len(hand) if seat in others else hand for seat, hand in enumerate(state.hands)]
        state = replace(state, hands=tuple(hands), deck=())
    laid = {seat: state.options(seat)[0] if seat in others else value for seat, value in game.committed.items()}
    pending = game.pending and game.pending._replace(values=laid)
    return replace(game, state=state, pending=pending, seed="other", tokens=("other",) * len(game.tokens), steps=())


@pytest.mark.parametrize("rules", [MANA, THREE, WAVES], ids=lambda rules: rules.name)
def test_no_screen_depends_on_another_seats_secrets(rules):
    path = list(positions(dealt(rules, "devices")))[:-1]
    for at, game in enumerate(path):
        seat = at % rules.seats
        assert screens.for_seat(game, seat) == screens.for_seat(with_other_secrets(game, seat), seat)
        if at % 5 == 0:
            other = with_other_secrets(game, None)
            assert screens.for_onlooker(game) == screens.for_onlooker(other)
            assert screens.covered(game, seat) == screens.covered(other, seat)
    assert screens.for_seat(path[0], 0) != screens.for_seat(with_other_secrets(path[0], 1), 0)


def test_the_buttons_are_the_unspent_bids():
    game = dealt(MANA, people=1)
    assert offered(screens.for_seat(game, 0)) == [f"Bid {bid}" for bid in range(1, 11)]
    assert offered(screens.for_seat(enter(game, *range(1, 10)), 0)) == ["Bid 10"]
    assert len(offered(screens.for_seat(enter(game, *range(1, 11)), 0))) == 10


@pytest.mark.parametrize(
    "rules", [rules_like("gops", bids=list(range(1, 31))), rules_like("waves", hand_size=30, reshuffle=True)]
)
def test_the_largest_hand_has_a_button_for_every_card(rules):
    assert len(offered(screens.for_seat(dealt(rules), 0))) == 30


def test_the_table_shows_who_has_committed():
    game = enter(dealt(THREE, "devices"), 4)
    shown = screens.for_seat(game, 0)
    assert "Waiting for Blue and Green" in text(shown) and offered(shown) == []
    assert text(screens.for_onlooker(game)).count("Ready") == 1


@pytest.mark.parametrize(
    ("rules", "bids", "line"),
    [
        (MANA, (7, 7), "Both bid 7: the next card joins the pot."),
        (MANA, (7, 7, 2, 9), "Blue takes the pot of 2 cards: 9 beats 2."),
        (THREE, (7, 2, 7), "Red and Green tie at 7: the next card joins the pot. Blue sits out until it is won."),
        (rules_like("mana", tie="discard"), (7, 7), "Both bid 7: nobody gets the"),
        (rules_like("mana", tie="split"), (7, 7), "Both bid 7: they share the"),
    ],
)
def test_a_line_says_what_just_happened_and_why(rules, bids, line):
    assert line in text(screens.for_seat(enter(dealt(rules), *bids), 0))


def test_the_wave_in_force_says_what_changed_it():
    game = enter(dealt(WAVES, "scorekeeper"), 0, "highest hearts", "7H", "change-suit", "spades")
    assert "Was highest hearts, until Blue's change-suit" in text(screens.for_scorekeeper(game))
    blocked = text(screens.for_scorekeeper(enter(game, "redraw", "prevent")))
    assert "Locked by prevent" in blocked and "Red's redraw is blocked by prevent." in blocked


def test_the_hand_stays_in_sight_while_a_suit_is_named():
    games = (game for seed in range(50) for game in positions(dealt(WAVES, seed=str(seed)), seed))
    game = next(game for game in games if (need := game.state.need()) and need.kind == "choice")
    [seat] = game.state.need().seats
    shown, hand = screens.for_seat(game, seat), game.state.view(seat).hand
    assert offered(shown)[0].startswith("Name") and hand
    assert all(f'aria-label="{spoken(card)}"' in shown.rpartition("fd-spread")[2] for card in hand)


OWN_RULES = [
    rules_like("vultures", players=6, values=[-2, 1, 3]),
    rules_like("mana", rounds=1, pile_size=6, tie_break=["own"], refund=[{"when": "lost", "pot": "own"}]),
    rules_like("waves", modifier=[{"name": "seal", "copies": 6, "does": ["change-suit", "swap"]}], keep_hand=True),
]


@pytest.mark.parametrize("way", ["devices", "scorekeeper"])
@pytest.mark.parametrize("rules", OWN_RULES, ids=["six", "powers that act", "own modifier"])
def test_own_rules_have_a_button_for_every_move_and_can_be_left_at_any(rules, way):
    for game in list(positions(dealt(rules, way)))[:-1]:
        seat = moves.waiting(game)[0]
        shown = screens.for_scorekeeper(game) if way == "scorekeeper" else screens.for_seat(game, seat)
        buttons = [b for b in re.findall(r"<button([^>]*)>", shown) if f'seat="{seat}"' in b and "disabled" not in b]
        values = {unescape(re.search('data-value="(.*?)"', button)[1]) for button in buttons}
        assert values == set(map(moves.spelled, moves.options(game, seat)))
    assert not moves.abandoned(game, {}).state.outcome().finished


def test_the_end_shows_the_powers_and_cards_that_add_up_to_the_scores():
    *_, game = positions(dealt(MANA))
    sides = screens.for_seat(game, 0).split('role="group"')[1:]
    for side, power, score in zip(sides, game.state.powers, game.state.outcome().scores, strict=True):
        assert f"{power} {score} points" in text(side)
        assert sum(map(int, re.findall(r'"fd-worth">(\d+)', side))) == score


@pytest.mark.parametrize("rules", [rules_like("mana", powers=["<u>a", '"b', "c&"]), WAVES], ids=["mana", "waves"])
def test_names_stay_text_on_every_screen(rules):
    players = (Player('<u onclick="x">'), Player("</p><u>"))
    for game in list(positions(replace(dealt(rules), players=players)))[::7]:
        assert "<u" not in screens.for_seat(game, 0) + screens.covered(game, 1)
    for game in list(positions(replace(dealt(rules, "scorekeeper"), players=players)))[::7]:
        assert "<u" not in screens.for_scorekeeper(game)


def test_no_two_seats_share_a_colour():
    assert len(set(table_html.seat_colours([Player(name) for name in ("Yellow", "Orange", "Red", "Bluffer bot")]))) == 4
