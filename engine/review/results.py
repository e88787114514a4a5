"""Games' results in words."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from engine.core.words import count, listed, number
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
    return "Draw" if game["drawn"] else f"{game['winner']} won"


def _remark(game: Mapping[str, Any]) -> str:
    remarks = {
        f"Left out: {game['left_out']}": game["left_out"] is not None,
        "Kept in part": game["slip"] is not None,
        "Scores only": game["stated"] and game["slip"] is None,
    }
    return "; ".join(text for text, holds in remarks.items() if holds)


def readable(found: pl.DataFrame) -> pl.DataFrame:
    """The games' listing as a table for people."""
    games = found.to_dicts()
    return found.select(
        Id="game_id",
        Game="game",
        Rules="rules",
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
        "unfinished (counted in turn-by-turn views, not in results)": census.games - census.finished,
        "with an unknown power or play (no score, so not in results)": census.finished - census.scored,
        "with only scores (counted in results, not turn by turn)": census.scores_only,
        "kept in part (with the table's result, if it gave one)": census.slips,
    }
    parts = [f"{n:,} {gap}" for gap, n in gaps.items() if n]
    text = f"From {count(census.games, 'game')}" + (f", including {listed(parts)}." if parts else ".")
    return text + (f" You have left out {census.left_out:,} more." if census.left_out else "")
