"""Who wins, and against whom."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import polars as pl

from engine.answers.powers import pairings
from engine.answers.sections import Chart
from engine.answers.views import SEATS, SHOWN_NAME, WON, Axis, Seen, View, leads, players, wins
from engine.core.words import count, percent
from engine.games.register import game_of
from engine.stats.intervals import FEWEST_GAMES, Tally
from engine.stats.movement import games_to_pass
from engine.stats.rates import CONTESTS, SHARED
from engine.stats.source import Source

_MOST_IN_SMALL = 6
_MOST_LISTED = 500
_EDGE = 0.1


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


def verdict(rivals: Sequence[Mapping[str, Any]], seats: float) -> str:
    """Draws say nothing of who is stronger. The more players, the likelier that one shines by luck."""
    luck = [Tally.counted(row["wins"], row["wins"] + row["losses"]).chance_of_share(1 / seats) for row in rivals]
    best = rivals[luck.index(min(luck))]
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
        f"{games_to_pass(WON, 1 / seats, min(1 / seats + _EDGE, 1))} games."
    )


def _everybody(source: Source) -> Axis:
    return players(source, _MOST_LISTED)


_WINS = wins("player-wins", "How often does each player win?", SEATS, _everybody)


def _wins(source: Source) -> Chart | None:
    if not (chart := _WINS(source)):
        return None
    more = pl.DataFrame(standings(source), infer_schema_length=None).select(
        _0="player_id", Drawn="draws", Lost="losses", **{"Average score": "score"}
    )
    return replace(chart, table=chart.table.join(more, on="_0", maintain_order="left"))


def _skill(seen: Seen) -> str:
    source = seen.source
    [(won, shared)] = source.query(
        f"SELECT count_if(result = 'win'), count(*) FROM seats WHERE seat = 0 AND game_id IN ({SHARED})"
    ).rows()
    answer = verdict(rivals, usual_seats(source)) if (rivals := standings(source, CONTESTS)) else "That cannot be told."
    if not shared:
        return answer
    return f"{answer} The whole table won {won:,} of the {count(shared, 'game')} that it played together."


def _with_whom(seen: Seen) -> str:
    return f"Other players are counted only in their games with {one}." if (one := seen.source.player) else ""


def _rivalry(seen: Seen) -> str:
    table = seen.table
    one, other, games, ahead = max(table["Player", "Against", "Of", "Count"].rows(), key=lambda row: row[2:])
    behind = table.filter(Player=other, Against=one)["Count"].item()
    text = f"{one} and {other} met most often, in {count(games, 'game')}"
    if ahead == behind:
        return f"{text}, and are level at {ahead:,} each."
    beyond_luck = Tally.counted(ahead, ahead + behind).chance_of_share(0.5) * table.height < 0.05
    luck = "more than luck would give" if beyond_luck else "which may be luck"
    return f"{text}: {one} leads {ahead:,} to {behind:,}, {luck}."


def _pairings(source: Source) -> Chart | None:
    among = players(source)
    regulars = f"player_id IN (SELECT unnest({list(among._replace(whole=True).places(()))}::INTEGER[]))"
    return pairings("pairings", "Who finishes ahead of whom?", among, regulars)(source)


RESULTS = View(
    "players", "Results", "Is it skill or the shuffle?", _skill, [_wins, leads("player-leads", SEATS, _everybody)],
    "None of these games has a result yet, so nobody has won or lost.", notes=[_with_whom],
)  # fmt: skip
HEAD_TO_HEAD = View(
    "head-to-head", "Head to head", "How do they fare head to head?", _rivalry, [_pairings],
    "Nobody has finished a game against anybody else yet.",
)  # fmt: skip
_IN_SMALL = replace(_WINS, by=lambda source: players(source, _MOST_IN_SMALL))
TABS = (RESULTS.tab._replace(small=_IN_SMALL), HEAD_TO_HEAD.tab)
