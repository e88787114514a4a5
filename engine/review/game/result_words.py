"""Games' results in words."""

from collections.abc import Mapping, Sequence
from typing import Any

import polars as pl

from engine.core.rules import Rules
from engine.core.words import count, listed, number
from engine.games.register import game_of
from engine.store.listing import Census


def scores(game: Mapping[str, Any]) -> str:
    """For a row of the games' listing: "Ann (fire) 76, Bo (earth) 64"."""
    seats = zip(game["players"], game["powers"], game["scores"], strict=True)
    return ", ".join(
        name + (f" ({power})" if power else "") + ("" if score is None else f" {number(score)}")
        for name, power, score in seats
    )


def result(game: Mapping[str, Any]) -> str:
    if not game["finished"]:
        return "Unfinished"
    if not game["scored"]:
        return "No score: a power is unknown" if game["slip"] is None else "No score"
    return "Draw" if game["drawn"] else won(game["winners"], len(game["players"]))


def won(winners: Sequence[str], seats: int) -> str:
    if len(winners) in (0, seats) and len(winners) != 1:
        return f"The table {'won' if winners else 'lost'}"
    return f"{listed(winners)} won{' together' * (len(winners) > 1)}"


def _remark(game: Mapping[str, Any]) -> str:
    remarks = {
        f"Left out: {game['left_out']}": game["left_out"] is not None,
        "Kept in part": game["slip"] is not None,
        "Scores only": game["scores_only"],
    }
    return "; ".join(text for text, holds in remarks.items() if holds)


def readable(found: pl.DataFrame) -> pl.DataFrame:
    """The games' listing as a table for people."""
    games = found.to_dicts()
    return found.select(
        Id="game_id",
        Game="game",
        Rules="rules",
        Version=pl.col("version").fill_null(""),
        Playtest=pl.col("playtest").fill_null(""),
        Scores=pl.Series([scores(game) for game in games], dtype=pl.String),
        Result=pl.Series([result(game) for game in games], dtype=pl.String),
        **{"Played by": pl.when("with_bots").then(pl.lit("with bots")).otherwise(pl.lit("people"))},
        Turns="turns",
        From=pl.coalesce("file", "origin"),
        Remark=pl.Series([_remark(game) for game in games], dtype=pl.String),
    )


def completeness(census: Census) -> str:
    """How many games a page is about, and which of them it cannot use in full."""
    gaps = {
        "unfinished (no result)": census.games - census.finished,
        "with an unknown power or play (no result)": census.finished - census.scored,
        "with only a result": census.scores_only,
        "kept in part": census.slips,
    }
    parts = [f"{n:,} {gap}" for gap, n in gaps.items() if n]
    text = f"From {count(census.games, 'game')}" + (f", including {listed(parts)}." if parts else ".")
    return text + (f" You have left out {census.left_out:,} more." if census.left_out else "")


def unchecked(rules: Rules) -> str:
    """What has to be said of a design without a referee."""
    return "" if game_of(rules).refereed else "Nothing was checked: these rules have no referee."


def moment(round_: int, turn: int, rounds: bool = True) -> str:
    """The one way to name a turn. Where a game has no `rounds`, they go unsaid."""
    return f"round {round_}, turn {turn}" if rounds else f"turn {turn}"
