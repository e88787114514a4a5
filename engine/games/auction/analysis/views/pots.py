"""Pots on a chart's axis. Carried pots beyond the best or the worst card are few and varied, so they share a place."""

from typing import cast

import polars as pl

from engine.games.auction.rules.keys import AuctionRules
from engine.stats.source import Source


def rules_of(source: Source) -> AuctionRules:
    return cast(AuctionRules, source.rules)


def _ends(source: Source) -> tuple[int, int]:
    values = [card.value for card in rules_of(source).deck]
    return min(0, *values) - 1, max(0, *values) + 1


def capped(source: Source) -> str:
    """SQL for a row's place on the axis."""
    return "least(greatest(pot, {}), {})".format(*_ends(source))


def named(table: pl.DataFrame, source: Source) -> pl.DataFrame:
    """The table with its `_pot` written out, such as 5, 6+ or ≤−3, as the first column."""
    lowest, highest = _ends(source)
    pot = pl.col("_pot").cast(pl.String).str.replace("-", "−")
    written = pot.replace({f"{highest}": f"{highest}+", f"−{-lowest}": f"≤−{-lowest}"})
    return table.select(written.alias("Pot"), pl.all())
