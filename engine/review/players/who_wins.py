"""Who wins, and against whom."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import polars as pl

from engine.answers import each_game, plots, theme
from engine.answers.sections import Behind, Chart, Miniature, Section, Tab
from engine.core.words import count, percent
from engine.games.register import game_of
from engine.stats.intervals import FEWEST_GAMES, wilson
from engine.stats.movement import games_to_pass
from engine.stats.rates import CONTESTS, SHARED
from engine.stats.source import Source

_MOST_IN_SMALL = 6
_MOST_PAIRED = 8
_MOST_LISTED = 500
_EDGE = 0.1

SHOWN_NAME = "player || CASE WHEN bool_or(bot IS NOT NULL) AND player NOT ILIKE '% bot' THEN ' (bot)' ELSE '' END"
"""SQL for a player's name in a group of `chosen_seats`. A bot never passes for a person."""

# Between two who both lost at a larger table, the score decides. Team-mates did not meet.
_PAIRS = """
    WITH placed AS (
        SELECT game_id, player_id, CASE WHEN together THEN result END AS team,
               CASE WHEN result = 'loss' THEN coalesce(lead, 0) ELSE 'inf'::DOUBLE END AS place
        FROM chosen_seats JOIN chosen USING (game_id) WHERE result IS NOT NULL AND list_contains(?, player_id)
    )
    SELECT a.player_id, b.player_id, count(*), count(*) FILTER (a.place > b.place), count(*) FILTER (a.place < b.place)
    FROM placed a JOIN placed b ON a.game_id = b.game_id AND a.player_id <> b.player_id
    WHERE a.team IS NULL OR a.team <> b.team GROUP BY ALL
"""


def standings(source: Source, seats: str = "chosen_seats") -> list[dict[str, Any]]:
    """Each player's results in games that have one, those with the most games first."""
    return source.query(
        f"""
        SELECT player_id, player, {SHOWN_NAME} AS name, count(*) AS played, count(*) FILTER (result = 'win') AS wins,
               count(*) FILTER (result = 'draw') AS draws, count(*) FILTER (result = 'loss') AS losses,
               avg(score) AS score, count(*) OVER () AS players
        FROM {seats} WHERE result IS NOT NULL GROUP BY player_id, player
        ORDER BY played DESC, lower(player) LIMIT {_MOST_LISTED}
        """
    ).to_dicts()


def usual_seats(source: Source) -> float:
    """The size of table at which luck would give a player as many wins as in these games."""
    if game_of(source.rules).refereed:
        return source.rules.seats
    [(seats, wins)] = source.query(
        f"SELECT count(*), count_if(result = 'win') FROM {CONTESTS} JOIN chosen USING (game_id) WHERE NOT drawn"
    ).rows()
    return float(seats / wins) if wins else 2.0


def chance_of_as_many(wins: int, games: int, share: float) -> float:
    """How often luck alone gives at least so many wins."""
    from scipy.special import bdtrc  # Slow to import.

    return float(bdtrc(wins - 1, games, share)) if wins else 1.0


def verdict(players: Sequence[Mapping[str, Any]], seats: float) -> str:
    """Draws say nothing of who is stronger. The more players, the likelier that one shines by luck."""
    luck = [chance_of_as_many(row["wins"], row["wins"] + row["losses"], 1 / seats) for row in players]
    best = players[luck.index(min(luck))]
    if not best["wins"]:
        return "Nobody has won a game yet: all were drawn."
    record = f"{best['name']} won {best['wins']:,} of {count(best['played'], 'game')}"
    if best["played"] < FEWEST_GAMES:
        return f"It is too few games to say who is stronger. {record}."
    if min(luck) * best["players"] < 0.05:
        return f"It looks like skill. {record}, more than luck would give any of {best['players']:,} equal players."
    return (
        f"It could be luck. {record}. Telling a player who wins "
        f"{percent(1 / seats + _EDGE)} from one who wins {percent(1 / seats)} takes about "
        f"{games_to_pass(each_game.WON, 1 / seats, min(1 / seats + _EDGE, 1))} games."
    )


def groups(players: Sequence[Mapping[str, Any]], rows: str = "chosen_seats") -> each_game.Groups:
    """These players of `standings`, each in their colour. `rows` have a `player` and their `bot`."""
    shades = theme.colours([row["player"] for row in players[: len(theme.PALETTE)]])
    colours = {row["name"]: shades.get(row["player"]) or theme.colour(row["player"]) for row in players}
    bots = f"SELECT unnest({[row['player_id'] for row in players if row['name'] != row['player']]}::INTEGER[])"
    named = f"(SELECT *, player || CASE WHEN player_id IN ({bots}) THEN ' (bot)' ELSE '' END AS name FROM {rows})"
    return each_game.Groups("Player", named, colours)


def _with(chart: Chart | None, players: Sequence[Mapping[str, Any]], **columns: str) -> Chart | None:
    """With more of each player's standing in its table."""
    if chart is None:
        return None
    by_name = {row["name"]: row for row in players}
    more = (pl.Series(title, [by_name[name][key] for name in chart.table["Player"]]) for title, key in columns.items())
    return replace(chart, table=chart.table.with_columns(more))


def _wins(source: Source, players: Sequence[Mapping[str, Any]] = ()) -> Chart | None:
    if not (players := players or standings(source)[:_MOST_IN_SMALL]):
        return None
    chart = each_game.wins(source, "player-wins", "How often does each player win?", groups(players))
    return _with(chart, players, Drawn="draws", Lost="losses")


def results_by_player(source: Source) -> Section:
    question, players = "Is it skill or the shuffle?", standings(source)
    if not players:
        return Section("players", question, "None of these games has a result yet, so nobody has won or lost.")
    notes = []
    if (everybody := players[0]["players"]) > each_game.MOST_ROWS:
        notes.append(f"The charts show the {each_game.MOST_ROWS} of {everybody:,} players who have the most games.")
    if source.player:
        notes.append(f"Other players are counted only in their games with {source.player}.")
    leads = _with(each_game.leads(source, "player-leads", groups(players)), players, **{"Average score": "score"})
    [(won, shared)] = source.query(
        f"SELECT count_if(result = 'win'), count(*) FROM seats WHERE seat = 0 AND game_id IN ({SHARED})"
    ).rows()
    rivals = standings(source, CONTESTS) if shared else players
    together = f"The whole table won {won or 0:,} of the {count(shared, 'game')} that it played together." * bool(
        shared
    )
    answer = f"{verdict(rivals, usual_seats(source)) if rivals else 'That cannot be told.'} {together}".strip()
    return Section.of("players", question, answer, (), [_wins(source, players), leads], notes)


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
    figure = plots.heat(table, "Against", "Player", "Share ahead", "_text", 1, down=True)
    caption = "Read along a row: games that the player finished ahead, then behind."
    chart = Chart("pairings", "Who finishes ahead of whom?", caption, figure, table, together, wide=True)
    closest = max(rows, key=lambda row: (row["Games"], row["Ahead"]))
    notes = [f"This shows the {_MOST_PAIRED} players who have the most games."] if len(players) > _MOST_PAIRED else []
    answer = _rivalry(closest, len(met) // 2)
    return Section("head-to-head", "How do they fare head to head?", answer, (), [chart], notes)


TABS = (Tab("players", "Results", results_by_player), Tab("head-to-head", "Head to head", head_to_head))
MINIATURE = Miniature("players", "players", _wins)
