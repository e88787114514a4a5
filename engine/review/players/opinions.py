"""What the players thought of the games, beside what happened in them."""

from collections.abc import Mapping
from typing import Any

from engine.answers.sections import Figure, Section, Tab
from engine.answers.views import Axis, Rates, Rows
from engine.core.words import count, listed, number
from engine.stats import rates
from engine.stats.intervals import FEWEST_GAMES
from engine.stats.measures import Measure
from engine.stats.source import Source

ASPECTS = ("fun", "clarity", "fairness")
RATINGS = {
    name: Measure(
        name, f"{name.capitalize()}, from 1 to 5", "marks", "given", "rating", share=False, better=1,
        table=f"(SELECT game_id, sum({name}) AS marks, count({name}) AS given FROM ratings GROUP BY ALL)",
    )
    for name in ASPECTS
}  # fmt: skip
"""Those at one table sway each other, so here too the game is the unit."""
_RATED = """(
    SELECT ratings.*, unnest([
        'Everybody',
        CASE result WHEN 'win' THEN 'Winners' WHEN 'loss' THEN 'Losers' END,
        CASE WHEN margin <= usual THEN 'In closer games' WHEN margin > usual THEN 'In wider games' END
    ]) AS name
    FROM ratings JOIN chosen USING (game_id) LEFT JOIN seats USING (game_id, seat),
         (SELECT median(margin) AS usual FROM chosen)
)"""
_GROUPS = ("Everybody", "Winners", "Losers", "In closer games", "In wider games")


def marks(source: Source) -> list[Figure]:
    """The average of each kind of rating that was given."""
    tallies = ((one._replace(label=name.capitalize()), one.tally(source)) for name, one in RATINGS.items())
    return [Figure.of(measure, tally) for measure, tally in tallies if tally.games]


def opinions(source: Source) -> Section | None:
    """None where nobody has rated a game."""
    if not (figures := marks(source)):
        return None
    rows, groups, charts = Rows(_RATED, every_game=True), Axis.of("Rated by", "name", _GROUPS, whole=False), {}
    for name in (figure.label.lower() for figure in figures):
        title, measure = f"Did the result colour the ratings of {name}?", rates.mean("Rating", "rating", f"sum({name})")
        rated = rows.where(f"{name} IS NOT NULL")
        charts[name] = Rates(f"ratings-{name}", title, rated, measure, groups, None, "means", span=(1, 5))(source)
    answer = f"Out of 5, players gave {listed(f'{one.value} for {one.label.lower()}' for one in figures)}."
    fun = dict(chart.table["Rated by", "Rating"].rows()) if (chart := charts.get("fun")) else {}
    if (games := max(one.tally(source).games for one in RATINGS.values())) < FEWEST_GAMES:
        answer += f" That is from {count(games, 'game')}, too few to say what is usual."
    elif {"Winners", "Losers"} <= fun.keys():
        answer += f" For fun, winners gave {number(fun['Winners'])} and losers {number(fun['Losers'])}."
    note = "Ratings run from 1, poor, to 5, great. Closer games are the half that ended with the smaller margins."
    return Section.of("ratings", "What did the players think?", answer, figures, [*charts.values()], [note])


TAB = Tab("ratings", "Ratings", opinions)


def comments(source: Source, most: int) -> list[tuple[int, str | None, str]]:
    """The latest comments, then the latest notes: the game, who said it, and what."""
    return source.query(
        f"""
        SELECT game_id, name, text FROM (
            SELECT game_id, seat, comment AS text, 0 AS kind FROM ratings WHERE trim(comment) <> ''
            UNION ALL SELECT game_id, seat, text, 1 FROM notes
        ) SEMI JOIN chosen USING (game_id) LEFT JOIN seats USING (game_id, seat) LEFT JOIN players USING (player_id)
        ORDER BY kind, game_id DESC, seat, text LIMIT {most:d}
        """
    ).rows()


def course(game: Mapping[str, Any], unit: str) -> str:
    """What happened in a game, in a few words, for a row of the games' listing."""
    parts = []
    if game["margin"] and not game["drawn"]:
        parts.append(f"won by {number(game['margin'])} {unit}{'' if game['margin'] == 1 else 's'}")
    if game["lead_changes"] is not None:
        parts.append(count(game["lead_changes"], "lead change"))
    if game["turns"]:
        parts.append(count(game["turns"], "turn"))
    if game["minutes"] is not None:
        parts.append(f"{number(game['minutes'])} min")
    return ", ".join(parts)
