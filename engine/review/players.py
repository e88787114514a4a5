"""Who wins, and against whom."""

import math
from collections.abc import Mapping, Sequence
from statistics import NormalDist
from typing import Any

import polars as pl

from engine.answers import plots, theme
from engine.answers.sections import Behind, Chart, Figure, Section
from engine.core.words import count, number, percent
from engine.games.register import game_of
from engine.stats.intervals import FEWEST_GAMES, Tally, Z, wilson
from engine.stats.source import Source

MOST_CHARTED = 16
_MOST_PAIRED = 8
_MOST_LISTED = 500
_EDGE = 0.1

THEIR_GAMES = Behind("SELECT game_id FROM chosen_seats WHERE player_id = ?", ("_id",))
SHOWN_NAME = "player || CASE WHEN bool_or(bot IS NOT NULL) AND player NOT ILIKE '% bot' THEN ' (bot)' ELSE '' END"
"""SQL for a player's name in a group of `chosen_seats`. A bot never passes for a person."""

# Between two who both lost at a larger table, the score decides.
_PAIRS = """
    WITH placed AS (
        SELECT game_id, player_id, CASE WHEN result = 'loss' THEN coalesce(score, 0) ELSE 'inf'::DOUBLE END AS place
        FROM chosen_seats WHERE result IS NOT NULL AND list_contains(?, player_id)
    )
    SELECT a.player_id, b.player_id, count(*), count(*) FILTER (a.place > b.place), count(*) FILTER (a.place < b.place)
    FROM placed a JOIN placed b ON a.game_id = b.game_id AND a.player_id <> b.player_id GROUP BY ALL
"""


def standings(source: Source) -> list[dict[str, Any]]:
    """Each player's results in games that have one, those with the most games first."""
    return source.query(
        f"""
        SELECT player_id, player, {SHOWN_NAME} AS name, count(*) AS played, count(*) FILTER (result = 'win') AS wins,
               count(*) FILTER (result = 'draw') AS draws, count(*) FILTER (result = 'loss') AS losses,
               avg(score) AS score, {Tally.sql("lead", "1")}, count(*) OVER () AS players
        FROM chosen_seats WHERE result IS NOT NULL GROUP BY player_id, player
        ORDER BY played DESC, lower(player) LIMIT {_MOST_LISTED}
        """
    ).to_dicts()


def chance_of_as_many(wins: int, games: int, share: float) -> float:
    """How often luck alone gives at least so many wins."""
    from scipy.special import bdtrc  # Slow to import.

    return float(bdtrc(wins - 1, games, share)) if wins else 1.0


def games_to_tell(share: float) -> int:
    """The games in which a win rate `_EDGE` above `share` shows itself four times in five."""
    better = share + _EDGE
    reach = Z * math.sqrt(share * (1 - share)) + NormalDist().inv_cdf(0.8) * math.sqrt(better * (1 - better))
    return math.ceil((reach / _EDGE) ** 2)


def verdict(players: Sequence[Mapping[str, Any]], seats: int) -> str:
    """Draws say nothing of who is stronger. The more players, the likelier that one shines by luck."""
    luck = [chance_of_as_many(row["wins"], row["wins"] + row["losses"], 1 / seats) for row in players]
    best = players[luck.index(min(luck))]
    if not best["wins"]:
        return "Nobody has won a game yet: all were drawn."
    record = f"{best['name']} won {best['wins']:,} of {count(best['played'], 'game')}"
    if best["played"] < FEWEST_GAMES:
        return f"{record}. That is too few to say who is stronger."
    if min(luck) * best["players"] < 0.05:
        return f"{record}, more than luck would give any of {best['players']:,} equal players. It looks like skill."
    return (
        f"{record}, which luck alone could do among {best['players']:,} equal players. Telling a player who wins "
        f"{percent(1 / seats + _EDGE)} from one who wins {percent(1 / seats)} takes about "
        f"{games_to_tell(1 / seats)} games."
    )


def _win_rates(players: Sequence[Mapping[str, Any]], even: float) -> Chart:
    rows = []
    for row in players:
        rate, low, high = wilson(row["wins"], row["played"])
        won = f"won {row['wins']:,}, drew {row['draws']:,} and lost {row['losses']:,}"
        rows.append({
            "Player": row["name"], "Games": row["played"], "Won": row["wins"], "Drawn": row["draws"],
            "Lost": row["losses"], "Win rate": rate, "Low": low, "High": high, "_id": row["player_id"],
            "_hover": f"{row['name']} {won}\n{percent(rate)}, likely {percent(low)} to {percent(high)}",
            "_colour": theme.colour(row["player"]),
        })  # fmt: skip
    charted = pl.DataFrame(rows[:MOST_CHARTED]).sort("Win rate", descending=True, maintain_order=True)
    figure = plots.dots(charted, "Player", "Win rate", reference=(even, "If all were equal"), span=(0, 1))
    table = pl.concat([charted, pl.DataFrame(rows[MOST_CHARTED:], schema=charted.schema)])
    caption = "A draw counts as a game, but not as a win."
    return Chart("player-wins", "How often does each player win?", caption, figure, table, THEIR_GAMES)


def _leads(players: Sequence[Mapping[str, Any]], unit: str) -> Chart | None:
    rows, axis = [], f"Average lead, in {unit}s"
    for row in players[:MOST_CHARTED]:
        if not (tally := Tally.of(row)).games:
            continue
        mean = tally.mean() if tally.games >= FEWEST_GAMES else None
        likely = f", likely {number(mean.low)} to {number(mean.high)}" if mean else ""
        rows.append({
            "Player": row["name"], "Games": tally.games, "Average score": row["score"], axis: tally.value,
            "Low": mean and mean.low, "High": mean and mean.high, "_id": row["player_id"],
            "_hover": f"{row['name']}: {number(tally.value)} over {count(tally.games, 'game')}{likely}",
            "_colour": theme.colour(row["player"]),
        })  # fmt: skip
    if not rows:
        return None
    table = pl.DataFrame(rows, schema_overrides={"Low": pl.Float64, "High": pl.Float64})
    table = table.sort(axis, descending=True, maintain_order=True)
    figure = plots.dots(table, "Player", axis, ",~r", (0, "Level"))
    caption = "A player's score less the average of the others at the table. It shows a gap sooner than wins do."
    return Chart("player-leads", "By how much?", caption, figure, table, THEIR_GAMES)


def results_by_player(source: Source) -> Section:
    question, players = "Is it skill or the shuffle?", standings(source)
    if not players:
        return Section("players", question, "None of these games has a result yet, so nobody has won or lost.")
    seats = source.rules.seats
    [(won,)] = source.query("SELECT avg((NOT drawn)::INTEGER) FROM chosen WHERE scored").rows()
    figures = []
    for row in players[:4]:
        _, low, high = wilson(row["wins"], row["played"])
        likely = f"games won; likely {percent(low)} to {percent(high)}"
        figures.append(Figure(row["name"], f"{row['wins']:,} of {row['played']:,}", likely))
    notes = []
    if (everybody := players[0]["players"]) > MOST_CHARTED:
        notes.append(f"The charts show the {MOST_CHARTED} of {everybody:,} players who have the most games.")
    if source.player:
        notes.append(f"Other players are counted only in their games with {source.player}.")
    charts = [_win_rates(players, won / seats), _leads(players, game_of(source.rules).score_unit)]
    return Section("players", question, verdict(players, seats), figures, [*filter(None, charts)], notes)


def _rivalry(pair: Mapping[str, Any], pairs: int) -> str:
    ahead, behind = pair["Ahead"], pair["Behind"]
    text = f"{pair['Player']} and {pair['Against']} met most often, in {count(pair['Games'], 'game')}"
    if ahead == behind:
        return f"{text}, and are level at {ahead:,} each."
    text += f": {pair['Player']} leads {ahead:,} to {behind:,}"
    if pair["Games"] < FEWEST_GAMES:
        return f"{text}."
    beyond_luck = chance_of_as_many(ahead, ahead + behind, 0.5) * 2 * pairs < 0.05
    return f"{text}, {'more than luck would give' if beyond_luck else 'which may be luck'}."


def head_to_head(source: Source) -> Section | None:
    players = standings(source)
    names = {row["player_id"]: row["name"] for row in players[:_MOST_PAIRED]}
    met = {(a, b): rest for a, b, *rest in source.query(_PAIRS, list(names)).iter_rows()} if names else {}
    if not met:
        return None
    rows = []
    for a, b in ((a, b) for a in names for b in names):
        games, ahead, behind = met.get((a, b), (0, 0, 0))
        share, low, high = wilson(ahead, games) if games else (None, None, None)
        hover = f"{names[a]} finished ahead of {names[b]} in {ahead:,} of {count(games, 'game')}"
        rows.append({
            "Player": names[a], "Against": names[b], "Games": games, "Ahead": ahead, "Level": games - ahead - behind,
            "Behind": behind, "Share ahead": share, "Low": low, "High": high, "_a": a, "_b": b,
            "_text": f"{ahead}–{behind}" if games else None,
            "_hover": f"{hover}\nLikely {percent(low or 0)} to {percent(high or 1)}" if games else "No games",
        })  # fmt: skip
    table = pl.DataFrame(rows, infer_schema_length=None)
    together = Behind(
        "SELECT game_id FROM chosen_seats WHERE player_id IN (?, ?) AND result IS NOT NULL "
        "GROUP BY game_id HAVING count(*) = 2",
        ("_a", "_b"),
    )
    figure = plots.heat(table, "Against", "Player", "Share ahead", "_text", 1).update_yaxes(autorange="reversed")
    caption = "Read along a row: games that the player finished ahead, then behind. The stronger the shade, the better."
    chart = Chart("pairings", "Who finishes ahead of whom?", caption, figure, table, together, wide=True)
    closest = max(rows, key=lambda row: (row["Games"], row["Ahead"]))
    notes = [f"This shows the {_MOST_PAIRED} players who have the most games."] if len(players) > _MOST_PAIRED else []
    answer = _rivalry(closest, len(met) // 2)
    return Section("head-to-head", "How do they fare head to head?", answer, (), [chart], notes)
