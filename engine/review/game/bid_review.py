"""Reviewing stored games against best play. No connection is open while the solver works."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from engine.core.errors import StoreError
from engine.core.judged_bids import NoExactAnswer, Progress, RoundReview
from engine.core.record import Record
from engine.core.rules import Rules
from engine.core.words import count
from engine.games.register import game_of
from engine.stats.source import Source
from engine.store import solved
from engine.store.database import Store
from engine.store.loading import load_games

if TYPE_CHECKING:
    from engine.games.game_interface import Solver

_GAMES_A_WRITE = 16


def solvable(rules: Rules) -> bool:
    solver = game_of(rules).solver
    return solver is not None and not solver.obstacle(rules)


def solver_of(rules: Rules) -> "Solver[Rules]":
    """Raises `NoExactAnswer`, with the reason, unless these rules are solvable."""
    game = game_of(rules)
    if game.solver is None:
        raise NoExactAnswer(
            f"There is no exact answer for {game.title}: {game.why_no_solver}. The solver takes two-player auctions."
        )
    if reason := game.solver.obstacle(rules):
        raise NoExactAnswer(reason)
    return game.solver


def review(record: Record, progress: Progress = lambda share: None) -> list[RoundReview]:
    """The last bids of each round."""
    solving = solver_of(record.rules)
    if reason := solving.game_obstacle(record):
        raise NoExactAnswer(reason)
    rounds = range(1, solving.rounds_played(record)[-1] + 1)
    return [solving.review_round(record, n, False, _part(progress, n - 1, len(rounds))) for n in rounds]


def review_game(store: Store, game_id: int, record: Record) -> list[RoundReview]:
    """What is kept of a game's review, or else a new one, which is kept if the database can be written to."""
    rounds = store.ask(solved.kept_review, game_id)
    if not rounds:
        rounds = review(record)
        with suppress(StoreError), store.write() as con:
            solved.keep_reviews(con, {game_id: rounds})
    return rounds


def review_whole_rounds(store: Store, game_id: int, record: Record, numbers: Sequence[int], progress: Progress) -> None:
    """Each round is kept as soon as it is done."""
    review_game(store, game_id, record)
    for done, number in enumerate(numbers):
        whole = solver_of(record.rules).review_round(record, number, True, _part(progress, done, len(numbers)))
        with store.write() as con:
            solved.keep_reviews(con, {game_id: [whole]})


def waiting(source: Source) -> list[int]:
    """The games that can be reviewed and have not been, newest first."""
    able = solver_of(source.rules).reviewable(source.rules)
    found = source.query(f"SELECT game_id FROM ({able}) ANTI JOIN solved_rounds USING (game_id) ORDER BY 1 DESC")
    return found["game_id"].to_list()


def left_out(source: Source) -> str:
    """A sentence on the games and rounds that cannot be reviewed, if there are any."""
    able = solver_of(source.rules).reviewable(source.rules)
    [(games, rounds)] = source.query(
        f"SELECT (SELECT count(*) FROM chosen ANTI JOIN ({able}) USING (game_id)), "
        "(SELECT count(remark) FROM solved_rounds SEMI JOIN chosen USING (game_id))"
    ).rows()
    parts = [f"{count(games, 'game')} with an unknown power, only scores or no whole round"] if games else []
    parts += [f"{count(rounds, 'round')} cut short or with an uncertain record"] if rounds else []
    return f"Cannot be reviewed: {', and '.join(parts)}." if parts else ""


def review_games(store: Store, game_ids: Sequence[int], progress: Progress) -> None:
    """Review and keep these games. If it is stopped, those that were done are kept."""
    for start in range(0, len(game_ids), _GAMES_A_WRITE):
        records = store.ask(load_games, game_ids[start : start + _GAMES_A_WRITE])
        reviews = {}
        try:
            for done, (game_id, record) in enumerate(records.items(), start):
                reviews[game_id] = review(record, _part(progress, done, len(game_ids)))
        finally:
            if reviews:
                with store.write() as con:
                    solved.keep_reviews(con, reviews)


def _part(progress: Progress, done: int, parts: int) -> Progress:
    return lambda share: progress((done + share) / parts)
