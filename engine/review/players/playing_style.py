"""How the players differ in the way that they play. Each game's `style` module says what to look at."""

from collections.abc import Mapping, Sequence
from itertools import permutations
from typing import Any, NamedTuple

import polars as pl

from engine.answers import dot_plots, each_game, plots
from engine.answers.sections import Chart, Section, Tab
from engine.core.rules import Rules
from engine.games.register import game_of
from engine.review.players.who_wins import SHOWN_NAME, THEIR_GAMES, groups
from engine.stats.intervals import FEWEST_GAMES, Estimate, Tally
from engine.stats.source import Source
from engine.stats.traits import Style, Trait

LATEST_GAMES = 2000
"""Style is read from every move, so a very long record is read only this far back."""
_MOST_CHARTED = 8


class _Reading(NamedTuple):
    player: Mapping[str, Any]
    tally: Tally
    likely: Estimate | None


def _readings(players: Sequence[Mapping[str, Any]], found: pl.DataFrame, index: int, trait: Trait) -> list[_Reading]:
    tallies = {row["player_id"]: Tally.of(row) for row in found.filter(trait=index).iter_rows(named=True)}
    return [
        _Reading(player, tally, trait.measure.estimate(tally) if tally.games >= FEWEST_GAMES else None)
        for player in players
        if (tally := tallies.get(player["player_id"])) and tally.games
    ]


def _chart(trait: Trait, readings: Sequence[_Reading], colours: Mapping[str, str], each: pl.DataFrame | None) -> Chart:
    """`each` has the trait's `value` for each game and player, where the games are few."""
    measure, rows = trait.measure, []
    for player, tally, likely in readings:
        basis = measure.detail(tally)
        rows.append({
            "Player": player["name"], "Games": tally.games, f"{measure.unit.capitalize()}s": round(tally.n),
            measure.label: tally.value, "Low": likely and likely.low, "High": likely and likely.high,
            "_hover": f"{player['name']}: {measure.shown(tally.value)}\n{basis if likely else basis.partition(';')[0]}",
            "_id": player["player_id"], "_colour": colours[player["name"]],
        })  # fmt: skip
    table = pl.DataFrame(rows, schema_overrides={"Low": pl.Float64, "High": pl.Float64})
    form = plots.PERCENT if measure.share else "~r"
    if each is None:
        figure = plots.dots(table, "Player", measure.label, form)
    else:
        figure = dot_plots.strips(each, dict(table.select("Player", measure.label).rows()), measure.label, form)
    return Chart(f"style-{measure.key}", trait.title, "", figure, table, THEIR_GAMES, dots=each)


def _answer(read: Mapping[Trait, Sequence[_Reading]]) -> str:
    """The gap that is widest beside its two ranges. Being the widest of many, it must clear them well."""
    gaps = [
        ((a.likely.value - b.likely.value) / max(reach, 1e-9), trait, a, b)
        for trait, readings in read.items()
        for a, b in permutations(readings, 2)
        if a.likely and b.likely and a.likely.value > b.likely.value
        for reach in [a.likely.value - a.likely.low + b.likely.high - b.likely.value]
    ]
    if not gaps:
        enough = any(sum(bool(reading.likely) for reading in readings) > 1 for readings in read.values())
        few = f"Comparing styles takes two players with {FEWEST_GAMES} games each. Here is what they did so far."
        return "The players play alike so far." if enough else few
    clearance, trait, a, b = max(gaps, key=lambda gap: gap[0])
    values = " against ".join(trait.measure.shown(reading.tally.value) for reading in (a, b))
    gap = f"{a.player['name']} {trait.more} than {b.player['name']}, {values}"
    if clearance > 1.5:
        return f"The clearest difference: {gap}."
    return f"No difference in style is clear yet. The nearest to one: {gap}, which may be chance."


def playing_style(source: Source) -> Section | None:
    style: Style = game_of(source.rules).pages.style(source.rules)
    latest = f"SELECT game_id FROM chosen WHERE turns > 0 ORDER BY game_id DESC LIMIT {LATEST_GAMES}"
    [(first, games)] = source.query(f"SELECT min(game_id), count(*) FROM ({latest})").rows()
    if not games:
        return None
    seats = f"(SELECT * FROM chosen_seats WHERE game_id >= {first:d})"
    players = source.query(
        f"SELECT player_id, player, {SHOWN_NAME} AS name, count(*) OVER () AS players FROM {seats} "
        f"GROUP BY player_id, player ORDER BY count(*) DESC, lower(player) LIMIT {_MOST_CHARTED}"
    ).to_dicts()
    parts = " UNION ALL ".join(
        f"SELECT {index} AS trait, player_id, {Tally.sql(trait.measure.x, trait.measure.n)} FROM own GROUP BY player_id"
        for index, trait in enumerate(style.traits)
    )
    moves = style.rows.format(first=first)
    own = f"SELECT moves.*, player_id, player FROM ({moves}) moves JOIN {seats} USING (game_id, seat)"
    found = source.query(f"WITH own AS MATERIALIZED ({own}) {parts}")
    read = {trait: _readings(players, found, index, trait) for index, trait in enumerate(style.traits)}
    notes = [style.note] if style.note else []
    if games == LATEST_GAMES:
        notes.append(f"Style is read from the latest {LATEST_GAMES:,} games. Filter by player or date to see others.")
    if players[0]["players"] > _MOST_CHARTED:
        notes.append(f"This shows the {_MOST_CHARTED} players who have the most games.")
    named, few = groups(players, f"({own})"), each_game.few(source)
    charts = [
        _chart(trait, readings, named.colours, named.dots(source, trait.measure) if few else None)
        for trait, readings in read.items()
        if readings
    ]
    return Section("style", style.question, _answer(read), (), charts, notes) if charts else None


def tab(rules: Rules) -> Tab:
    traits = game_of(rules).pages.style(rules).traits
    return Tab("style", "Style", playing_style, tuple(f"style-{trait.measure.key}" for trait in traits))
