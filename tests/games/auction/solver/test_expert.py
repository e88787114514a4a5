import subprocess
import sys
from random import Random

import pytest

from engine.core.referee import Step, play_out
from engine.games.auction import AUCTION
from engine.games.auction.lab import simulation
from engine.games.auction.solver.belief import belief
from engine.games.auction.solver.expert import _draw
from tests.browsing import ROOT
from tests.games.auction.solver.oracle import one_round
from tests.playing import Auction, rules_like

EXPERT = AUCTION.bot("expert")


def game(rules, *bots, seed=1):
    return play_out(AUCTION.start(rules), [AUCTION.bot(bot) for bot in bots], Random(seed))


def choices_along(rules, powers, steps):
    """What the expert would bid in the first seat at each turn, from the same source of chance."""
    state, rng, made = AUCTION.start(rules).apply(Step("power", 0, 0, dict(enumerate(powers)))), Random(7), []
    for step in steps[1:]:
        if step.kind == "bid":
            made.append(EXPERT.choose(state.view(0), rng))
        state = state.apply(step)
    return made


@pytest.mark.parametrize(("rules", "hidden"), [("mana", True), ("mana-open", False)])
def test_the_opponents_power_changes_its_choices_only_when_powers_are_public(rules, hidden):
    rules = rules_like(rules)
    steps, _ = game(rules, "random", "reader")
    one, other = (choices_along(rules, ("earth", rival), steps) for rival in ("water", "fire"))
    assert len(one) == 30
    assert (one == other) == hidden


def test_the_order_of_the_cards_to_come_changes_no_choice():
    rules = rules_like("mana")
    steps, _ = game(rules, "random", "reader")
    later = iter([step.values for step in steps[17:] if step.kind == "card"][::-1])
    reordered = steps[:17] + [step._replace(values=next(later)) if step.kind == "card" else step for step in steps[17:]]
    one, other = (choices_along(rules, ("earth", "fire"), line) for line in (steps, reordered))
    assert one[:8] == other[:8] and one != other


@pytest.mark.parametrize("rival", ["matcher", "reader"])
def test_it_reads_its_opponents_power_from_their_bids(rival):
    for seed in range(3):
        steps, end = game(rules_like("mana"), "random", rival, seed=seed)
        believed = belief(AUCTION.replay(end.rules, steps[:-1]).view(0), 1)
        assert end.powers[0] not in believed.powers
        assert believed.chances.sum() == pytest.approx(1)
        assert believed.chances[believed.powers.index(end.powers[1])] > 0.8


def test_it_saves_its_winning_bid_for_the_better_card():
    table = Auction(one_round(["1 water", "2 water", "5 water"], [1, 2, 3], "discard"), "earth", "fire")
    state = table.turn("2 water", 2, 3).state
    for card, best in zip(state.unseen, (1, 3), strict=True):
        view = state.apply(state.need().met({-1: card})).view(0)
        assert {EXPERT.choose(view, Random(seed)) for seed in range(10)} == {best}


def test_possible_piles_hold_no_card_twice_and_use_the_unseen_evenly():
    piles = _draw(12, 3, 8, Random(1))
    assert [len(set(pile)) for pile in piles] == [3] * 8
    assert sorted(card for pile in piles for card in pile) == sorted([*range(1, 13)] * 2)


@pytest.mark.parametrize("rival", ["random", "reader"])
def test_it_wins_most_games_from_either_seat(rival):
    rules, won = rules_like("mana"), 0
    for seed in range(12):
        seat = seed % 2
        won += game(rules, *[("expert", rival), (rival, "expert")][seat], seed=seed)[1].outcome().winner == seat
    assert won >= 9


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("gops", {}),
        ("mana", {"values": [-3, 1, 4], "tie_break": ["own", "power:fire"], "multipliers": {"fire": 3}}),
        ("mana", {"refund": [{"when": "lost", "pot": "own"}]}),
        ("mana", {"tie": "split", "multiplier": 0}),
        ("mana", {"tie": "discard", "rounds": 6, "bids": [0, 0, 1, 1, 5, 9, 1000]}),
        ("mana", {"rounds": 6, "bids": [4] * 5}),
        ("mana", {"values": [0], "rounds": 1}),
        ("mana", {"powers": list("abcdefgh"), "symbols_per_card": [1], "values": [1, 9], "rounds": 2}),
    ],
)
def test_it_finishes_a_game_under_any_rules(name, keys):
    assert game(rules_like(name, **keys), "expert", "expert")[1].outcome().finished


def test_at_three_players_it_plays_as_the_blocker_and_says_so(facedown):
    rules = rules_like("mana-3p")
    assert game(rules, "expert", "random", "expert") == game(rules, "blocker", "random", "blocker")
    ran = facedown("simulate", "--rules", "mana-3p", "--bots", "expert,random,random", "--games", 2)
    assert "plays as the blocker" in ran.err


def test_it_joins_no_study_or_sample_unless_chosen():
    assert "expert" in simulation.slow_bots()
    assert "expert" not in (*simulation.usual_bots(rules_like("mana")), *AUCTION.sample_bots)


def test_it_never_waits_for_the_compiler():
    script = (
        "import random, sys; from engine.games.auction import AUCTION as game;"
        "from engine.rulesets.catalogue import built_in;"
        "from engine.core.referee import play_out;"
        "play_out(game.start(built_in()['mana']), [game.bot('expert')] * 2, random.Random(1)); print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, encoding="utf-8", check=True)
    assert "engine.games.auction.solver.sweep" in done.stdout.split() and "numba" not in done.stdout.split()
