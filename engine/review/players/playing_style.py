"""How the players differ in the way that they play. Each game's `style` says what to look at."""

from collections.abc import Mapping
from itertools import permutations

import polars as pl

from engine.answers import each_game
from engine.answers.sections import Chart, Section, Tab
from engine.games.register import game_of
from engine.review.players.who_wins import SHOWN_NAME, groups
from engine.stats.intervals import FEWEST_GAMES
from engine.stats.source import Source
from engine.stats.traits import Trait

LATEST_GAMES = 2000
"""Style is read from every move, so a very long record is read only this far back."""
_MOST_CHARTED = 8


def _answer(charts: Mapping[Trait, Chart]) -> str:
    """The gap that is widest beside its two ranges. Being the widest of many, it must clear them well."""
    pairs = [
        (trait, a, b)
        for trait, chart in charts.items()
        for enough in [chart.table.filter(pl.col("Games") >= FEWEST_GAMES)]
        for a, b in permutations(enough.select("Player", trait.measure.label, "Low", "High").rows(), 2)
    ]
    gaps = [((a[1] - b[1]) / max(a[1] - a[2] + b[3] - b[1], 1e-9), trait, a, b) for trait, a, b in pairs if a[1] > b[1]]
    if not gaps:
        few = f"Comparing styles takes two players with {FEWEST_GAMES} games each. Here is what they did so far."
        return "The players play alike so far." if pairs else few
    clearance, trait, (one, more, *_), (other, less, *_) = max(gaps, key=lambda gap: gap[0])
    gap = f"{one} {trait.more} than {other}, {trait.measure.shown(more)} against {trait.measure.shown(less)}"
    if clearance > 1.5:
        return f"The clearest difference: {gap}."
    return f"No difference in style is clear yet. The nearest to one: {gap}, which may be chance."


def playing_style(source: Source) -> Section | None:
    style = game_of(source.rules).pages.style(source.rules)
    latest = f"SELECT game_id FROM chosen WHERE turns > 0 ORDER BY game_id DESC LIMIT {LATEST_GAMES}"
    [(first, games)] = source.query(f"SELECT min(game_id), count(*) FROM ({latest})").rows()
    if not games:
        return None
    seats = f"(SELECT * FROM chosen_seats WHERE game_id >= {first:d})"
    players = source.query(
        f"SELECT player_id, player, {SHOWN_NAME} AS name, count(*) OVER () AS players FROM {seats} "
        f"GROUP BY player_id, player ORDER BY count(*) DESC, lower(player) LIMIT {_MOST_CHARTED}"
    ).to_dicts()
    moves = style.rows.format(first=first)
    named = groups(
        players, f"(SELECT moves.*, player_id, player FROM ({moves}) moves JOIN {seats} USING (game_id, seat))"
    )
    charts = {
        trait: chart
        for at, trait in enumerate(style.traits)
        if (chart := each_game.means(source, f"style-{at}", trait.title, "", named, trait.measure))
    }
    notes = [
        style.note,
        f"Style is read from the latest {LATEST_GAMES:,} games." * (games == LATEST_GAMES),
        f"This shows the {_MOST_CHARTED} players who have the most games." * (players[0]["players"] > _MOST_CHARTED),
    ]
    return Section.of("style", style.question, _answer(charts), (), [*charts.values()], notes) if charts else None


TAB = Tab("style", "Style", playing_style)
