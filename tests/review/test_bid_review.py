from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from engine.core.errors import StoreError
from engine.core.judged_bids import Contest, JudgedBid, NoExactAnswer, Option, RoundReview, Split
from engine.core.record import Moment, Player
from engine.core.referee import play_out
from engine.games.auction.analysis import best_play
from engine.games.auction.analysis.views.best_play import closeness_to_best
from engine.games.auction.solver import sweep
from engine.games.register import game_of
from engine.review.game import bid_review, bid_review_charts
from engine.review.sample_games import bot_games
from engine.store import solved
from engine.store.database import Store
from engine.store.saving import delete_games
from engine.store.selection import Filter, Selection
from tests.evening import odd_games, played, rows, with_steps
from tests.games.auction.solver.oracle import TIES, Oracle, one_round
from tests.playing import Auction, rules_like, stored

NAMES = ("Red", "Blue")
EIGHT = {"values": [1, 2, 3, 5], "rounds": 3, "bids": [1, 2, 3, 4, 5, 6, 7, 8]}
"""Piles of eight cards: one more than a review covers."""


def eight_card_game(**keys):
    return bot_games(rules_like("mana", **{**EIGHT, **keys}), 1, 2, ("random", "matcher"))[0]


def margin(record):
    first, second = record.outcome().scores
    return float(first - second)


@pytest.mark.parametrize("keys", [*({"tie": tie} for tie in TIES), {"bids": [1, 1, 2, 3, 3, 4, 5, 6, 7]}], ids=str)
def test_the_parts_add_up_to_the_referees_margin(keys):
    record = eight_card_game(**keys)
    rounds = bid_review.review(record)
    assert [[contest.turn for contest in one.contests] for one in rounds] == [[2, 3, 4, 5, 6, 7, 8]] * 3
    assert sum(Split.of(rounds)) == pytest.approx(margin(record))
    whole = bid_review.solver_of(record.rules).review_round(record, 2, True, lambda share: None)
    assert whole.whole and whole.unreviewed == 0
    assert sum(Split.of([whole])) == pytest.approx(whole.margin) == rounds[1].margin
    costs = [[choice.cost for turn in one.contests[-7:] for choice in turn.choices] for one in (whole, rounds[1])]
    assert costs[0] == pytest.approx(costs[1])


def small_game(rules, *turns):
    table = Auction(rules, "earth", "fire")
    for turn in turns:
        table.turn(*turn)
    return table.record()


@pytest.mark.parametrize("tie", TIES)
def test_a_bids_cost_is_what_it_loses_against_the_other_players_best_mix(tie):
    rules, oracle = one_round(["1 fire", "3 earth", "5 earth/water"], [1, 2, 3], tie), Oracle()
    record = small_game(rules, ("3 earth", 2, 2), ("1 fire", 3, 1), ("5 earth/water", 1, 3))
    [one] = bid_review.review(record)
    assert one.deal == pytest.approx(oracle.value(game_of(rules).replay(rules, record.steps[:1])))
    for contest in one.contests:
        state = game_of(rules).replay(rules, record.steps[: 2 * contest.turn - 1])
        game = oracle.matrix(state, next(card for card in state.unseen if str(card) == contest.card))
        first, second = ([option.chance for option in choice.options] for choice in contest.choices)
        value = oracle.value(state) + contest.card_order
        costs = [[option.cost for option in choice.options] for choice in contest.choices]
        assert costs == [pytest.approx(value - game @ second), pytest.approx(first @ game - value)]
    assert max(option.cost for turn in one.contests for option in turn.choices[0].options) > 0.1


def test_luck_and_card_order_favour_nobody_in_the_long_run():
    """Over every order of the cards and every way that best play can go, only the deal is left."""
    rules = one_round(["2 fire", "3 earth", "4 earth/water"], [1, 2, 3])
    game, start = game_of(rules), Auction(rules, "earth", "fire")
    steps, _ = play_out(start.state, [game.bot("random")] * 2, Random(1))
    card_order = []
    for first in range(3):
        cards = [step.values for step in steps[::2]]
        cards.insert(0, cards.pop(first))
        luck = 0
        for mine in (1, 2, 3):
            for theirs in (1, 2, 3):
                bids = [[bid, *sorted({1, 2, 3} - {bid})] for bid in (mine, theirs)]
                turns = zip((card[-1] for card in cards), *bids, strict=True)
                contest = bid_review.review(small_game(rules, *turns))[0].contests[0]
                luck += (
                    contest.luck
                    * contest.choices[0].options[mine - 1].chance
                    * contest.choices[1].options[theirs - 1].chance
                )
        assert luck == pytest.approx(0)
        card_order.append(contest.card_order)
    assert sum(card_order) == pytest.approx(0) and max(card_order) > 0.01


def test_rounded_parts_still_add_up():
    rng = Random(1)
    for _ in range(200):
        parts = [rng.uniform(-9, 9) for _ in range(4)]
        split = Split(*parts, 7 - sum(parts))
        assert sum(split.rounded()) == pytest.approx(7)
        assert split.rounded() == pytest.approx(split, abs=0.1)


@pytest.mark.parametrize(
    ("bid", "options", "said"),
    [
        (1, [(1, 0.0004, 0), (2, 0.9996, 0)], "It cost nothing: best play makes this bid under 0.1% of the time."),
        (2, [(1, 0, 2), (2, 1, 0)], "It cost nothing: this was the only good bid."),
        (1, [(1, 0, 2), (2, 1, 0)], "It gave up 2 points. Best play always bids 2 here."),
        (1, [(1, 0, 0.01), (2, 0.5, 0), (3, 0.5, 0)], "It gave up less than 0.1 points. Best play bids 2 or 3 here."),
        (1, [(1, 1, 0)], "There was no choice."),
    ],
)
def test_a_bid_that_best_play_ever_makes_is_not_blamed(bid, options, said):
    assert bid_review_charts.comment(JudgedBid(0, bid, tuple(Option(*option) for option in options))) == said


def test_the_split_is_shown_from_the_winners_side():
    record = eight_card_game()
    chart = bid_review_charts.split_chart(bid_review.review(record), NAMES)
    assert margin(record) < 0 and chart.title == f"Where did Blue's margin of {-margin(record):.0f} come from?"
    assert chart.table["Points of the margin"].sum() == pytest.approx(-margin(record))


@pytest.mark.parametrize(
    ("label", "reason"),
    [
        ("unfinished", "stopped in its first round"),
        ("scores", "only its scores"),
        ("no power", "power in this game is unknown"),
        ("waves", "no exact answer"),
    ],
)
def test_a_game_that_cannot_be_reviewed_says_why(label, reason):
    with pytest.raises(NoExactAnswer, match=reason):
        bid_review.review(odd_games()[label])


def test_a_round_cut_short_or_in_doubt_is_passed_over_and_the_parts_still_add_up():
    whole = eight_card_game()
    record = with_steps(whole, whole.steps[:-4], marks={Moment("bid", 1, 2, 0): "uncertain"})
    rounds = bid_review.review(record)
    assert [bool(one.contests) for one in rounds] == [False, True, False]
    assert sum(Split.of(rounds)) == pytest.approx(margin(record))
    assert bid_review_charts.remarks(rounds) == [
        "Round 1 cannot be reviewed: the record of a bid or a card in it is uncertain.",
        "Round 3 cannot be reviewed: it was not played to its end.",
    ]
    doubted = bid_review.review(replace(whole, marks={Moment("power", 0, 0, 1): "uncertain"}))
    assert {one.remark for one in doubted} == {"the record of a power is uncertain"}


def test_a_whole_round_that_is_too_big_is_refused_before_it_starts(store):
    [record] = played(1, "gops")
    with pytest.raises(NoExactAnswer, match="too big"):
        bid_review.review_whole_rounds(store, *stored(store, [record]), record, [1], lambda share: None)


def test_a_game_is_solved_once_and_a_whole_round_replaces_its_last_bids(store, monkeypatch):
    record = eight_card_game()
    [game_id] = stored(store, [record])
    partly = bid_review.review_game(store, game_id, record)
    bid_review.review_whole_rounds(store, game_id, record, [2], lambda share: None)
    monkeypatch.delattr(sweep, "solve")
    with store.write() as con:
        solved.keep_reviews(con, {game_id: partly})
    kept = bid_review.review_game(store, game_id, record)
    assert (kept[0], kept[1].whole, kept[2]) == (partly[0], True, partly[2])
    assert rows(store, "SELECT count(*) FROM solved_bids") == [(2 * (7 + 8 + 7),)]


def test_a_review_that_cannot_be_kept_is_still_shown(store, monkeypatch):
    def full(_):
        raise StoreError("The disk is full.")

    record = eight_card_game()
    [game_id] = stored(store, [record])
    monkeypatch.setattr(Store, "write", full)
    assert len(bid_review.review_game(store, game_id, record)) == 3


def test_stopping_keeps_the_games_that_were_done(store):
    def stop_at_the_second(share):
        if share > 0.6:
            raise InterruptedError

    record = eight_card_game()
    stored(store, [record, record, with_steps(record, record.steps[:5])])
    with pytest.raises(InterruptedError):
        bid_review.review_games(store, [1, 2], stop_at_the_second)
    with store.read() as con:
        source = Selection(con, Filter(record.rules))
        assert bid_review.waiting(source) == [2]
        assert bid_review.left_out(source).startswith("Cannot be reviewed: 1 game ")


def made_up_review(costs):
    """Each player has one good bid of two, a 1 for Red and a 2 for Blue. Missing it costs them `costs`."""
    choices = []
    for seat, cost in enumerate(costs):
        good, other = (1, 2) if seat == 0 else (2, 1)
        choices.append(JudgedBid(seat, other if cost else good, (Option(good, 1, 0), Option(other, 0, cost or 1))))
    return [RoundReview(1, 0, 0, 0, None, tuple(Contest(n, 11 - n, "1", 1, 0, 0, tuple(choices)) for n in (5, 6)))]


def reviewed(store, records, costs):
    with_ids = dict(zip(stored(store, records), map(made_up_review, costs), strict=True))
    with store.write() as con:
        solved.keep_reviews(con, with_ids)


def asked(store, question, **chosen):
    with store.read() as con:
        return question(Selection(con, Filter(rules_like("mana"), **chosen)))


def totals(source):
    bids = best_play.BIDS.tallies(source, best_play.GIVEN_UP, best_play.ONE_GOOD)
    return *bids, *best_play.TURNS.tallies(source, best_play.TIED, best_play.BEST_TIES)


def test_the_designers_figures_are_those_of_the_games_reviews(store):
    records = played(3)
    ids = stored(store, records)
    bid_review.review_games(store, ids, lambda share: None)
    with store.write() as con:
        delete_games(con, ids[2:])
        turns = [turn for game_id in ids[:2] for one in solved.kept_review(con, game_id) for turn in one.contests[:-1]]
    made, (given_up, one_good, tied, best) = [choice for turn in turns for choice in turn.choices], asked(store, totals)
    assert (given_up.n, given_up.games) == (72, 2)
    assert given_up.value == pytest.approx(fmean(choice.cost for choice in made))
    assert one_good.x == sum(len(choice.good) == 1 for choice in made)
    assert tied.x == sum(turn.choices[0].bid == turn.choices[1].bid for turn in turns)
    mixes = [[{option.bid: option.chance for option in choice.options} for choice in turn.choices] for turn in turns]
    best_ties = sum(first[bid] * second.get(bid, 0) for first, second in mixes for bid in first)
    assert best.x == pytest.approx(best_ties)
    section = asked(store, closeness_to_best)
    assert "too early to tell" in section.answer and "hindsight" in " ".join([*section.notes, *section.details])
    by_player = dict(section.charts[0].table.select("Player", best_play.GIVEN_UP.label).iter_rows())
    assert by_player == pytest.approx({name: fmean(c.cost for c in made[seat::2]) for seat, name in enumerate(NAMES)})
    for chart in section.charts:
        assert set(asked(store, lambda source, chart=chart: chart.games_behind(source, range(chart.table.height)))) == {
            1,
            2,
        }


def test_a_bots_bids_do_not_pass_for_its_opponents(store):
    reviewed(store, played(3, players=(Player("Red"), Player("Expert bot", "expert"))), [(2, 0)] * 3)
    assert asked(store, totals)[0].value == 2
    assert asked(store, totals, players=("Expert bot",))[0].value == 0
    section = asked(store, closeness_to_best)
    assert section.charts[0].table["Player"].to_list() == ["Expert bot", "Red"]
    assert "Bots' bids count only" in section.notes[0]


def test_one_right_answer_habitual_ties_and_learning_become_findings(store):
    reviewed(store, played(1) * 24, [(3 + game % 2 if game < 12 else 0.5 + game % 2 / 4, 0) for game in range(24)])
    found = {finding.topic: finding for finding in asked(store, best_play.findings)}
    assert [found[topic].strength for topic in ("one-answer", "habitual-ties", "learning")] == ["clear"] * 3
    assert "96 of 96 choices" in found["one-answer"].text and "hindsight" in found["points-given-up"].detail


def test_faultless_play_raises_no_concern_about_the_players(store):
    reviewed(store, played(1) * 24, [(0, 0)] * 24)
    found = {finding.topic: finding.strength for finding in asked(store, best_play.findings)}
    assert found == {"one-answer": "clear", "points-given-up": "none", "habitual-ties": "none"}
