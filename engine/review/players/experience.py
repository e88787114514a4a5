"""Whether players get better.

Two people who learn together still win half each, so the fair test is a table where one has played more.
"""

from dataclasses import replace

import polars as pl

from engine.answers import theme
from engine.answers.sections import Chart, Figure, Section, Tab
from engine.answers.views import Axis, Rows, wins
from engine.core.words import count, percent
from engine.review.players.who_wins import standings, usual_seats
from engine.stats import rates
from engine.stats.intervals import FEWEST_GAMES, Tally
from engine.stats.source import Source

_MOST_CHARTED = 8
FIRST_GAMES = 200
"""Nobody is still learning after so many games, and a very long record stays quick."""

# Every kept game of the same design is experience, whatever the filters and whether or not it counts in the results.
_SEASONED = f"""
    WITH kept AS (
        SELECT game_id, coalesce(date, stored_at::DATE) AS day FROM games JOIN rule_sets USING (rule_set_id)
        WHERE deleted_at IS NULL AND design = '{{}}'
    ),
    firsts AS (
        SELECT player_id, min(struct_pack(day, game_id), {FIRST_GAMES}) AS firsts
        FROM seats JOIN kept USING (game_id) GROUP BY player_id
    ),
    early AS (SELECT player_id, unnest(firsts).game_id AS game_id, generate_subscripts(firsts, 1) AS nth FROM firsts)
    SELECT game_id, player_id, player, result, bot IS NOT NULL AS bot, coalesce(nth, {FIRST_GAMES + 1}) AS nth
    FROM chosen_seats LEFT JOIN early USING (game_id, player_id)
    WHERE result IS NOT NULL AND game_id IN (SELECT game_id FROM early)
"""


def _halves(source: Source, seasoned: str) -> Chart | None:
    halves = {"earlier": theme.GREY, "later": theme.ACCENT}
    names = {
        f"{row['player']}, {half}": shade for row in standings(source)[:_MOST_CHARTED] for half, shade in halves.items()
    }
    rows = f"""(
        SELECT game_id, result, 2 * rank() OVER (own ORDER BY nth) > count(*) OVER own AS late,
               player || CASE WHEN late THEN ', later' ELSE ', earlier' END AS name
        FROM ({seasoned}) WHERE nth <= {FIRST_GAMES} WINDOW own AS (PARTITION BY player) QUALIFY count(*) OVER own > 1
    )"""
    caption = "Each player's games, split in half in the order of play. If all improve alike, nothing moves here."
    halved = Axis.of("Player", "name", names, whole=False)._replace(colours=names)
    chart = wins("halves", "Do they win more than at first?", Rows(rows, every_game=True), halved)
    return replace(chart, caption=caption)(source)


def _answer(won: Tally, seats: float, bots_only: bool) -> str:
    if bots_only:
        return "Bots do not learn, so any change here is chance. With people, this shows whether practice pays."
    if not won.games:
        return "In no game that people won did one of them have more experience than the rest, so it cannot be told."
    text = f"The most experienced player at the table won {won.x:,.0f} of {count(won.games, 'game')}"
    if won.games < FEWEST_GAMES:
        return f"{text}. That is too few to say whether practice pays."
    if won.chance_of_share(1 / seats) < 0.025:
        return f"{text}, more than luck would give. Either practice pays, or the stronger players play more."
    return f"{text}. That is no sign yet that practice pays: luck alone gives {percent(1 / seats)}."


def experience(source: Source) -> Section | None:
    seasoned = _SEASONED.format(source.rules.design)
    seats = source.query(seasoned)
    if seats.is_empty():
        return None
    most = pl.col("nth") == pl.col("nth").max().over("game_id")
    veterans = seats.filter(
        most,
        most.sum().over("game_id") == 1,
        ~pl.col("bot").any().over("game_id"),
        *((pl.col("result") == result).any().over("game_id") for result in ("win", "loss")),
    )
    won = Tally.counted(veterans.filter(result="win").height, veterans.height)
    figures = [Figure.of(rates.share("Won by the most experienced player", "game"), won)] if won.games else []
    notes = ["Experience is a player's earlier games in this database, under any rule set of this game."]
    if (seats["nth"] >= FIRST_GAMES).any():
        notes.append(f"Only each player's first {FIRST_GAMES} games are looked at.")
    answer = _answer(won, usual_seats(source), seats["bot"].all())
    question = "Do players improve with experience?"
    return Section.of("experience", question, answer, figures, [_halves(source, seasoned)], notes)


TAB = Tab("experience", "Experience", experience)
