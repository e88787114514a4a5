"""Seeded random games hold every game, and every key, to the same invariants."""

import copy
from collections import Counter
from random import Random

import polars as pl
import pytest

from engine.core.record import Player, Record
from engine.core.referee import TABLE, play_out
from engine.games.register import GAMES, game_of
from engine.games.waves.rules.history import Revealed
from engine.intake.importing import import_bytes
from engine.rulesets.catalogue import built_in
from engine.store.loading import load_games
from tests.playing import NAMES, rules_like, stored

RULE_SETS = [
    *(rules for rules in built_in().values() if game_of(rules).refereed),
    rules_like("mana-air", name="split", players=4, tie="split", multiplier=3),
    rules_like("mana-3p", name="all-bid", tie_bidders="all", symbols_per_card=[0, 3], rounds=2),
    rules_like(
        "mana",
        name="own-deck",
        cards=["1 fire", "1 fire", "0", "4 earth/water"],
        rounds=2,
        bids=[1, 1, 5],
        tie="discard",
    ),
    rules_like("waves", name="house", counts="all", modifiers="wide", nobody="replay", win="most", clash="first_last"),
    rules_like(
        "waves",
        name="long",
        reshuffle=True,
        rounds=7,
        hand_size=4,
        after_stop="one_card",
        clash="cancel",
        modifier_cards={"redraw": 20},
    ),
    rules_like(
        "waves",
        name="own-cards",
        waves=["highest sum", "lowest sum", "lowest sum", "7s win", "highest hearts"],
        markers={"7s win": 2},
        nobody="nearest",
        tie_break=["trailing"],
        max_plays=4,
        hand_size=6,
        loser_draws=2,
        modifier=[
            {"name": "Davy's locker", "copies": 6, "does": ["lift", "redraw", "change-suit"]},
            {"name": "shield", "copies": 6, "does": ["swap", "knock-out", "flip", "prevent"]},
        ],
    ),
]
every_rule_set = pytest.mark.parametrize("rules", RULE_SETS, ids=lambda rules: rules.name)


def random_games(rules, games=8):
    game = game_of(rules)
    for seed in range(games):
        steps, state = play_out(game.start(rules), [game.bot("random")] * rules.seats, Random(seed))
        yield Record(str(seed), tuple(map(Player, NAMES[: rules.seats])), steps, state)


def positions(record):
    state = game_of(record.rules).start(record.rules)
    for step in record.steps:
        state = state.apply(step)
        yield step, state


def auction_cards(state, dealt):
    for seat, hand in enumerate(state.hands):
        spent = [turn.bids[seat] for turn in state.history if turn.round == state.round and seat in turn.bids]
        assert sorted([*hand, *spent]) == sorted(state.rules.bids)
    return [
        *state.unseen,
        *state.pot,
        *(card for turn in state.history if turn.result != "carried" for card in turn.pot),
    ]


def waves_cards(state, dealt):
    gone = [] if state.rules.reshuffle else [card for deal in dealt[:-1] for hand in deal.values() for card in hand]
    reveals = [past for past in state.history if isinstance(past, Revealed) and past.round == state.round]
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
    for record in random_games(rules):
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


@pytest.mark.parametrize(
    "rules",
    [r for r in RULE_SETS if r.name not in ("gops", "gops-3p", "vultures", "mana-open")],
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
        if need and need.kind not in ("power", "hand"):
            first = {seat: state.options(seat)[0] for seat in need.seats}
            for seat in need.seats:
                assert seat == TABLE or tuple(state.view(seat).options) == tuple(state.options(seat))
                assert all(state.apply(need.met(first | {seat: option})) != state for option in state.options(seat))
        assert state == before


@every_rule_set
def test_stored_events_replay_to_the_same_state(rules, store):
    records = list(random_games(rules, 4))
    ids = stored(store, records)
    with store.read() as con:
        assert [game.state for game in load_games(con, ids).values()] == [record.state for record in records]


@every_rule_set
def test_a_log_replays_to_the_same_state(rules, store):
    records = list(random_games(rules, 4))
    rows = [{"game": r.label, **row} for r in records for row in game_of(rules).sheet.write(r)]
    as_text = [{key: None if value is None else str(value) for key, value in row.items()} for row in rows]
    result = import_bytes(store, "log.csv", pl.DataFrame(as_text, infer_schema_length=None).write_csv().encode(), rules)
    assert (result.imported, result.refused) == (4, 0)
    with store.read() as con:
        assert [game.state for game in load_games(con, [1, 2, 3, 4]).values()] == [record.state for record in records]
