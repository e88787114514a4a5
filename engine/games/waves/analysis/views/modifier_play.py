"""When modifiers are played, and whether they turn a round.

There is no "win rate when played": people play a modifier because they are losing, so it would run backwards.
"""

from collections.abc import Sequence

import polars as pl

from engine.answers import dot_plots, each_game, plots
from engine.answers.sections import Behind, Chart, Figure, Section, Tab
from engine.answers.theme import ACCENT, GREY, VERMILION, faded
from engine.core.words import compact, count, some_of
from engine.games.waves.analysis import wave_findings
from engine.games.waves.analysis.measures import dealt_more
from engine.games.waves.analysis.views import axes
from engine.games.waves.analysis.views.modifiers import NONE_PLAYED, by_kind, rows_of
from engine.stats import rates
from engine.stats.source import Source

LAST_TURN = 7
TAKEN = rates.share("Won by whoever was dealt more", "round")
_TURN = f"CASE WHEN turn < {LAST_TURN} THEN turn::VARCHAR ELSE '{LAST_TURN}+' END"
_SWINGS = {"Helped its player": ACCENT, "Hurt its player": VERMILION, "Left the lead as it was": faded(GREY, 0.4)}
_BEFORE, _AFTER = (f"list_position(['behind', 'level', 'ahead'], {when})" for when in ("stood", "stands"))
_SWING = f"{list(_SWINGS)}[CASE WHEN {_AFTER} > {_BEFORE} THEN 1 WHEN {_AFTER} < {_BEFORE} THEN 2 ELSE 3 END]"


def _heat(source: Source, key: str, title: str, column: str, sql: str, places: Sequence[str]) -> Chart:
    """Every kind against every place, so that both axes come out whole and in order."""
    played, _ = rows_of(source)
    found = source.query(f'SELECT {sql} AS "{column}", kind AS Modifier, count(*) AS Plays FROM {played} GROUP BY ALL')
    kinds = pl.DataFrame({"Modifier": list(axes.rules_of(source).in_deck)})
    grid = pl.DataFrame({column: places}).join(kinds, how="cross", maintain_order="left_right")
    table = grid.join(found, on=[column, "Modifier"], how="left", maintain_order="left").fill_null(0)
    table = rates.with_hover(
        table.with_columns(_text=pl.Series([compact(n) if n else "" for n in table["Plays"]])),
        lambda row: f"{row['Modifier']}, {column.lower()}: {row[column]}\n{count(row['Plays'], 'play')}",
    )
    behind = Behind(f"SELECT game_id FROM {played} AND kind = ? AND {sql} = ?", ("Modifier", column))
    return Chart(key, title, "", plots.heat(table, column, "Modifier", "Plays", "_text", down=True), table, behind)


def timing(source: Source) -> Section:
    question, (played, notes) = "When are they played, and on which waves?", rows_of(source)
    by_wave = source.query(
        f"SELECT wave, count(*) AS n, max(turn) FROM {played} GROUP BY ALL ORDER BY n DESC, wave"
    ).rows()
    if not by_wave:
        return Section("timing", question, NONE_PLAYED)
    turns = [*map(str, range(1, LAST_TURN)), f"{LAST_TURN}+"][: max(3, *(last for *_, last in by_wave))]
    families = sorted({wave.family for wave in axes.rules_of(source).wave_deck})
    when = _heat(source, "modifiers-by-turn", "On which turn of a round?", "Turn", _TURN, turns)
    where = _heat(source, "modifiers-by-family", "On which kind of wave?", "Kind of wave", "family", families)
    turn, plays = (
        when.table.group_by("Turn").agg(pl.sum("Plays")).sort("Plays", "Turn", descending=[True, False]).row(0)
    )
    answer = (
        f"Turn {turn} saw the most: {some_of(plays, sum(when.table['Plays']), 'play')}. "
        f"The wave that drew the most was “{by_wave[0][0]}”, with {by_wave[0][1]:,}."
    )
    waves = [
        wave for wave in dict.fromkeys(map(str, axes.rules_of(source).wave_deck)) if wave in {w for w, *_ in by_wave}
    ]
    each = _heat(source, "modifiers-by-wave", "On which wave?", "Wave", "wave", waves)
    return Section("timing", question, answer, (), [when, where, each], notes)


def swings(source: Source) -> Section:
    question, (played, notes) = "Do modifiers turn a round?", rows_of(source)
    changers = f"{played} AND kind <> 'prevent'"
    found = source.query(f"SELECT kind AS Modifier, {_SWING} AS Swing, count(*) AS Plays FROM {changers} GROUP BY ALL")
    if found.is_empty():
        return Section("modifier-effect", question, "Nobody has tried to change a wave in these games.")
    swung, ahead = rates.several(
        source,
        changers,
        ("count_if(stood <> stands)", "count(*)"),
        ("count_if(stood <> 'ahead' AND stands = 'ahead')", "count(*)"),
    )
    table = rates.with_hover(
        by_kind(source, found.sort("Swing")).with_columns(Played=pl.sum("Plays").over("Modifier")),
        lambda row: f"{row['Modifier']}\n{row['Swing']}: {row['Plays']:,} of {count(row['Played'], 'play')}",
    )
    chart = Chart(
        "modifier-swings",
        "How often did one change who led?",
        "Who would have taken the wave just before it, and just after.",
        plots.bars(table, "Modifier", "Plays", group="Swing", colours=_SWINGS, stacked=True, across=True),
        table,
        Behind(f"SELECT game_id FROM {changers} AND kind = ? AND {_SWING} = ?", ("Modifier", "Swing")),
    )
    answer = (
        f"{round(swung.x):,} of {count(round(swung.n), 'attempt')} to change the wave changed who led at once, "
        f"and {round(ahead.x):,} put their own player ahead."
    )
    figures = [
        Figure.counted(rates.share("Changed who led", "play"), swung),
        Figure.counted(rates.share("Put its player ahead", "play"), ahead),
    ]
    return Section("modifier-effect", question, answer, figures, [chart], notes)


def strength(source: Source) -> Section:
    question, finding = "Does being dealt one win rounds?", wave_findings.dominant_modifiers(source)[0]
    recent, notes = rates.latest(source, "The chart's rounds")
    rows = f"({dealt_more(f'{recent} AND game_id IN (SELECT game_id FROM chosen)')})"
    found = by_kind(source, rates.tallies(source, rows, {"Modifier": "name"}, "sum(x)", "sum(n)"))
    if found.is_empty():
        return Section.judged("won-when-dealt", question, finding)
    table = rates.estimated(found, TAKEN, lambda row: row["Modifier"])
    figure = plots.dots(table, "Modifier", TAKEN.label, reference=(0.5, "Even"), span=(0, 1))
    if each_game.few(source):
        figure = dot_plots.counted_records(table, "Modifier")
    caption = "Rounds in which one player was dealt more of it. The deal is random, so this is the fair test."
    behind = Behind(f"SELECT game_id FROM {rows} WHERE name = ?", ("Modifier",))
    chart = Chart("dealt-more", "How did the better hand do?", caption, figure, table, behind)
    return Section.judged("won-when-dealt", question, finding, (), [chart], notes)


TABS = (
    Tab("modifier-effect", "Swings", swings, ("modifier-swings",)),
    Tab("won-when-dealt", "Strength", strength, ("dealt-more",)),
    Tab("timing", "Timing", timing, ("modifiers-by-turn", "modifiers-by-family", "modifiers-by-wave")),
)
