"""Keeping what the solver worked out, so that nothing is solved twice."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from duckdb import DuckDBPyConnection as Connection

from engine.core.judged_bids import Contest, JudgedBid, Option, RoundReview
from engine.store.tables import insert

Rows = list[tuple[Any, ...]]
TABLES = ("solved_rounds", "solved_turns", "solved_bids")


def keep_reviews(con: Connection, reviews: Mapping[int, Sequence[RoundReview]]) -> None:
    """Store rounds by their games' ids. A round that is already kept gives way only to a review of more of it."""
    kept = con.execute(
        "SELECT game_id, round, count(turn) FROM solved_rounds LEFT JOIN solved_turns USING (game_id, round) "
        "WHERE game_id IN (SELECT unnest(?)) GROUP BY ALL",
        [list(reviews)],
    )
    lengths = {(game_id, number): turns for game_id, number, turns in kept.fetchall()}
    rounds: Rows = []
    turns: Rows = []
    bids: Rows = []
    for game_id, one in ((game_id, one) for game_id, game in reviews.items() for one in game):
        place = game_id, one.round
        if place in lengths:
            if lengths[place] >= len(one.contests):
                continue
            for table in TABLES:
                con.execute(f"DELETE FROM {table} WHERE game_id = ? AND round = ?", place)
        rounds.append((game_id, *one[:-1]))
        for contest in one.contests:
            turns.append((*place, *contest[:-1], *_tie_facts(*contest.choices)))
            bids += [(*place, *_bid_row(contest, choice)) for choice in contest.choices]
    for table, rows in zip(TABLES, (rounds, turns, bids), strict=True):
        insert(con, table, rows)


def _tie_facts(first: JudgedBid, second: JudgedBid) -> tuple[bool, bool, float]:
    chance = sum(a.chance * b.chance for a in first.options for b in second.options if a.bid == b.bid)
    return len(first.options) + len(second.options) > 2, first.bid == second.bid, chance


def _bid_row(contest: Contest, choice: JudgedBid) -> tuple[Any, ...]:
    blind_cost = fmean(option.cost for option in choice.options)
    best_bid = sum(option.bid * option.chance for option in choice.options)
    return (
        contest.turn, choice.seat, contest.cards_left, contest.pot, choice.bid, choice.cost, blind_cost, best_bid,
        len(choice.options), len(choice.good), json.dumps(choice.options),
    )  # fmt: skip


def kept_review(con: Connection, game_id: int) -> list[RoundReview]:
    def rows(columns: str, table: str) -> list[Any]:
        return con.execute(f"SELECT {columns} FROM {table} WHERE game_id = ? ORDER BY ALL", [game_id]).fetchall()

    choices, contests = defaultdict(list), defaultdict(list)
    for number, turn, seat, bid, options in rows("round, turn, seat, bid, options", "solved_bids"):
        choices[number, turn].append(JudgedBid(seat, bid, tuple(Option(*option) for option in json.loads(options))))
    for number, *facts in rows("round, turn, cards_left, card, pot, card_order, luck", "solved_turns"):
        contests[number].append(Contest._make([*facts, tuple(choices[number, facts[0]])]))
    return [
        RoundReview._make([*facts, tuple(contests[facts[0]])])
        for facts in rows("round, margin, unreviewed, deal, remark", "solved_rounds")
    ]


def keep_solution(con: Connection, position: str, solution: Mapping[str, Any]) -> None:
    insert(con, "solved_positions", [(position, json.dumps(solution))])


def kept_solution(con: Connection, position: str) -> dict[str, Any] | None:
    found = con.execute("SELECT solution FROM solved_positions WHERE position = ?", [position]).fetchone()
    return None if found is None else dict(json.loads(found[0]))
