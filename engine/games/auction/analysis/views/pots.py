"""Pots on a chart's axis. Carried pots above the best card are few and varied, so they share one place."""

from typing import cast

import polars as pl

from engine.games.auction.rules.keys import AuctionRules
from engine.stats.source import Source


def rules_of(source: Source) -> AuctionRules:
    return cast(AuctionRules, source.rules)


def capped(source: Source) -> str:
    """SQL for a row's place on the axis."""
    return f"least(pot, {rules_of(source).best_worth[None] + 1})"


def named(table: pl.DataFrame, source: Source) -> pl.DataFrame:
    """The table with its `_pot` written out, such as 5 or 6+, as the first column."""
    plus = pl.when(pl.col("_pot") > rules_of(source).best_worth[None]).then(pl.lit("+")).otherwise(pl.lit(""))
    return table.select((pl.col("_pot").cast(pl.String) + plus).alias("Pot"), pl.all())
