"""Is a power favoured, or is it who held it, or who it met? This needs only results, so any design has it."""

from collections.abc import Sequence

import polars as pl

from engine.answers import each_game, plots
from engine.answers.fairness import favoured_power, powers_of
from engine.answers.sections import Behind, Chart, Figure, Miniature, Section, Tab
from engine.answers.theme import power_colours
from engine.core.words import compact, count, percent
from engine.stats import rates
from engine.stats.intervals import Tally
from engine.stats.source import Source

MOST_POWERS, MOST_PLAYERS, MOST_FIGURES = 12, 8, 4
AHEAD = rates.share("Ended ahead", "game")
HELD = "(SELECT *, power AS name FROM chosen_seats WHERE result IS NOT NULL AND power IS NOT NULL)"
_NONE = "This needs finished games in which the powers were written down."


def _most_held(source: Source, column: str, most: int) -> list[str]:
    sql = f"SELECT {column} FROM {HELD} GROUP BY ALL ORDER BY count(*) DESC, {column} LIMIT {most}"
    return sorted(source.query(sql)[column])


def groups(source: Source, rows: str = HELD) -> each_game.Groups:
    """The rule set's powers, or else those that the sheets name most."""
    powers = powers_of(source.rules) or _most_held(source, "power", MOST_POWERS)
    return each_game.Groups("Power", rows, power_colours(powers))


def _wins(source: Source) -> Chart | None:
    return each_game.wins(source, "power-wins", "How often does each power win?", groups(source))


def powers(source: Source) -> Section:
    question, held = "Is a power favoured?", groups(source)
    if not (wins := _wins(source)):
        return Section("powers", question, _NONE)
    won = {row["Power"]: Tally.counted(row["Count"], row["Of"]) for row in wins.table.to_dicts()}
    figures = [
        Figure.counted(each_game.WON._replace(label=f"{power} won"), won.get(power, Tally()), colour)
        for power, colour in (held.colours.items() if len(held.colours) <= MOST_FIGURES else ())
    ]
    notes = []
    if not powers_of(source.rules) and len(held.colours) == MOST_POWERS:
        notes.append(f"The {MOST_POWERS} powers held most are shown.")
    looks = "Among several powers, one will often lead by luck. The answer allows for that, and for who held each."
    charts = [wins, each_game.leads(source, "power-leads", held)]
    return Section.judged("powers", question, favoured_power(source), figures, charts, notes, [looks])


def _grid(table: pl.DataFrame, share: str, x: str, across: Sequence[str], y: str, down: Sequence[str]) -> pl.DataFrame:
    """The rows that have a place on both axes, in their order, each with the text of its cell."""
    kept = table.filter(pl.col(x).is_in(across), pl.col(y).is_in(down))
    texts = [
        f"{won} of {games}" if games < 30 else f"{percent(rate)} of {compact(games)}"
        for won, games, rate in kept.select("Count", "Of", share).rows()
    ]
    in_order = (pl.col(y).cast(pl.Enum(down)), pl.col(x).cast(pl.Enum(across)))
    return kept.with_columns(_text=pl.Series(texts, dtype=pl.String)).sort(in_order)


def _by_player(source: Source, names: Sequence[str]) -> Chart:
    found = rates.tallies(source, HELD, {"Player": "player", "Power": "power"}, "count_if(result = 'win')")
    regulars = _most_held(source, "player", MOST_PLAYERS)
    found = found.filter(pl.col("Player").is_in(regulars), pl.col("Power").is_in(names))
    table = rates.estimated(found, each_game.WON, lambda row: f"{row['Player']} with {row['Power']}")
    table = _grid(table, each_game.WON.label, "Power", names, "Player", regulars)
    capped = f" The {MOST_PLAYERS} who played most are shown." if len(regulars) == MOST_PLAYERS else ""
    return Chart(
        "power-by-player",
        "Who won with which power?",
        f"A strong row is a player, and a strong column a power.{capped}",
        plots.heat(table, "Power", "Player", each_game.WON.label, "_text", 1, across=names, down=True),
        table,
        Behind(f"SELECT game_id FROM {HELD} WHERE player = ? AND power = ?", ("Player", "Power")),
    )


def _match_ups(source: Source, names: Sequence[str]) -> Chart | None:
    placed = f"(SELECT game_id, power, (result <> 'loss', coalesce(lead, 0)) AS place FROM {HELD})"
    pairs = (
        f"(SELECT game_id, a.power AS one, b.power AS other, a.place > b.place AS ahead FROM {placed} a "
        f"JOIN {placed} b USING (game_id) WHERE a.power <> b.power)"
    )
    found = rates.tallies(source, pairs, {"Power": "one", "Against": "other"}, "count_if(ahead)")
    table = rates.estimated(found, AHEAD, lambda row: f"{row['Power']} against {row['Against']}")
    if (table := _grid(table, AHEAD.label, "Against", names, "Power", names)).is_empty():
        return None
    return Chart(
        "match-ups",
        "Does one power beat another?",
        "Games in which the row's power ended ahead of the column's.",
        plots.heat(table, "Against", "Power", AHEAD.label, "_text", 1, across=names, down=True),
        table,
        Behind(f"SELECT game_id FROM {pairs} WHERE one = ? AND other = ?", ("Power", "Against")),
    )


def holders(source: Source) -> Section:
    question, names = "Is it the power, or who held it?", list(groups(source).colours)
    held = source.query(
        f"SELECT player, power, count(*) AS games, sum(games) OVER (PARTITION BY power) AS total FROM {HELD} "
        "GROUP BY player, power ORDER BY (games + 1) / (total + 3) DESC, power, player LIMIT 1"
    )
    if held.is_empty():
        return Section("holders", question, _NONE)
    [(player, power, games, total)] = held.rows()
    seen = f"{player} held {power} in {games:,} of its {count(total, 'game')}"
    answer = f"The powers went round the table. At most, {seen}."
    if 3 * games > 2 * total:
        answer = f"The two are hard to tell apart. {seen}, so deal the powers at random."
    return Section.of("holders", question, answer, (), [_by_player(source, names), _match_ups(source, names)])


TABS = (
    Tab("powers", "Wins", powers, ("power-wins", "power-leads", "power-scores")),
    Tab("holders", "Match-ups", holders, ("power-by-player", "match-ups")),
)
MINIATURE = Miniature("powers", _wins)
