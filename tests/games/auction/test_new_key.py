"""A key that only the referee has heard of is never silently wrong elsewhere."""

from random import Random

import pytest

from engine.core.errors import Place
from engine.core.keys import Trait, key
from engine.games.auction import AUCTION
from engine.games.auction.rules.keys import AuctionRules
from engine.games.auction.rules.referee import AuctionState
from engine.rulesets.catalogue import built_in
from engine.table.log import Row
from tests.games.random_rules import random_games

TRAITS = {name: trait for name, trait in vars(AuctionRules).items() if isinstance(trait, Trait)}


class Undeclared(AuctionRules):
    loser_keeps: bool = False


class Declared(AuctionRules):
    loser_keeps: bool = key(default=False, upsets=[TRAITS["bids_are_spent"]])


def made(design, on=True):
    keys = built_in()["gops"].settings() | {"values": [1, 2, 3, 4, 5, 6], "bids": [1, 2, 3, 4, 5, 6]}
    return design.checked({"name": design.__name__, **keys, "loser_keeps": on})


@pytest.fixture(params=[Undeclared, Declared])
def rules(request, monkeypatch):
    def keeping(state, turn, hands):
        kept = [seat for seat in turn.bids if seat not in turn.leaders]
        return after(state, turn, tuple(state.hands[seat] if seat in kept else hands[seat] for seat in (0, 1)))

    after = AuctionState._after
    monkeypatch.setattr(AuctionState, "_after", keeping)
    return made(request.param)


def test_a_key_upsets_every_trait_until_it_says_which():
    def upset(rules):
        return {name for name in TRAITS if not getattr(rules, name)}

    assert upset(made(Undeclared, False)) == set()
    assert upset(made(Undeclared)) == set(TRAITS)
    assert upset(made(Declared)) == {"bids_are_spent"}


def test_the_facts_follow_the_referee(rules):
    for record in random_games(rules, 50):
        facts = AUCTION.facts(record)
        always_led = [all(seat in turn.leaders for turn in record.state.history[:-1]) for seat in (0, 1)]
        assert [row.forced for row in facts.rows["bids"][-2:]] == always_led
        assert (facts.closeness.decided_turn is None) == isinstance(rules, Undeclared)


def test_a_forgotten_bid_is_worked_out_only_if_no_other_fits(rules):
    rng, marks = Random(1), set()
    for record in random_games(rules, 50):
        written = [{column: str(cell or "") for column, cell in row.items()} for row in AUCTION.sheet.write(record)]
        rows = [
            Row(Place("log"), n, 1, n // 2 + 1, one["player"], one["card"], one["bid"]) for n, one in enumerate(written)
        ]
        at = rng.randrange(len(rows))
        replay = AUCTION.sheet.begin(rules, "1", [*rows[:at], rows[at]._replace(bid="?"), *rows[at + 1 :]])
        AUCTION.sheet.read(replay)
        [mark] = replay.marks.values()
        marks.add(mark)
        assert mark == "uncertain" or replay.steps == record.steps
        assert (replay.result or replay.state.outcome()).scores in (None, record.outcome().scores)
    assert marks == {"worked out", "uncertain"}
