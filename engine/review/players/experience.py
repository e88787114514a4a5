"""Whether players get better.

Two people who learn together still win half each, so the fair test is a table where one has played more.
"""

from typing import Any

import polars as pl

from engine.answers import dot_plots, each_game, plots, theme
from engine.answers.sections import Chart, Figure, Section, Tab
from engine.core.words import count, percent
from engine.review.players.who_wins import THEIR_GAMES, chance_of_as_many, standings, usual_seats
from engine.stats.intervals import FEWEST_GAMES, wilson
from engine.stats.source import Source

_MOST_CHARTED = 8
FIRST_GAMES = 200
"""Nobody is still learning after so many games, and a very long record stays quick."""

# Every kept game of the same design is experience, whatever the filters and whether or not it counts in the results.
_SEASONED = f"""
    WITH kept AS (
        SELECT game_id, coalesce(date, stored_at::DATE) AS day FROM games JOIN rule_sets USING (rule_set_id)
        WHERE deleted_at IS NULL AND design = ?
    ),
    firsts AS (
        SELECT player_id, min(struct_pack(day, game_id), {FIRST_GAMES}) AS firsts
        FROM seats JOIN kept USING (game_id) GROUP BY player_id
    ),
    early AS (SELECT player_id, unnest(firsts).game_id AS game_id, generate_subscripts(firsts, 1) AS nth FROM firsts)
    SELECT game_id, player_id, result, bot IS NOT NULL AS bot, coalesce(nth, {FIRST_GAMES + 1}) AS nth
    FROM chosen_seats LEFT JOIN early USING (game_id, player_id)
    WHERE result IS NOT NULL AND game_id IN (SELECT game_id FROM early)
"""


def _halves(source: Source, seats: pl.DataFrame) -> Chart | None:
    rows: list[dict[str, Any]] = []
    for player in standings(source)[:_MOST_CHARTED]:
        own = seats.filter(pl.col("nth") <= FIRST_GAMES, player_id=player["player_id"]).sort("nth")
        if own.height < 2:
            continue
        for half, games in (("Earlier games", own[: own.height // 2]), ("Later games", own[own.height // 2 :])):
            wins = games.filter(result="win").height
            rate, low, high = wilson(wins, games.height)
            rows.append({
                "Player": player["name"], "Half": half, "Games": games.height, "Won": wins, "Win rate": rate,
                "Low": low, "High": high, "_id": player["player_id"],
                "_hover": f"{player['name']} won {wins:,} of their {games.height:,} {half.lower()}\n"
                f"Likely {percent(low)} to {percent(high)}",
            })  # fmt: skip
    if not rows:
        return None
    table, shades = pl.DataFrame(rows), {"Earlier games": theme.GREY, "Later games": theme.ACCENT}
    figure = plots.dots(table, "Player", "Win rate", group="Half", colours=shades, span=(0, 1))
    if each_game.few(source):
        name = pl.format("{}, {}", "Player", pl.col("Half").str.to_lowercase().str.strip_suffix(" games")).alias(
            "Player"
        )
        halves = table.with_columns(name, Count="Won", Of="Games", _colour=pl.col("Half").replace(shades))
        figure = dot_plots.counted_records(halves, "Player", {"win": "Won", "loss": "Not won"})
    caption = "Each player's games, split in half in the order of play. If all improve alike, nothing moves here."
    return Chart("halves", "Do they win more than they did at first?", caption, figure, table, THEIR_GAMES, wide=True)


def _answer(wins: int, games: int, seats: float, bots_only: bool) -> str:
    if bots_only:
        return "Bots do not learn, so any change here is chance. With people, this shows whether practice pays."
    if not games:
        return "In no game that people won did one of them have more experience than the rest, so it cannot be told."
    text = f"The most experienced player at the table won {wins:,} of {count(games, 'game')}"
    if games < FEWEST_GAMES:
        return f"{text}. That is too few to say whether practice pays."
    if chance_of_as_many(wins, games, 1 / seats) < 0.025:
        return f"{text}, more than luck would give. Either practice pays, or the stronger players play more."
    return f"{text}. That is no sign yet that practice pays: luck alone gives {percent(1 / seats)}."


def experience(source: Source) -> Section | None:
    seats = source.query(_SEASONED, source.rules.design)
    if seats.is_empty():
        return None
    most = pl.col("nth") == pl.col("nth").max().over("game_id")
    veterans = seats.filter(
        most,
        most.sum().over("game_id") == 1,
        ~pl.col("bot").any().over("game_id"),
        (pl.col("result") == "win").any().over("game_id"),
    )
    wins, games, figures = veterans.filter(result="win").height, veterans.height, []
    if games:
        rate, low, high = wilson(wins, games)
        basis = f"{wins:,} of {count(games, 'game')}; likely {percent(low)} to {percent(high)}"
        figures.append(Figure("Won by the most experienced player", percent(rate), basis))
    notes = ["Experience is a player's earlier games in this database, under any rule set of this game."]
    if (seats["nth"] >= FIRST_GAMES).any():
        notes.append(f"Only each player's first {FIRST_GAMES} games are looked at.")
    answer = _answer(wins, games, usual_seats(source), seats["bot"].all())
    charts = [*filter(None, [_halves(source, seats)])]
    return Section("experience", "Do players improve with experience?", answer, figures, charts, notes)


TAB = Tab("experience", "Experience", experience, ("halves",))
