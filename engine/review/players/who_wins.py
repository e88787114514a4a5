"""Who wins, and against whom."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import polars as pl

from engine.answers import each_game, theme
from engine.answers.sections import Chart, Miniature, Section, Tab
from engine.answers.views import Axis, Rates, Rows
from engine.core.words import count, percent
from engine.games.register import game_of
from engine.stats import rates
from engine.stats.intervals import FEWEST_GAMES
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
_MET = """(
    WITH placed AS (
        SELECT game_id, player_id, CASE WHEN together THEN result END AS team,
               CASE WHEN result = 'loss' THEN coalesce(lead, 0) ELSE 'inf'::DOUBLE END AS place
        FROM chosen_seats JOIN chosen USING (game_id) WHERE result IS NOT NULL AND player_id IN ({})
    )
    SELECT game_id, a.player_id AS one, b.player_id AS other, a.place > b.place AS ahead
    FROM placed a JOIN placed b USING (game_id) WHERE one <> other AND (a.team IS NULL OR a.team <> b.team)
)"""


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


def _wins(source: Source, players: Sequence[Mapping[str, Any]] = ()) -> Chart | None:
    if not (players := players or standings(source)[:_MOST_IN_SMALL]):
        return None
    chart = each_game.wins(source, "player-wins", "How often does each player win?", groups(players))
    more = pl.DataFrame(players, infer_schema_length=None).select(
        Player="name", Drawn="draws", Lost="losses", **{"Average score": "score"}
    )
    return chart and replace(chart, table=chart.table.join(more, on="Player", maintain_order="left"))


def results_by_player(source: Source) -> Section:
    question, players = "Is it skill or the shuffle?", standings(source)
    if not players:
        return Section("players", question, "None of these games has a result yet, so nobody has won or lost.")
    notes = []
    if (everybody := players[0]["players"]) > each_game.MOST_ROWS:
        notes.append(f"The charts show the {each_game.MOST_ROWS} of {everybody:,} players who have the most games.")
    if source.player:
        notes.append(f"Other players are counted only in their games with {source.player}.")
    leads = each_game.leads(source, "player-leads", groups(players))
    [(won, shared)] = source.query(
        f"SELECT count_if(result = 'win'), count(*) FROM seats WHERE seat = 0 AND game_id IN ({SHARED})"
    ).rows()
    rivals = standings(source, CONTESTS) if shared else players
    together = f"The whole table won {won or 0:,} of the {count(shared, 'game')} that it played together." * bool(
        shared
    )
    answer = f"{verdict(rivals, usual_seats(source)) if rivals else 'That cannot be told.'} {together}".strip()
    return Section.of("players", question, answer, (), [_wins(source, players), leads], notes)


def _rivalry(table: pl.DataFrame) -> str:
    one, other, games, ahead = max(table["Player", "Against", "Of", "Count"].rows(), key=lambda row: row[2:])
    behind = table.filter(Player=other, Against=one)["Count"].item()
    text = f"{one} and {other} met most often, in {count(games, 'game')}"
    if ahead == behind:
        return f"{text}, and are level at {ahead:,} each."
    beyond_luck = chance_of_as_many(ahead, ahead + behind, 0.5) * table.height < 0.05
    luck = "more than luck would give" if beyond_luck else "which may be luck"
    return f"{text}: {one} leads {ahead:,} to {behind:,}, {luck}."


def head_to_head(source: Source) -> Section | None:
    names = {row["player_id"]: row["name"] for row in standings(source)[:_MOST_PAIRED]}
    chart = Rates(
        "pairings", "Who finishes ahead of whom?",
        Rows(lambda _: _MET.format(", ".join(map(str, names)) or "NULL"), every_game=True),
        rates.share("Finished ahead", "game", "count_if(ahead)"), Axis("Player", "one", names),
        Axis("Against", "other", names), "heat",
        f"Games in which the row's player ended ahead of the column's. Up to {_MOST_PAIRED} players are shown.",
    )(source)  # fmt: skip
    question = "How do they fare head to head?"
    return Section("head-to-head", question, _rivalry(chart.table), (), [chart]) if chart else None


TABS = (Tab("players", "Results", results_by_player), Tab("head-to-head", "Head to head", head_to_head))
MINIATURE = Miniature("players", "players", _wins)
