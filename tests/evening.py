"""An evening's games between people, and the odd kinds of game that a record can hold."""

import datetime as dt
from dataclasses import replace

from engine.core.record import Moment, Note, Player, Rating, Record
from engine.core.referee import Outcome, Step
from engine.games.register import game_of
from engine.review.sample_games import bot_games
from engine.rulesets.catalogue import built_in

FRIDAY = dt.date(2026, 3, 13)


def played(games=4, rules="mana", names=("Red", "Blue"), seed=1, **changes):
    """Bots' games, as if people had played them on one evening."""
    rules = built_in()[rules]
    players = tuple(Player(name) for name in names)
    usual = {"players": players, "session": "Friday", "date": FRIDAY, "origin": "import"}
    return [replace(record, **{**usual, **changes}) for record in bot_games(rules, games, seed)]


def result(rules, scores=None, names=None, powers=None, winners=None, together=False, steps=()):
    """A game without a referee. Unless `winners` are given, the scores decide."""
    game, seats = game_of(rules), len(scores or names or powers)
    steps = [*([Step("power", 0, 0, dict(enumerate(powers)))] if powers else []), *steps]
    stated = game.judge(rules, scores) if winners is None else Outcome(True, scores, winners, together)
    players = tuple(map(Player, names or "ABCDEFGH"[:seats]))
    return Record("1", players, steps, game.replay(rules, steps), stated=stated, origin="import")


def with_steps(record, steps, **changes):
    return replace(record, steps=steps, state=game_of(record.rules).replay(record.rules, steps), **changes)


def odd_games(names=("Red", "Blue"), words="Tense"):
    """One of each kind, by its label."""
    whole, waves = played(1, names=names)[0], played(1, "waves", names)[0]
    bid = Moment("bid", 1, 2, 0)
    games = {
        "annotated": replace(
            whole,
            notes=[Note(0, 0, None, f"{words} throughout"), Note(1, 2, 1, f"{words} here")],
            ratings=[Rating(0, 5, 4, 3, words), Rating(1, fun=2)],
            marks={bid: "worked out", bid._replace(turn=3): "uncertain"},
            seconds={bid: 4.5, bid._replace(seat=1): 2},
            minutes=12,
        ),
        "unfinished": with_steps(whole, whole.steps[:10]),
        "slip": with_steps(whole, whole.steps[:9], stated=whole.outcome(), slip=f"{words} slip."),
        "scores": with_steps(whole, [], stated=whole.outcome()),
        "no power": with_steps(whole, [Step("power", 0, 0, {0: None, 1: None}), *whole.steps[1:]]),
        "left out": replace(whole, left_out=words),
        "unstarted": with_steps(whole, []),
        "waves": waves,
        "waves cut": with_steps(waves, waves.steps[:4]),
        "waves scores": with_steps(waves, [], stated=waves.outcome()),
    }
    return {label: replace(record, label=label) for label, record in games.items()}


def rows(store, sql, *values):
    with store.read() as con:
        return con.execute(sql, values).fetchall()
