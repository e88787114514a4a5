"""Seeded random games hold every game, and every key, to the same invariants."""

import copy
from collections import Counter
from random import Random

import pytest

from engine.core.referee import TABLE
from engine.games.register import GAMES, game_of
from engine.games.waves.rules.history import Revealed
from engine.rulesets.catalogue import built_in
from tests.games.random_rules import DRAWN, random_games

RULE_SETS = [*(rules for rules in built_in().values() if game_of(rules).refereed), *DRAWN]
every_rule_set = pytest.mark.parametrize("rules", RULE_SETS, ids=lambda rules: rules.name)


def positions(record):
    state = game_of(record.rules).start(record.rules)
    for step in record.steps:
        state = state.apply(step)
        yield step, state


def auction_cards(state, dealt):
    for seat, hand in enumerate(state.hands if state.rules.bids_are_spent else ()):
        spent = [turn.bids[seat] for turn in state.history if turn.round == state.round and seat in turn.bids]
        assert sorted([*hand, *spent]) == sorted(state.rules.bids)
    return [
        *state.unseen,
        *state.pot,
        *(card for turn in state.history if turn.result != "carried" for card in turn.pot),
    ]


def waves_cards(state, dealt):
    rules, reveals = state.rules, [past for past in state.history if isinstance(past, Revealed)]
    discards = not (rules.reshuffle or rules.keep_hand)
    gone = [card for deal in dealt[:-1] for hand in deal.values() for card in hand] if discards else []
    reveals = [past for past in reveals if past.round == state.round or not (discards or rules.reshuffle)]
    played = [card for past in reveals for card in past.cards.values() if card != "stop"]
    assert not dealt or state.held == tuple(map(len, state.hands))
    return [*state.deck, *gone, *played, *(card for hand in state.hands for card in hand or ())]


CARDS = {"auction": auction_cards, "waves": waves_cards}


def test_every_game_is_in_this_suite():
    assert (
        set(CARDS) == {name for name, game in GAMES.items() if game.refereed} == {rules.design for rules in RULE_SETS}
    )


@every_rule_set
def test_cards_are_conserved(rules):
    for record in random_games(rules, 4):
        dealt = []
        for step, state in positions(record):
            dealt += [step.values] if step.kind == "hand" else []
            assert Counter(CARDS[rules.design](state, dealt)) == Counter(rules.deck)
        assert record.outcome().finished


def with_other_secrets(record, upto, seat, rng):
    """The same public game, in which the other seats were dealt something else."""
    rules, steps = record.rules, list(record.steps[: upto + 1])
    deals = [at for at, step in enumerate(steps) if step.kind in ("power", "hand")]
    if not deals:
        return None
    deal = steps[deals[-1]]
    values = dict(deal.values)
    others = [other for other in values if other != seat]
    if deal.kind == "power":
        values |= zip(others, rng.sample([p for p in rules.powers if p != values[seat]], len(others)), strict=True)
    else:
        [other] = others
        played = [
            s.values[other] for s in steps[deals[-1] :] if s.kind == "play" and s.values.get(other, "stop") != "stop"
        ]
        undealt = game_of(rules).replay(rules, steps).deck
        unplayed = list((Counter(values[other]) - Counter(played)).elements())
        values[other] = (*played, *rng.sample([*undealt, *unplayed], len(unplayed)))
    steps[deals[-1]] = deal._replace(values=values)
    return game_of(rules).replay(rules, steps)


def has_secrets(rules):
    """Where a power settles turns, or a hand is kept, another deal would have made another public game."""
    if rules.design == "waves":
        return not rules.keep_hand
    return len(rules.powers) > 2 and not rules.powers_public and rules.powers_only_score


@pytest.mark.parametrize(
    "rules",
    [rules for rules in RULE_SETS if has_secrets(rules)],
    ids=lambda rules: rules.name,
)
def test_a_view_leaks_nothing(rules):
    rng, differed = Random(1), 0
    for record in random_games(rules, 2):
        for upto, (_, state) in enumerate(positions(record)):
            seat = rng.randrange(rules.seats)
            if state.need() and (twin := with_other_secrets(record, upto, seat, rng)):
                differed += twin != state
                assert twin.view(seat) == state.view(seat)
                assert twin.view(None) == state.view(None)
    assert differed > 2


@every_rule_set
def test_a_position_never_changes_and_offers_only_legal_moves(rules):
    [record] = random_games(rules, 1)
    for _, state in positions(record):
        need, before = state.need(), copy.deepcopy(state)
        if need and need.kind not in ("power", "hand", "preview"):
            first = {seat: state.options(seat)[0] for seat in need.seats}
            for seat in need.seats:
                assert seat == TABLE or tuple(state.view(seat).options) == tuple(state.options(seat))
                assert all(state.apply(need.met(first | {seat: option})) != state for option in state.options(seat))
        assert state == before
