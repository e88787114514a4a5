"""Is there one obvious bid? Every bid is shown given its pot: all hands are alike, so a plain histogram is flat."""

import polars as pl

from engine.answers import plots
from engine.answers.sections import Behind, Chart, Figure, Section
from engine.answers.theme import ACCENT, AMBER, GREY, colour, faded
from engine.core.words import compact, count, percent
from engine.games.auction.analysis.views import pots
from engine.stats import rates
from engine.stats.intervals import Tally, wilson
from engine.stats.source import Source

QUESTION = "Is there one obvious bid?"
OBVIOUS = 0.5
"""A bid is obvious when it is surely made more than half of the time."""
MOST_PLAYERS = 4

FAVOURITE = rates.share("Bids that were the pot's favourite", "bid")
MEAN_BID = rates.mean("Average bid", "bid")
WON_BY = rates.mean("Average winning margin", "pot")


def free_bids(source: Source) -> str:
    return f"{rates.own_rows(source, 'bids')} WHERE NOT forced"


def obvious_bid(source: Source) -> Section:
    counts = source.query(
        f"""
        SELECT {pots.capped(source)} AS _pot, bid AS Bid, forced, bid - best_other AS gap, sum(n) AS Bids,
               CASE WHEN gap > 0 THEN 'won' WHEN gap = 0 THEN 'tied' ELSE 'lost' END AS result
        FROM (SELECT pot, bid, forced, best_other, count(*) AS n FROM {rates.own_rows(source, "bids")} GROUP BY ALL)
        GROUP BY ALL
        """
    )
    free = counts.filter(~pl.col("forced"))
    if free.is_empty():
        return Section("obvious-bid", QUESTION, "These games record no chosen bids. Import a sheet that has them.")
    grid = pots.named(free.group_by("_pot", "Bid").agg(pl.sum("Bids")).sort("_pot", "Bid"), source)
    favourites = grid.sort("Bids", "Bid", descending=[True, False]).unique("_pot", keep="first").sort("_pot")
    favourite_of = " ".join(f"WHEN {pot} THEN {bid}" for pot, bid in favourites.select("_pot", "Bid").rows())
    hand = pots.rules_of(source).full_hand
    high = hand[-max(len(hand) // 3, 1)]
    favourite, won_by, wasted = rates.several(
        source,
        free_bids(source),
        (f"count_if(bid = CASE {pots.capped(source)} {favourite_of} END)", "count(*)"),
        ("sum(greatest(bid - best_other, 0))", "count_if(bid > best_other)"),
        (f"count_if(bid >= {high} AND bid < best_other)", f"count_if(bid >= {high})"),
    )
    forced = int(counts.filter("forced")["Bids"].sum())
    notes = [f"Only {source.player}'s own bids are counted."] if source.player else []
    if forced:
        notes.append(f"Left out: {count(forced, 'last bid')} of a round, which nobody chose.")
    notes.append("A pot's favourite is the bid made on it most. With few games it looks more popular than it is.")
    recent, only_recent = rates.latest(source, "Average bids")
    return Section(
        "obvious-bid",
        QUESTION,
        f"{_verdict(source, favourite)} {_most_guessable(grid, favourites)}",
        [
            Figure.of(FAVOURITE, favourite),
            Figure.of(WON_BY, won_by),
            Figure.of(rates.share(f"Bids of {high} or more that lost", "bid"), wasted),
        ],
        [
            _heat(source, grid),
            _spread(grid),
            *_by_player(source, recent),
            *_margins(source, free),
            _fates(source, free),
        ],
        notes + only_recent,
    )


def _verdict(source: Source, favourite: Tally) -> str:
    whose = f"{source.player}'s" if source.player else "the"
    seen = (
        f"{percent(favourite.value)} of {whose} {count(round(favourite.n), 'bid')} were the favourite bid for their pot"
    )
    if few := rates.too_few(favourite.games):
        return f"So far, {seen}. {few}"
    match rates.side(favourite.share(), OBVIOUS):
        case 1:
            return f"Yes: {seen}, so an opponent can often guess what is coming."
        case -1:
            return f"No: only {seen}, so an opponent cannot count on any one bid."
    return f"Too early to tell: {seen}. A bid is obvious if it is made over half of the time, and more games will show."


def _most_guessable(grid: pl.DataFrame, favourites: pl.DataFrame) -> str:
    """Pots are ranked by the low end of their favourite's range, so that a rare pot does not lead by luck."""
    made = dict(grid.group_by("Pot").agg(pl.sum("Bids")).rows())
    pot, bid, times = max(
        favourites.select("Pot", "Bid", "Bids").rows(), key=lambda row: wilson(row[2], made[row[0]]).low
    )
    return f"The easiest to guess was a pot of {pot}: the {bid} was bid {times:,} of {count(made[pot], 'time')}."


def _heat(source: Source, grid: pl.DataFrame) -> Chart:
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
        table.with_columns(_text=pl.Series([compact(n) if n else "" for n in table["Bids"]])),
        lambda row: (
            f"Pot of {row['Pot']}, bid {row['Bid']}\n{row['Bids']:,} of the "
            f"{count(row['Bids on this pot'], 'bid')} on such a pot"
        ),
    )
    behind = f"SELECT game_id FROM {free_bids(source)} AND {pots.capped(source)} = ? AND bid = ?"
    return Chart(
        "bid-by-pot",
        "What is bid on each pot?",
        "A pot is the face value of all cards at stake. Each cell counts bids; the stronger its colour, the larger "
        "its part of that column. One strong cell in a column is an obvious bid.",
        plots.heat(table, "Pot", "Bid", "_share", "_text"),
        table,
        Behind(behind, ("_pot", "Bid")),
        wide=True,
    )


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
        "The line is the middle bid, and the band holds the middle half of all bids. Wider is harder to guess.",
        plots.lines(table, "Pot", "Middle bid", "~g"),
        table.rename({"Low": "Lower quarter", "High": "Upper quarter"}),
    )


def bid_span(source: Source) -> tuple[float, float]:
    """From few games a range can reach far beyond any bid, so the axis stops at the highest."""
    return 0, max(pots.rules_of(source).bids) * 1.04


def _by_player(source: Source, recent: str) -> list[Chart]:
    regulars = (
        f"SELECT player_id FROM chosen_seats WHERE {recent} GROUP BY ALL "
        f"ORDER BY count(*) DESC, player_id LIMIT {MOST_PLAYERS}"
    )
    rows = f"bids JOIN chosen_seats USING (game_id, seat) WHERE NOT forced AND {recent} AND player_id IN ({regulars})"
    found = rates.tallies(source, rows, {"_pot": pots.capped(source), "Player": "player"}, "sum(bid)")
    if found.is_empty():
        return []
    table = rates.estimated(pots.named(found, source), MEAN_BID, lambda row: f"{row['Player']}, pot of {row['Pot']}")
    colours = {name: colour(name) for name in sorted(set(table["Player"]))}
    some = f" These {MOST_PLAYERS} played most; choose another under Filters." if len(colours) == MOST_PLAYERS else ""
    chart = Chart(
        "bid-by-player",
        "Does everybody bid alike?",
        f"Each player's average bid. Lines that lie apart are different plans.{some}",
        plots.lines(table, "Pot", MEAN_BID.label, "~g", group="Player", colours=colours, span=bid_span(source)),
        table,
        Behind(f"SELECT game_id FROM {rows} AND {pots.capped(source)} = ? AND player = ?", ("_pot", "Player")),
    )
    return [chart]


def _margins(source: Source, free: pl.DataFrame) -> list[Chart]:
    won = free.filter(pl.col("result") == "won").group_by(pl.col("gap").alias("Won by")).agg(Pots=pl.sum("Bids"))
    if won.is_empty():
        return []
    table = rates.with_hover(
        won.sort("Won by"),
        lambda row: f"Won by {row['Won by']}\n{row['Pots']:,} of {count(int(won['Pots'].sum()), 'pot')} won",
    )
    behind = f"SELECT game_id FROM {free_bids(source)} AND result = 'won' AND bid - best_other = ?"
    return [
        Chart(
            "winning-margins",
            "By how much are pots won?",
            "The winning bid less the next best. Winning by 1 is ideal; anything more was overpaid.",
            plots.bars(table, "Won by", "Pots"),
            table,
            Behind(behind, ("Won by",)),
        )
    ]


def _fates(source: Source, free: pl.DataFrame) -> Chart:
    colours = {"won": ACCENT, "tied": AMBER, "lost": faded(GREY, 0.5)}
    table = (
        free.group_by("Bid", pl.col("result").alias("Result"))
        .agg(pl.sum("Bids"))
        .with_columns(pl.sum("Bids").over("Bid").alias("Times played"))
        .sort("Bid", "Result")
    )
    table = rates.with_hover(
        table, lambda row: f"Bid {row['Bid']}\n{row['Result']} {row['Bids']:,} of {count(row['Times played'], 'time')}"
    )
    return Chart(
        "bids-wasted",
        "Which bids were wasted?",
        "What became of each bid card. A lost bid is spent for nothing.",
        plots.bars(table, "Bid", "Bids", group="Result", colours=colours, stacked=True),
        table,
        Behind(f"SELECT game_id FROM {free_bids(source)} AND bid = ? AND result = ?", ("Bid", "Result")),
    )
