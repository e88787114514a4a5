"""Whole small games: the solver against the referee and SciPy."""

from random import Random

import pytest

from engine.core.judged_bids import LIMITS, NoExactAnswer
from engine.games.auction.solver import budget, patterns, piles, sweep
from engine.games.auction.solver.position import NOTHING, Position, worth
from tests.games.auction.solver.oracle import TIES, Oracle, one_round, position_of
from tests.playing import Auction, rules_like

FOUR = ("1 fire", "2 earth/water", "4 earth/fire", "5 water")
LOSSES = ("-2 fire", "3 water", "-1 earth/water", "2 earth")
GAMES = {
    "powers": (FOUR, (1, 2, 3, 4), {}),
    "cards worth the same to both": (("1 water", "2 earth/fire", "2 water", "5 water"), (1, 2, 3, 4), {}),
    "spare bids": (FOUR[:3], (1, 2, 4, 9), {}),
    "repeated bids and cards": (("3 fire", "3 fire", "2 earth", "0 earth"), (1, 1, 5, 5), {}),
    "repeated spare bids": (FOUR[:3], (0, 0, 2, 2, 2, 7), {"multiplier": 0}),
    "losses": (LOSSES, (1, 2, 3, 4), {"multipliers": {"fire": 3}}),
    "losses to the highest, and spare bids": (LOSSES[:3], (1, 2, 4, 9), {"negative_to": "highest"}),
    "losses, spare bids and a tie-break": (LOSSES[:3], (1, 2, 2, 4), {"tie_break": ["own"]}),
    "tie-breaks by power": (FOUR, (1, 2, 3, 4), {"tie_break": ["own", "power:fire"], "equal_bids": "cancel"}),
    "an even deck with a favourite": (("1", "2", "-4"), (1, 2, 3), {"tie_break": ["power:earth"]}),
    "one card": (FOUR[:1], (1, 2), {}),
}


def random_line(state, rng, ties=0.4):
    """The states before each card of a game in which ties are common."""
    states = []
    while state.need():
        states.append(state)
        state = state.apply(state.deal(rng))
        shared = sorted(set(state.hands[0]) & set(state.hands[1]))
        bids = [rng.choice(shared)] * 2 if shared and rng.random() < ties else map(rng.choice, state.hands)
        state = state.apply(state.need().met(dict(enumerate(bids))))
    return states


@pytest.fixture(autouse=True)
def compiled(monkeypatch):
    monkeypatch.setattr(sweep, "_CELLS_UNCOMPILED", -1)


def opening(cards, bids, tie, **keys):
    return Auction(one_round(cards, bids, tie, **keys), "earth", "fire").state


@pytest.mark.parametrize("tie", TIES)
@pytest.mark.parametrize("game", GAMES)
def test_every_payoff_along_a_game_is_what_the_referee_and_scipy_make_it(game, tie, monkeypatch):
    cards, bids, keys = GAMES[game]
    start, oracle, rng = opening(cards, bids, tie, **keys), Oracle(), Random(1)
    for at, skipped in enumerate((0, 0, 1, 1, 1, 2)):
        monkeypatch.setattr(sweep, "_CELLS_UNCOMPILED", (-1, 10**6)[at % 2])
        states = random_line(start, rng)[min(skipped, len(cards) - 1) :]
        line = [position_of(state) for state in states]
        for state, position, payoffs in zip(states, line, sweep.solve(line), strict=True):
            assert sweep.value(position, payoffs) == pytest.approx(oracle.value(state), abs=1e-7)
            for card in state.unseen:
                expected = pytest.approx(oracle.matrix(state, card), abs=1e-7)
                assert payoffs[worth(state.rules, state.powers, [card])] == expected
                contest = piles.turned(position[1:3], position.cards.index(worth(state.rules, state.powers, [card])))
                assert sweep.solve_contests(position, [contest])[0] == expected


@pytest.mark.parametrize("tie", TIES)
@pytest.mark.parametrize("bids", [range(1, 8), range(1, 10), (1, 1, 2, 3, 3, 3, 4, 5)], ids=str)
def test_a_later_position_has_the_same_answer_alone_as_within_its_round(bids, tie, monkeypatch):
    monkeypatch.setattr(sweep, "_CELLS_A_TASK", 20_000)
    start = opening((*FOUR, "3 fire", "3 earth", "1 water"), bids, tie)
    line = [position_of(state) for state in random_line(start, Random(2), ties=0.7)]
    for position, within in list(zip(line, sweep.solve(line), strict=True))[1:]:
        [alone] = sweep.solve([position])
        assert alone.keys() == within.keys()
        for card in alone:
            assert alone[card] == pytest.approx(within[card], abs=1e-8)


@pytest.mark.parametrize("tie", TIES)
def test_swapping_the_players_only_changes_the_sign(tie):
    cards = ((1, 2), (2, 2), (3, 6), (4, 4), (8, 4), (10, 5))
    position = Position(((1, 3, 4, 6, 8, 10), (2, 3, 4, 5, 9, 10)), cards, NOTHING, tie)
    swapped = Position(position.hands[::-1], tuple(sorted(card[::-1] for card in cards)), NOTHING, tie)
    first, second = (sweep.value(one, sweep.solve([one])[0]) for one in (position, swapped))
    assert abs(first) > 0.1
    assert first == pytest.approx(-second)


def test_hands_that_interleave_alike_share_one_pattern():
    one, other, unlike = (
        patterns.reachable(hands, 2, True)[-1].keys for hands in (((2, 5), (3, 5)), ((1, 9), (4, 9)), ((1, 9), (4, 8)))
    )
    assert one == other != unlike


def gops(cards, tie="carry"):
    numbers = list(range(1, cards + 1))
    return position_of(Auction(rules_like("gops", bids=numbers, values=numbers, tie=tie)).state)


def test_progress_rises_to_the_end_and_raising_from_it_stops_the_work(monkeypatch):
    monkeypatch.setattr(sweep, "_CELLS_A_TASK", 5000)
    shares, filled, fill = [], [], sweep._fill
    monkeypatch.setattr(sweep, "_fill", lambda *task: filled.append(fill(*task)))
    monkeypatch.setattr(sweep, "threads", lambda: 2)
    sweep.solve([gops(7)], shares.append)
    assert shares == sorted(shares) and (shares[0], shares[-1]) == (0, 1)
    tasks = len(filled)

    def stop_early(share):
        if share > 0.1:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        sweep.solve([gops(7)], stop_early)
    assert len(filled) - tasks < tasks / 2


def test_the_number_of_threads_changes_no_answer(monkeypatch):
    monkeypatch.setattr(sweep, "_CELLS_A_TASK", 5000)
    answers = []
    for threads in (1, 5):
        monkeypatch.setattr(sweep, "threads", lambda threads=threads: threads)
        answers.append([game.tolist() for game in sweep.solve([gops(6)])[0].values()])
    assert answers[0] == answers[1]


def test_running_out_of_memory_is_explained(monkeypatch):
    def refuse(*_):
        raise MemoryError

    for module, name in ((sweep, "_blank"), (patterns, "reachable")):
        monkeypatch.setattr(module, name, refuse)
        with pytest.raises(NoExactAnswer, match="ran out of memory"):
            sweep.solve([gops(3)])


@pytest.mark.parametrize("tie", TIES)
@pytest.mark.parametrize("bids", [range(1, 8), range(1, 10)], ids=str)
def test_the_estimate_counts_about_as_many_matrices_as_are_solved(bids, tie, monkeypatch):
    position = position_of(opening((*FOUR, "3 fire", "3 earth", "1 water"), bids, tie))
    solved = []

    def count_only(hands, cards, later, now, chosen):
        solved.append(cards.contest_counts[hands.chains[chosen]].sum())
        now.values[:] = 0

    monkeypatch.setattr(sweep, "_fill", count_only)
    sweep.solve([position])
    for name in ("_SECONDS_A_CUBE", "_SECONDS_TO_PLAN_A_CELL", "_SECONDS_TO_PLAN_A_CARD"):
        monkeypatch.setattr(budget, name, 0)
    monkeypatch.setattr(budget, "_SECONDS_A_GAME", budget.threads())
    assert budget.estimate(position).seconds == pytest.approx(sum(solved), rel=0.25)


def test_any_round_of_mana_fits_the_limits_and_full_gops_does_not():
    rules, rng = rules_like("mana"), Random(3)
    for _ in range(20):
        pile = rng.sample(rules.deck, rules.pile_size)
        budget.estimate(Position.of(rules, ("earth", "fire"), [rules.full_hand] * 2, pile)).check(LIMITS)
    with pytest.raises(NoExactAnswer, match=r"too big.*It would take about .* of memory"):
        budget.estimate(gops(13)).check(LIMITS)
    with pytest.raises(NoExactAnswer, match="takes 15 at most"):
        budget.estimate(gops(16))
