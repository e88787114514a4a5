"""Training, keeping and restricting learners, with short lessons."""

from random import Random

import pytest

from engine.core.choosing import LEARNER, Learnt
from engine.core.errors import FacedownError
from engine.core.referee import play_out
from engine.games.register import game_of, simulator_of
from engine.games.waves.rules.cards import FACES
from engine.lab.learning import keeping, players
from engine.lab.running import Bench
from engine.rulesets.catalogue import built_in
from engine.stats.simulation import Match
from tests.games.test_learning import any_learner

MANA, GOPS, WAVES = (built_in()[name] for name in ("mana", "gops", "waves"))


@pytest.fixture(autouse=True)
def short_lessons(monkeypatch, tmp_path):
    monkeypatch.setattr(players, "EFFORT", 0.005)
    monkeypatch.setenv("FACEDOWN_CACHE", str(tmp_path / "cache"))


def stop(share, doing):
    raise KeyboardInterrupt(doing)


@pytest.mark.parametrize("rules", [MANA, WAVES])
def test_a_short_lesson_beats_random_play_in_the_kernel_and_from_a_seats_view(rules, monkeypatch):
    monkeypatch.setattr(players, "EFFORT", 0.02)
    [totals] = Bench(1000).play([Match.against(rules, LEARNER, "random")])
    game, rng = game_of(rules), Random(1)
    bots = [game.bot(LEARNER, players.learnt(rules).weights), game.bot("random")]
    won = sum(play_out(game.start(rules), bots, rng)[1].outcome().winner == 0 for _ in range(12))
    assert totals["share:0"].value > 0.75
    assert won >= 7


def test_a_seed_gives_one_player_whatever_became_of_its_file(tmp_path):
    first = players.learnt(GOPS, 5)
    assert players.learnt(GOPS.changed({"name": "mine"}), 5, watch=stop) == first
    [file] = (tmp_path / "cache").rglob("*.json")
    file.write_bytes(file.read_bytes()[:99])
    assert players.learnt(GOPS, 5) == first != players.learnt(GOPS, 6)


def test_a_cache_folder_that_cannot_be_written_costs_only_time(tmp_path):
    (tmp_path / "cache").write_text("a file in the way")
    assert keeping.kept(keeping.place(GOPS), lambda: [1]) == [1]


def test_a_changed_rule_set_starts_from_its_parents_player():
    far = WAVES.changed({"hand_size": 6, "counts": "all", "nobody": "nearest", "win": "most"})
    for parent, given in ((WAVES, None), (far, far)):
        child = players.learnt(parent.changed({"max_plays": 4}), parent=given).weights
        pairs = zip(child, players.learnt(parent, watch=stop).weights, strict=True)
        assert 0 < max(abs(new - old) for new, old in pairs) < 0.05


def test_a_lesson_that_is_stopped_keeps_nothing(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        players.learnt(WAVES, watch=stop)
    assert not [*tmp_path.rglob("*.json")]


def test_rules_that_it_cannot_learn_get_a_reason_at_once(monkeypatch):
    huge = MANA.changed({"values": [1000] * 5, "multiplier": 100, "bids": list(range(991, 1001))})
    for rules, reason in ((huge, "limit of about two billion"), (built_in()["freeform"], "no referee")):
        with pytest.raises(FacedownError, match=reason):
            players.learnt(rules)
    monkeypatch.setattr(players, "compiler_missing", lambda: True)
    assert "Numba" in players.why_no_learner(MANA)


def choices(rules, without, games, seed=1, sureness=1):
    """What a restricted player in the first seat saw, and did."""
    weights = tuple(sureness * weight for weight in any_learner(seed).weights)
    match = Match.among(rules, LEARNER).played_by(Learnt(weights, without), any_learner(9))
    for steps, _ in simulator_of(rules).kernel(match).trace("test", games):
        state = game_of(rules).start(rules)
        for step in steps:
            if not state.need().chance and 0 in step.values:
                yield state.view(0), step.values[0]
            state = state.apply(step)


def is_high(view, bid):
    return 2 * view.options.index(bid) > len(view.options) - 1


def wanted_by(view):
    return tuple(any(power in card.symbols for card in view.pot) for power in view.powers)


def face(view):
    return sum(card.value for card in view.pot)


def has_entry_to_play(view):
    return not view.resolving and not view.board.tables[0] and any(card in FACES for card in view.hand)


OPEN, HIGHEST = built_in()["mana-open"], WAVES.changed({"waves": ["highest value"]})
FORBIDDEN = {
    "bluffing": (OPEN, lambda view, bid: wanted_by(view) == (False, False) and is_high(view, bid)),
    "blocking": (OPEN, lambda view, bid: wanted_by(view) == (False, True) and is_high(view, bid)),
    "saving": (OPEN, lambda view, bid: wanted_by(view) == (False, True) and bid < view.options[len(view.options) // 2]),
    "big-cards": (OPEN, lambda view, bid: face(view) > 3 and is_high(view, bid)),
    "small-cards": (OPEN, lambda view, bid: face(view) <= 3 and bid > view.options[0]),
    "redraw": (WAVES, lambda view, card: card == "redraw" and len(view.options) > 1),
    "stalling": (
        HIGHEST,
        lambda view, card: (
            has_entry_to_play(view)
            and len(view.hand) > 1
            and FACES.get(card, (0,))[0] < max(FACES.get(held, (0,))[0] for held in view.hand)
        ),
    ),
}


@pytest.mark.parametrize("name", FORBIDDEN)
def test_a_restricted_player_never_makes_a_move_that_a_whole_one_does(name):
    rules, forbidden = FORBIDDEN[name]
    assert any(forbidden(*choice) for choice in choices(rules, "", 10))
    assert not any(forbidden(*choice) for choice in choices(rules, name, 10))


SMALL = MANA.changed({"cards": ["2 fire", "2 earth", "3 water"], "bids": [1, 2, 3], "rounds": 1, "tie": "discard"})
SHOWN = SMALL.changed({"powers_public": True})
BLIND = {
    "own-power": (SMALL, lambda view: view.turn == 1 and view.pot),
    "rival-power": (SHOWN, lambda view: view.turn == 1 and (view.pot, view.powers[0])),
    "counting": (
        GOPS.changed({"values": [1, 2, 3], "bids": [1, 2, 3, 4, 5], "tie": "discard"}),
        lambda view: view.turn == 2 and (view.pot, view.unseen, view.options, view.history[0].takers),
    ),
}


@pytest.mark.parametrize("name", BLIND)
def test_what_a_player_cannot_see_does_not_change_its_move(name):
    """With very large weights a player is sure of its move, so the same sight must give the same move."""
    rules, sight = BLIND[name]

    def undecided(without):
        made = {}
        for seed in range(4):
            for view, move in choices(rules, without, 100, seed, 300):
                if seen := sight(view):
                    made.setdefault((seed, seen), set()).add(move)
        return sum(len(moves) > 1 for moves in made.values())

    assert undecided(name) == 0 < undecided("")
