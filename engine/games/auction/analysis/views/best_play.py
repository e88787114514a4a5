"""How do people's bids compare with best play's?"""

import polars as pl

from engine.answers import each_game, plots, theme
from engine.answers.sections import Behind, Chart, Figure, Section
from engine.answers.theme import AMBER, BLUE
from engine.core.judged_bids import HINDSIGHT, LAST_BIDS
from engine.core.words import count, number, percent
from engine.games.auction.analysis import best_play
from engine.games.auction.analysis.best_play import (
    ANCHOR,
    BEST_TIES,
    GIVEN_UP,
    ONE_GOOD,
    TIED,
    ReviewTotals,
    chosen_bids,
    seat_games,
)
from engine.games.auction.analysis.views import pots
from engine.stats import rates
from engine.stats.source import Source

QUESTION = "How close to best play are the bids?"
_MEAN_BID = rates.mean("Average bid", "bid")
_MOST_PLAYERS, _MOST_LINES, _MOST_STEPS = 20, 6, 20


def closeness_to_best(source: Source) -> Section:
    found = best_play.totals(source)
    if not found.given_up.games:
        invitation = (
            "No bids have been reviewed yet. A review tells whether your players have more to learn, or your game "
            "has one right answer."
        )
        return Section(ANCHOR, QUESTION, invitation)
    best_ties = found.best_ties
    kinds = source.query(f"SELECT DISTINCT bot IS NULL FROM ({seat_games(source)})").height
    apart = " Bots' bids count only in the ties and under their own names." if kinds > 1 else ""
    return Section(
        ANCHOR,
        QUESTION,
        _verdict(source, found),
        [
            Figure.of(GIVEN_UP, found.given_up),
            Figure.of(ONE_GOOD, found.one_good),
            Figure.of(TIED, found.tied),
            Figure(BEST_TIES.label, percent(best_ties.value), f"in the same positions: {BEST_TIES.detail(best_ties)}"),
        ],
        [_by_player(source, found), *_over_time(source), _beside_best(source), _one_good(source)],
        [
            f"From the last {LAST_BIDS} bids of each round in {count(found.given_up.games, 'reviewed game')}, "
            f"leaving out bids that were forced.{apart}"
        ],
        [HINDSIGHT],
    )


def _verdict(source: Source, found: ReviewTotals) -> str:
    whose = f"{source.player}'s" if source.player else "A"
    seen = (
        f"{whose} bid gave up {number(found.given_up.value, 2)} points on average, where a random one would give up "
        f"{number(found.blind.value, 2)}."
    )
    share = f"{percent(found.one_good.value)} of choices had only one good bid"
    if few := rates.too_few(found.one_good.games):
        return f"{seen} So far, {share}. {few}"
    match rates.side(found.one_good.share(), 0.5):
        case 1:
            return f"{seen} Late in a round the game mostly has one right answer: {share}."
        case -1:
            return f"{seen} The game does not come down to one right answer: just {share}."
    return f"{seen} {share}; more games will show whether that is truly over half."


def _busiest(source: Source, most: int) -> str:
    """SQL for the games of the players who have most of them."""
    return f"""(
        WITH played AS MATERIALIZED ({seat_games(source)})
        SELECT * FROM played
        WHERE player IN (SELECT player FROM played GROUP BY player ORDER BY count(*) DESC, player LIMIT {most})
    )"""


def _by_player(source: Source, found: ReviewTotals) -> Chart:
    tallies = rates.tallies(source, _busiest(source, _MOST_PLAYERS), {"Player": "player"}, "sum(cost)", "sum(bids)")
    table = rates.estimated(tallies, GIVEN_UP, lambda row: row["Player"]).sort(GIVEN_UP.label, "Player")
    table = table.with_columns(_colour=pl.col("Player").replace(theme.colours(table["Player"].to_list())))
    cut = f" These are the {_MOST_PLAYERS} who have played most." if table.height == _MOST_PLAYERS else ""
    return Chart(
        "given-up-by-player",
        "Who gives up least?",
        f"Further left is closer to best play, which gives up nothing.{cut}",
        plots.dots(table, "Player", GIVEN_UP.label, ".1f", (found.blind.value, "Random bids")),
        table,
        Behind(f"SELECT game_id FROM ({seat_games(source)}) WHERE player = ?", ("Player",)),
    )


def _over_time(source: Source) -> list[Chart]:
    rows = _busiest(source, _MOST_LINES)
    longest = source.query(f"SELECT max(played) FROM {rows}").item()
    if longest < 2:
        return []
    step = -(-longest // _MOST_STEPS)
    along, place = "Player's reviewed games so far", f"least((nth + {step - 1}) // {step} * {step}, played)"
    tallies = rates.tallies(source, rows, {"Player": "player", along: place}, "sum(cost)", "sum(bids)")
    table = rates.estimated(tallies, GIVEN_UP, lambda row: f"{row['Player']}, by game {row[along]:,}")
    colours = theme.colours(table["Player"].unique(maintain_order=True).to_list())
    each = "one game, so expect it to jump about" if step == 1 else f"{step:,} games"
    return [
        Chart(
            "given-up-over-time",
            "Are the players learning?",
            f"A line that falls is a player who is improving. Each point is {each}.",
            plots.lines(table.drop("Low", "High"), along, GIVEN_UP.label, ".1f", group="Player", colours=colours),
            table,
            Behind(f"SELECT game_id FROM ({seat_games(source)}) WHERE player = ? AND {place} = ?", ("Player", along)),
        )
    ]


def _beside_best(source: Source) -> Chart:
    colours, place = {"Bids made": BLUE, "Best play": AMBER}, pots.capped(source)
    tallies = pl.concat(
        rates.tallies(source, chosen_bids(source), {"_pot": place}, f"sum({column})").with_columns(Whose=pl.lit(whose))
        for whose, column in zip(colours, ("bid", "best_bid"), strict=True)
    )
    table = rates.estimated(pots.named(tallies, source), _MEAN_BID, lambda row: f"{row['Whose']}, pot of {row['Pot']}")
    return Chart(
        "bids-beside-best",
        "Which pots get too much, or too little?",
        "The bids made, beside what best play would have bid with the same hands on the same pots.",
        plots.lines(table, "Pot", _MEAN_BID.label, "~g", group="Whose", colours=colours, banded=False),
        table,
        Behind(f"SELECT game_id FROM {chosen_bids(source)} WHERE {place} = ?", ("_pot",)),
    )


def _one_good(source: Source) -> Chart:
    tallies = rates.tallies(source, chosen_bids(source), {"Cards left": "cards_left"}, "count(*) FILTER (good = 1)")
    table = rates.estimated(tallies, ONE_GOOD, lambda row: f"{count(row['Cards left'], 'card')} left")
    table = table.sort("Cards left", descending=True)
    return Chart(
        "one-good-bid",
        "How often is there only one good bid?",
        "A good bid is one that some best play makes. With several, there is a real decision or a guess.",
        plots.bars(
            table.drop("Low", "High") if each_game.few(source) else table, "Cards left", ONE_GOOD.label, plots.PERCENT
        ),
        table,
        Behind(f"SELECT game_id FROM {chosen_bids(source)} WHERE good = 1 AND cards_left = ?", ("Cards left",)),
    )
