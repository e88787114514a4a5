"""Are modifiers used, and do they work?

There is no "win rate when played": people play a modifier because they are losing, so it would run backwards.
"""

from typing import cast

import polars as pl

from engine.core import plots, rates
from engine.core.answers import Behind, Chart, Figure, Section
from engine.core.intervals import Tally
from engine.core.source import Source
from engine.core.theme import ACCENT, GREY, SKY, VERMILION, colour
from engine.core.words import compact, count, listed
from engine.waves.cards import MODIFIERS, WAVES
from engine.waves.rules import WavesRules
from engine.waves.scoring import can_change
from engine.waves.views import axes

QUESTION = "Are modifiers used, and do they work?"
WORKED = rates.share("Took effect", "play")
SWUNG = rates.share("Changed who led", "play")
ROUND_WON = rates.share("Rounds won", "hand")
LAST_TURN = 10
_EFFECTS = {"Took effect": ACCENT, "Blocked": VERMILION, "No effect": GREY}
_EFFECT_NAMES = dict(zip(("effective", "blocked", "no_effect"), _EFFECTS, strict=True))
_NO_HANDS = "The hands were not written down, so what was dealt is unknown. Add a “hand” column to the log to see it."


def _by_kind(table: pl.DataFrame) -> pl.DataFrame:
    return table.sort(pl.col("Modifier").cast(pl.Enum(MODIFIERS)), maintain_order=True)


def use(source: Source) -> Section:
    played = rates.own_rows(source, "modifiers")
    worked = _by_kind(rates.tallies(source, played, {"Modifier": "kind"}, "count(*) FILTER (effect = 'effective')"))
    dealt = _dealt(source)
    notes = [f"Only {source.player}'s own cards are counted."] if source.player else []
    notes += _dead_by_design(cast(WavesRules, source.rules))
    if not dealt:
        notes.append(_NO_HANDS)
    if worked.is_empty():
        return Section("modifiers", QUESTION, "Nobody has played a modifier in these games.", (), dealt, notes)
    plays = source.query(
        f"SELECT kind AS Modifier, effect, least(turn, {LAST_TURN}) AS _turn, family AS _family, count(*) AS Plays "
        f"FROM {played} GROUP BY ALL"
    )
    kinds = {row["Modifier"]: Tally.of(row) for row in worked.to_dicts()}
    [overall] = rates.several(source, played, ("count(*) FILTER (effect = 'effective')", "count(*)"))
    figures = [Figure.of(WORKED._replace(label=f"{kind} took effect"), tally) for kind, tally in kinds.items()]
    charts = [_effects(plays, played), *dealt, _when(plays, played), _on_which(plays, played), _on_each(source, played)]
    return Section("modifiers", QUESTION, _verdict(kinds, overall), figures, charts, notes)


def _dead_by_design(rules: WavesRules) -> list[str]:
    dead = {kind: sum(not can_change(kind, wave, rules) for wave in WAVES) for kind in MODIFIERS}
    parts = [f"{kind} can do nothing on {n} of the {len(WAVES)} waves" for kind, n in dead.items() if n]
    return [f'By these rules, {listed(parts)}. The key modifiers = "wide" changes that.'] if parts else []


def _verdict(kinds: dict[str, Tally], overall: Tally) -> str:
    seen = f"{round(overall.x):,} of the {count(round(overall.n), 'modifier')} played took effect."
    if few := rates.too_few(overall.games):
        return f"{seen} {few}"
    failing = [kind for kind, tally in kinds.items() if rates.side(tally.share(), 0.5) < 0]
    if failing:
        return f"{seen} Playing {listed(failing, 'or')} comes to nothing more often than not."
    return f"{seen} No kind clearly fails more often than it works."


def _effects(plays: pl.DataFrame, played: str) -> Chart:
    table = plays.group_by("Modifier", Outcome=pl.col("effect").replace(_EFFECT_NAMES), _effect="effect").agg(
        pl.sum("Plays")
    )
    table = rates.with_hover(
        _by_kind(table.sort("Outcome")).with_columns(Played=pl.sum("Plays").over("Modifier")),
        lambda row: f"{row['Modifier']}\n{row['Outcome']}: {row['Plays']:,} of {count(row['Played'], 'play')}",
    )
    return Chart(
        "modifier-outcomes",
        "What came of each kind?",
        "Blocked by another card, or with no effect on that wave.",
        plots.bars(table, "Modifier", "Plays", group="Outcome", colours=_EFFECTS, stacked=True, across=True),
        table,
        Behind(f"SELECT game_id FROM {played} WHERE kind = ? AND effect = ?", ("Modifier", "_effect")),
    )


def _dealt(source: Source) -> list[Chart]:
    found = source.query(
        "SELECT kind AS Modifier, sum(dealt) AS Dealt, sum(usable) AS Usable, sum(played) AS Played, "
        f"count(*) AS Hands FROM {rates.own_rows(source, 'modifiers_dealt')} GROUP BY ALL"
    )
    if found.is_empty():
        return []
    stages = {"Dealt": GREY, "Usable": SKY, "Played": ACCENT}
    table = rates.with_hover(
        _by_kind(found.unpivot(list(stages), index=["Modifier", "Hands"], variable_name="Stage", value_name="Cards")),
        lambda row: (
            f"{row['Modifier']}\n{row['Stage']}: {count(row['Cards'], 'card')} in {count(row['Hands'], 'hand')}"
        ),
    )
    return [
        Chart(
            "modifiers-dealt",
            "Are they played when they are dealt?",
            f"In the {count(found['Hands'][0], 'hand')} written down. Usable: held when it could have had an effect.",
            plots.bars(table, "Modifier", "Cards", group="Stage", colours=stages, across=True),
            table,
        )
    ]


def _grid(table: pl.DataFrame, column: str, prefix: str) -> pl.DataFrame:
    """Plays by kind and by another column, ready for a heat map."""
    table = table.with_columns(_text=pl.Series([compact(n) if n else "" for n in table["Plays"]], dtype=pl.String))
    return rates.with_hover(
        table, lambda row: f"{row['Modifier']} on {prefix}{row[column].lower()}\n{count(row['Plays'], 'play')}"
    )


def _full(plays: pl.DataFrame, column: str) -> pl.DataFrame:
    """Every kind against every value of a column, so that both axes come out in order."""
    kinds = pl.DataFrame({"Modifier": MODIFIERS[::-1]})
    counted = plays.group_by(column, "Modifier").agg(pl.sum("Plays"))
    grid = plays.select(pl.col(column).unique().sort()).join(kinds, how="cross", maintain_order="left_right")
    return grid.join(counted, on=[column, "Modifier"], how="left", maintain_order="left").fill_null(0)


def _when(plays: pl.DataFrame, played: str) -> Chart:
    turn = pl.col("_turn").cast(pl.String).replace(str(LAST_TURN), f"{LAST_TURN}+").alias("Turn")
    table = _grid(_full(plays, "_turn").select(turn, pl.all()), "Turn", "turn ")
    return Chart(
        "modifiers-by-turn",
        "When in a round are they played?",
        "Each cell counts plays.",
        plots.heat(table, "Turn", "Modifier", "Plays", "_text"),
        table,
        Behind(f"SELECT game_id FROM {played} WHERE kind = ? AND least(turn, {LAST_TURN}) = ?", ("Modifier", "_turn")),
    )


def _on_which(plays: pl.DataFrame, played: str) -> Chart:
    table = _grid(axes.by_family(_full(plays, "_family")), "Family", "")
    return Chart(
        "modifiers-by-family",
        "On which kinds of wave?",
        "Each cell counts plays.",
        plots.heat(table, "Family", "Modifier", "Plays", "_text"),
        table,
        Behind(f"SELECT game_id FROM {played} WHERE kind = ? AND family = ?", ("Modifier", "_family")),
    )


def _on_each(source: Source, played: str) -> Chart:
    found = source.query(f"SELECT wave AS Wave, kind AS Modifier, count(*) AS Plays FROM {played} GROUP BY ALL")
    table = _grid(axes.by_wave(_by_kind(found)), "Wave", "")
    colours = {kind: colour(kind) for kind in MODIFIERS}
    return Chart(
        "modifiers-by-wave",
        "Which waves draw the most modifiers?",
        "By the wave card that was face up.",
        plots.bars(table, "Wave", "Plays", group="Modifier", colours=colours, stacked=True, across=True),
        table,
        Behind(f"SELECT game_id FROM {played} WHERE kind = ? AND wave = ?", ("Modifier", "Wave")),
        wide=True,
    )


def effect(source: Source) -> Section | None:
    changers = f"{rates.own_rows(source, 'modifiers')} WHERE kind <> 'prevent'"
    swung = "count(*) FILTER (stood <> stands)"
    found = _by_kind(rates.tallies(source, changers, {"Modifier": "kind"}, swung))
    if found.is_empty():
        return None
    overall, ahead = rates.several(
        source, changers, (swung, "count(*)"), ("count(*) FILTER (stood <> 'ahead' AND stands = 'ahead')", "count(*)")
    )
    table = rates.estimated(found, SWUNG, lambda row: row["Modifier"])
    table = table.with_columns(_colour=pl.col("Modifier").replace({kind: colour(kind) for kind in MODIFIERS}))
    charts = [
        Chart(
            "modifier-swings",
            "How often did one change who led?",
            "Who would have taken the wave just before it resolved, and just after. Prevent changes nothing.",
            plots.dots(table, "Modifier", SWUNG.label),
            table,
            Behind(f"SELECT game_id FROM {changers} AND stood <> stands AND kind = ?", ("Modifier",)),
        ),
        *_when_dealt(source),
    ]
    answer = (
        f"{round(overall.x):,} of {count(round(overall.n), 'attempt')} to change the wave changed who led at once, "
        f"and {round(ahead.x):,} put their own player ahead."
    )
    figures = [Figure.of(SWUNG, overall), Figure.of(rates.share("Put its player ahead", "play"), ahead)]
    notes = ["There is no win rate when played: people play a modifier because they are losing, so it would mislead."]
    return Section("modifier-effect", "Do modifiers turn a round?", answer, figures, charts, notes)


def _when_dealt(source: Source) -> list[Chart]:
    hands = f"{rates.own_rows(source, 'modifiers_dealt')} WHERE won_round IS NOT NULL"
    held = "CASE WHEN dealt > 0 THEN 'Dealt one or more' ELSE 'Dealt none' END"
    found = rates.tallies(source, hands, {"Modifier": "kind", "Hand": held}, "count(*) FILTER (won_round)")
    if found.is_empty():
        return []
    table = rates.estimated(_by_kind(found), ROUND_WON, lambda row: f"{row['Modifier']}: {row['Hand'].lower()}")
    colours = {"Dealt one or more": ACCENT, "Dealt none": GREY}
    return [
        Chart(
            "won-when-dealt",
            "Does being dealt one win rounds?",
            "The deal is random, so this is the fair test of a card's strength.",
            plots.dots(table, "Modifier", ROUND_WON.label, group="Hand", colours=colours, span=(0, 1)),
            table,
            Behind(f"SELECT game_id FROM {hands} AND kind = ? AND {held} = ?", ("Modifier", "Hand")),
        )
    ]
