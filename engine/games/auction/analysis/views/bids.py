"""Is there one obvious bid? Every bid is shown given its pot: all hands are alike, so a plain histogram is flat."""

import plotly.graph_objects as go
import polars as pl

from engine.answers import each_game, plots, theme
from engine.answers.sections import Behind, Chart, Figure, Miniature, Section, Tab
from engine.answers.theme import ACCENT, AMBER, GREY, VIOLET, faded
from engine.core.words import compact, count, number
from engine.games.auction.analysis import auction_findings
from engine.games.auction.analysis.views import pots
from engine.stats import rates
from engine.stats.intervals import Tally, wilson
from engine.stats.source import Source

MOST_PLAYERS = 4
MEAN_BID = rates.mean("Average bid", "bid")
WON_BY = rates.mean("Average winning margin", "pot")
NO_BIDS = "These games record no chosen bids. Import a sheet that has them."
_FORCED = "A round's last bid is forced, so it is left out."
_FATES = {"Won": ACCENT, "Tied": AMBER, "Cancelled": VIOLET, "Lost": faded(GREY, 0.5)}
_FATE = "CASE WHEN cancelled AND result = 'lost' THEN 'Cancelled' ELSE upper(result[1]) || result[2:] END"


def free_bids(source: Source) -> str:
    return f"{rates.own_rows(source, 'bids')} WHERE NOT forced"


def _whose(source: Source) -> str:
    return f"Only {source.player}'s own bids are counted." if source.player else ""


def _grid(source: Source, recent: str) -> pl.DataFrame:
    found = source.query(
        f"SELECT {pots.capped(source)} AS _pot, bid AS Bid, count(*) AS Bids FROM {free_bids(source)} AND {recent} "
        "GROUP BY ALL ORDER BY ALL"
    )
    return pots.named(found, source)


def obvious_bid(source: Source) -> Section:
    question, (recent, only_recent) = "Is there one obvious bid?", rates.latest(source, "These bids")
    if (grid := _grid(source, recent)).is_empty():
        return Section("obvious-bid", question, NO_BIDS)
    notes = [_whose(source), _FORCED, *only_recent]
    charts = [_heat(source, grid, recent)]
    return Section.judged(
        "obvious-bid", question, auction_findings.obvious_bid(source), [_most_guessable(grid)], charts, notes
    )


def _most_guessable(grid: pl.DataFrame) -> Figure:
    """Pots are ranked by the low end of their favourite's range, so that a rare pot does not lead by luck."""
    made = dict(grid.group_by("Pot").agg(pl.sum("Bids")).rows())
    pot, bid, times = max(grid.select("Pot", "Bid", "Bids").rows(), key=lambda row: wilson(row[2], made[row[0]]).low)
    return Figure("Easiest to guess", f"{bid} on a pot of {pot}", f"bid {times:,} of {count(made[pot], 'time')}")


def _heat(source: Source, grid: pl.DataFrame, recent: str, counts: bool = True) -> Chart:
    every_bid = pl.DataFrame({"Bid": sorted(set(pots.rules_of(source).bids))}, schema={"Bid": grid["Bid"].dtype})
    table = (
        grid.select("Pot", "_pot")
        .unique()
        .join(every_bid, how="cross")
        .join(grid, on=["Pot", "_pot", "Bid"], how="left")
        .with_columns(pl.col("Bids").fill_null(0))
        .with_columns(pl.sum("Bids").over("_pot").alias("Bids on this pot"))
        .with_columns(_share=pl.col("Bids") / pl.col("Bids on this pot"))
        .sort("_pot", "Bid")
    )
    table = rates.with_hover(
        table.with_columns(_text=pl.Series([compact(n) if n and counts else "" for n in table["Bids"]])),
        lambda row: (
            f"Pot of {row['Pot']}, bid {row['Bid']}\n{row['Bids']:,} of the "
            f"{count(row['Bids on this pot'], 'bid')} on such a pot"
        ),
    )
    behind = f"SELECT game_id FROM {free_bids(source)} AND {recent} AND {pots.capped(source)} = ? AND bid = ?"
    return Chart(
        "bid-by-pot",
        "What is bid on each pot?",
        "Each cell counts bids. One strong cell in a column is an obvious bid.",
        plots.heat(table, "Pot", "Bid", "_share", "_text"),
        table,
        Behind(behind, ("_pot", "Bid")),
        wide=True,
    )


def _in_small(source: Source) -> Chart | None:
    recent, _ = rates.latest(source, "")
    grid = _grid(source, recent)
    return _heat(source, grid, recent, counts=False) if grid.height else None


def mean_bids(
    source: Source, found: pl.DataFrame, describe: rates.Describe, group: str, colours: dict[str, str]
) -> tuple[go.Figure, pl.DataFrame]:
    """Lines of average bids by pot, and their table. No range reaches beyond the bids that there are."""
    bids = pots.rules_of(source).bids
    table = rates.estimated(found, MEAN_BID, describe).with_columns(pl.col("Low", "High").clip(min(bids), max(bids)))

    def hover(row: rates.Row) -> str:
        likely = "" if row["Low"] is None else f"; likely {number(row['Low'])} to {number(row['High'])}"
        return f"{describe(row)}\n{number(row[MEAN_BID.label])} on average over {count(row['Of'], 'bid')}{likely}"

    table, span = rates.with_hover(table, hover), (min(bids) - 0.4, max(bids) + 0.4)
    banded = not each_game.few(source)
    return plots.lines(table, "Pot", MEAN_BID.label, "~g", None, group, colours, span, banded), table


def _spread(grid: pl.DataFrame) -> Chart:
    reached = pl.col("Bids").cum_sum() / pl.col("Bids").sum()
    quarters = {"Middle bid": 0.5, "Low": 0.25, "High": 0.75}
    table = grid.group_by("Pot", maintain_order=True).agg(
        *(pl.col("Bid").filter(reached >= part).first().alias(name) for name, part in quarters.items()), pl.sum("Bids")
    )
    table = rates.with_hover(
        table,
        lambda row: (
            f"Pot of {row['Pot']}\nMiddle bid {row['Middle bid']}; half of its {count(row['Bids'], 'bid')} "
            f"lie from {row['Low']} to {row['High']}"
        ),
    )
    return Chart(
        "bid-spread",
        "How widely do bids spread?",
        "The band holds the middle half of the bids. Wider is harder to guess.",
        plots.lines(table, "Pot", "Middle bid", "~g"),
        table.rename({"Low": "Lower quarter", "High": "Upper quarter"}),
    )


def _widest_gap(table: pl.DataFrame) -> str:
    """Among the pots that each of two players bid on a few times."""
    mean = pl.col(MEAN_BID.label)
    ends = (
        table.filter(pl.col("Of") >= 3)
        .sort(mean, "Player")
        .group_by("Pot", maintain_order=True)
        .agg(
            mean.last().alias("most"), mean.first().alias("least"), pl.last("Player").alias("bold"), pl.first("Player")
        )
        .sort(pl.col("most") - pl.col("least"), maintain_order=True)
    )
    if ends.is_empty() or ends["most"][-1] - ends["least"][-1] < 0.5:
        return "No two players differ by half a bid on any pot so far."
    pot, most, least, bold, shy = ends.row(-1)
    return f"They differ most on a pot of {pot}. {bold} bid {number(most)} on average, and {shy} {number(least)}."


def by_player(source: Source) -> Section:
    question, (recent, only_recent) = "Does everybody bid alike?", rates.latest(source, "These bids")
    seated = source.query(f"SELECT player FROM chosen_seats WHERE {recent} GROUP BY ALL ORDER BY count(*) DESC, player")
    regulars = sorted(seated["player"][:MOST_PLAYERS])
    rows = f"bids JOIN chosen_seats USING (game_id, seat) WHERE NOT forced AND {recent}"
    found = rates.tallies(source, rows, {"_pot": pots.capped(source), "Player": "player"}, "sum(bid)")
    if (found := found.filter(pl.col("Player").is_in(regulars))).is_empty():
        return Section("bidders", question, NO_BIDS)
    colours = theme.colours(seated["player"][: len(theme.PALETTE)].to_list())
    figure, table = mean_bids(
        source, pots.named(found, source), lambda row: f"{row['Player']}, pot of {row['Pot']}", "Player", colours
    )
    chart = Chart(
        "bid-by-player",
        "What does each player bid?",
        "Lines that lie apart are different plans.",
        figure,
        table,
        Behind(f"SELECT game_id FROM {rows} AND {pots.capped(source)} = ? AND player = ?", ("_pot", "Player")),
    )
    some = f"The {MOST_PLAYERS} who played most are shown." if seated.height > MOST_PLAYERS else ""
    charts = [chart, _spread(_grid(source, recent))]
    return Section.of("bidders", question, _widest_gap(table), (), charts, [some, *only_recent])


def _margins(source: Source, rows: str) -> Chart | None:
    won = source.query(f'SELECT won_by AS "Won by", count(*) AS Pots FROM {rows} AND won_by IS NOT NULL GROUP BY ALL')
    if won.is_empty():
        return None
    table = rates.with_hover(
        won.sort("Won by"),
        lambda row: f"Won by {row['Won by']}\n{row['Pots']:,} of {count(int(won['Pots'].sum()), 'pot')} won",
    )
    broken = " At 0, a tie-break gave it." if 0 in table["Won by"] else ""
    return Chart(
        "winning-margins",
        "By how much are pots won?",
        f"The gap to the next best bid. Anything over 1 was not needed.{broken}",
        plots.bars(table, "Won by", "Pots"),
        table,
        Behind(f"SELECT game_id FROM {rows} AND won_by = ?", ("Won by",)),
    )


def _fates(source: Source, rows: str) -> Chart:
    found = source.query(
        f"SELECT bid AS Bid, {_FATE} AS Result, count(*) AS Bids FROM {rows} GROUP BY 1, 2 ORDER BY ALL"
    )
    table = rates.with_hover(
        found.with_columns(pl.sum("Bids").over("Bid").alias("Times played")),
        lambda row: f"Bid {row['Bid']}\n{row['Result']} {row['Bids']:,} of {count(row['Times played'], 'time')}",
    )
    return Chart(
        "bids-wasted",
        "What became of each bid card?",
        "",
        plots.bars(table, "Bid", "Bids", group="Result", colours=_FATES, stacked=True),
        table,
        Behind(f"SELECT game_id FROM {rows} AND bid = ? AND {_FATE} = ?", ("Bid", "Result")),
    )


def wasted(source: Source) -> Section:
    question, rules = "Which bids were wasted?", pots.rules_of(source)
    recent, only_recent = rates.latest(source, "These bids")
    rows, high = f"{free_bids(source)} AND {recent}", rules.full_hand[-max(len(rules.bids) // 3, 1)]
    # A high bid that loses a pot which goes to the lowest has done its job.
    keen = f"bid >= {high} AND NOT lowest"
    lost, won_by, cancelled, refunded = rates.several(
        source,
        rows,
        (f"count_if({keen} AND result = 'lost' AND NOT refunded)", f"count_if({keen})"),
        ("sum(won_by)", "count(won_by)"),
        ("count_if(cancelled)", "count(*)"),
        ("count_if(refunded)", "count(*)"),
    )
    if not cancelled.games:
        return Section("wasted", question, NO_BIDS)
    shown: list[tuple[str, Tally, object]] = [
        (f"Bids of {high} or more lost", lost, True),
        ("Bids cancelled", cancelled, rules.equal_bids == "cancel"),
        ("Bids that came back", refunded, rules.refund),
    ]
    figures = [Figure.of(rates.share(label, "bid"), tally) for label, tally, applies in shown if applies]
    answer = f"{number(lost.x)} of {count(round(lost.n), 'bid')} of {high} or more won nothing."
    if won_by.games:
        answer += f" Pots were won by {number(won_by.value)} on average."
        figures.insert(1, Figure.of(WON_BY, won_by))
    charts = [_fates(source, rows), _margins(source, rows)]
    return Section.of("wasted", question, answer, figures, charts, [_whose(source), *only_recent], [_FORCED])


TABS = (
    Tab("obvious-bid", "By pot", obvious_bid, ("bid-by-pot",)),
    Tab("bidders", "By player", by_player, ("bid-by-player", "bid-spread")),
    Tab("wasted", "Wasted bids", wasted, ("bids-wasted", "winning-margins")),
)
MINIATURE = Miniature("bids", _in_small)
