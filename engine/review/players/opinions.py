"""What the players thought of the games, beside what happened in them."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from engine.answers import dot_plots, each_game, plots
from engine.answers.sections import Behind, Chart, Figure, Section, Tab
from engine.core.words import count, listed, number, sentence
from engine.stats import rates
from engine.stats.intervals import FEWEST_GAMES, Estimate, Tally
from engine.stats.source import Source

ASPECTS = ("fun", "clarity", "fairness")

_RATED = """
    SELECT game_id, aspect, mark, result, unnest([
        'Everybody',
        CASE result WHEN 'win' THEN 'Winners' WHEN 'loss' THEN 'Losers' END,
        CASE WHEN margin <= usual THEN 'In closer games' WHEN margin > usual THEN 'In wider games' END
    ]) AS who
    FROM (UNPIVOT (SELECT game_id, seat, fun, clarity, fairness FROM ratings) ON fun, clarity, fairness
          INTO NAME aspect VALUE mark)
    JOIN chosen USING (game_id) LEFT JOIN seats USING (game_id, seat), (SELECT median(margin) AS usual FROM chosen)
"""
_GROUPS = ("Everybody", "Winners", "Losers", "In closer games", "In wider games")


def _likely(tally: Tally) -> Estimate | None:
    """Ratings that all agree do not make a mean certain: the range is at least what one other vote could move it."""
    mean = tally.mean() if tally.games >= FEWEST_GAMES else None
    if mean is None:
        return None
    reach = max(mean.high - mean.value, 2 / tally.games)
    return Estimate(mean.value, max(mean.value - reach, 1.0), min(mean.value + reach, 5.0))


def _basis(tally: Tally) -> str:
    basis = f"{count(round(tally.n), 'rating')} in {count(tally.games, 'game')}"
    likely = _likely(tally)
    return f"{basis}; likely {number(likely.low)} to {number(likely.high)}" if likely else basis


def _each_rating(source: Source) -> pl.DataFrame:
    found = source.query(
        "SELECT game_id, upper(aspect[1]) || aspect[2:] AS name, mark AS value, result "
        f"FROM ({_RATED}) WHERE who = 'Everybody' ORDER BY ALL"
    )
    names = each_game.game_names(source, set(found["game_id"]))
    return rates.with_hover(found, lambda row: f"{sentence(names[row['game_id']])}\n{row['name']}: {row['value']}")


def _chart(source: Source, tallies: Mapping[tuple[str, str], Tally]) -> Chart:
    rows: list[dict[str, Any]] = []
    for who, aspect in ((who, aspect) for who in _GROUPS for aspect in ASPECTS if (who, aspect) in tallies):
        tally = tallies[who, aspect]
        likely = _likely(tally)
        rows.append({
            "Rated by": who, "Rating of": aspect.capitalize(), "Average rating": tally.value, "Ratings": round(tally.n),
            "Low": likely and likely.low, "High": likely and likely.high, "_aspect": aspect,
            "_hover": f"{who}: {aspect} {number(tally.value)}\n{_basis(tally)}",
        })  # fmt: skip
    table = pl.DataFrame(rows, schema_overrides={"Low": pl.Float64, "High": pl.Float64})
    dots, key = None, "Closer games are the half that ended with the smaller margins."
    figure = plots.dots(table, "Rated by", "Average rating", "~r", group="Rating of", span=(0.8, 5.2))
    if each_game.few(source):
        dots, key = _each_rating(source), "Each dot is a rating, and a hollow one a loser's."
        means = dict(table.filter(pl.col("Rated by") == "Everybody").select("Rating of", "Average rating").rows())
        figure = dot_plots.strips(dots, means, "Rating", "d").update_xaxes(range=(0.6, 5.4), dtick=1)
    return Chart(
        "ratings-by-result",
        "Did the result colour the ratings?",
        f"From 1, poor, to 5, great. {key}",
        figure,
        table,
        Behind(f"SELECT game_id FROM ({_RATED}) WHERE who = ? AND aspect = ?", ("Rated by", "_aspect")),
        dots=dots,
    )


def opinions(source: Source) -> Section | None:
    """None where nobody has rated a game."""
    if source.query("SELECT 1 FROM ratings SEMI JOIN chosen USING (game_id) LIMIT 1").is_empty():
        return None
    by_game = f"SELECT who, aspect, game_id, sum(mark) AS total, count(*) AS marks FROM ({_RATED}) GROUP BY ALL"
    found = source.query(f"SELECT who, aspect, {Tally.sql('total', 'marks')} FROM ({by_game}) GROUP BY who, aspect")
    tallies = {(row["who"], row["aspect"]): Tally.of(row) for row in found.iter_rows(named=True)}
    overall = {aspect: tallies["Everybody", aspect] for aspect in ASPECTS if ("Everybody", aspect) in tallies}
    if not overall:
        return None
    answer = f"Out of 5, players gave {listed(f'{number(t.value)} for {aspect}' for aspect, t in overall.items())}."
    if (games := max(tally.games for tally in overall.values())) < FEWEST_GAMES:
        answer += f" That is from {count(games, 'game')}, too few to say what is usual."
    elif ("Winners", "fun") in tallies and ("Losers", "fun") in tallies:
        won, lost = (number(tallies[who, "fun"].value) for who in ("Winners", "Losers"))
        answer += f" For fun, winners gave {won} and losers {lost}."
    figures = [Figure(aspect.capitalize(), number(tally.value), _basis(tally)) for aspect, tally in overall.items()]
    return Section("ratings", "What did the players think?", answer, figures, [_chart(source, tallies)])


TAB = Tab("ratings", "Ratings", opinions)


def marks(source: Source) -> list[Figure]:
    """The average of each kind of rating that was given."""
    sums = ((f"sum({aspect})", f"count({aspect})") for aspect in ASPECTS)
    tallies = zip(ASPECTS, rates.several(source, rates.chosen_rows("ratings"), *sums), strict=True)
    return [Figure(aspect.capitalize(), number(t.value), _basis(t)) for aspect, t in tallies if t.games]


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
