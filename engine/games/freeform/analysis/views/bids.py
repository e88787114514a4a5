"""What is bid, and for what?"""

import polars as pl

from engine.answers import each_game, plots, theme
from engine.answers.sections import Behind, Chart, Figure, Section, Tab
from engine.core.words import compact, count, number
from engine.stats import rates
from engine.stats.measures import Measure
from engine.stats.source import Source

QUESTION = "What is bid on each prize?"
MEAN_BID = Measure("bid", "Average bid", "bid", unit="bid", share=False)
_MOST_BANDS = 14


def banded(source: Source, table: str, column: str) -> str:
    """SQL for a number's band: the number itself where there are few, else the low end of one of some even steps."""
    [(different, low, high)] = source.query(
        f"SELECT count(DISTINCT {column}), min({column}), max({column}) FROM {rates.chosen_rows(table)}"
    ).rows()
    if different <= _MOST_BANDS:
        return column
    steps = (digit * 10.0**power for power in range(-2, 13) for digit in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step < _MOST_BANDS)
    return f"floor({column} / {step}) * {step}"


def named(values: pl.Series, band: str) -> pl.Series:
    """The labels of bands, as `banded` made them."""
    more = "" if band.isidentifier() else "+"
    return pl.Series(["other" if value is None else number(value, 2) + more for value in values], dtype=pl.String)


def by_prize(source: Source, counts: bool = True) -> Chart | None:
    rows, pot, bid = (
        rates.own_rows(source, "freeform_bids"),
        *(banded(source, "freeform_bids", c) for c in ("pot", "bid")),
    )
    found = source.query(f"SELECT {pot} AS _pot, {bid} AS _bid, count(*) AS Bids FROM {rows} GROUP BY ALL")
    if found.is_empty():
        return None
    every = found.select("_pot").unique().join(found.select("_bid").unique(), how="cross")
    table = every.join(found, on=["_pot", "_bid"], how="left", nulls_equal=True).sort("_pot", "_bid", nulls_last=True)
    table = table.select(
        named(table["_pot"], pot).alias("Prize"), named(table["_bid"], bid).alias("Bid"), "_pot", "_bid",
        pl.col("Bids").fill_null(0), _share=pl.col("Bids").fill_null(0) / pl.sum("Bids").over("_pot"),
        _text=pl.Series([compact(n) if n and counts else "" for n in table["Bids"]]),
    )  # fmt: skip
    behind = Behind(f"SELECT game_id FROM {rows} WHERE {pot} IS NOT DISTINCT FROM ? AND {bid} = ?", ("_pot", "_bid"))
    if table["_pot"].n_unique() == 1:
        table = rates.with_hover(table, lambda row: f"Bid {row['Bid']}\n{count(row['Bids'], 'time')}")
        return Chart("bid-by-pot", "How often is each bid made?", "", plots.bars(table, "Bid", "Bids"), table, behind)
    table = rates.with_hover(table, lambda row: f"Prize {row['Prize']}, bid {row['Bid']}\n{count(row['Bids'], 'time')}")
    caption = "Prizes go by the number that they start with. One strong cell in a column is an obvious bid."
    figure = plots.heat(table, "Prize", "Bid", "_share", "_text")
    return Chart("bid-by-pot", QUESTION, caption, figure, table, behind, wide=True)


def in_small(source: Source) -> Chart | None:
    return by_prize(source, counts=False)


def bids(source: Source) -> Section:
    if (chart := by_prize(source)) is None:
        return Section("obvious-bid", QUESTION, 'These games record no bids. Add "turn" and "bid" columns to see them.')
    rows = rates.own_rows(source, "freeform_bids")
    [(usual, times, made)] = source.query(
        f"SELECT bid, count(*), sum(count(*)) OVER () FROM {rows} GROUP BY bid ORDER BY 2 DESC, 1 LIMIT 1"
    ).rows()
    [mean] = rates.several(source, rows, ("sum(bid)", "count(*)"))
    regulars = source.query("SELECT player FROM chosen_seats GROUP BY player ORDER BY count(*) DESC, player LIMIT 8")
    seated = "(SELECT *, player AS name FROM freeform_bids JOIN chosen_seats USING (game_id, seat))"
    players = each_game.Groups("Player", seated, theme.colours(regulars["player"].to_list()))
    charts = [chart, each_game.means(source, "bid-by-player", "Does everybody bid alike?", "", players, MEAN_BID)]
    answer = f"The bid made most was {number(usual, 2)}: {times:,} of {count(made, 'bid')}."
    return Section.of("obvious-bid", "Is there one obvious bid?", answer, [Figure.of(MEAN_BID, mean)], charts)


TAB = Tab("obvious-bid", "By prize", bids, ("bid-by-pot", "bid-by-player"))
