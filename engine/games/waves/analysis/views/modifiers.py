"""Do modifiers work, and are they played when they are dealt?"""

import plotly.graph_objects as go
import polars as pl

from engine.answers import plots
from engine.answers.sections import Behind, Chart, Figure, Miniature, Section, Tab
from engine.answers.theme import ACCENT, GREY, SKY, VERMILION, VIOLET, faded
from engine.answers.thresholds import judged
from engine.core.words import count, listed
from engine.games.waves.analysis import wave_findings
from engine.games.waves.analysis.measures import entries
from engine.games.waves.analysis.views import axes
from engine.games.waves.rules.keys import WavesRules
from engine.games.waves.rules.scoring import can_change
from engine.stats import rates
from engine.stats.source import Source

QUESTION = "Do modifiers work?"
NONE_PLAYED = "Nobody has played a modifier in these games."
_EFFECTS = {"No effect": VERMILION, "Blocked": VIOLET, "Took effect": ACCENT}
_EFFECT_NAMES = dict(zip(("no_effect", "blocked", "effective"), _EFFECTS, strict=True))
_STAGES = {"Played": ACCENT, "Kept, though usable": SKY, "Never usable": faded(GREY, 0.5)}
_NO_HANDS = "The hands were not written down, so what was dealt is unknown. Add a “hand” column to the log to see it."


def by_kind(source: Source, table: pl.DataFrame) -> pl.DataFrame:
    kinds = list(axes.rules_of(source).in_deck)
    in_deck = table.filter(pl.col("Modifier").is_in(kinds))
    return in_deck.sort(pl.col("Modifier").cast(pl.Enum(kinds)), maintain_order=True)


def rows_of(source: Source, table: str = "modifiers") -> tuple[str, list[str]]:
    """SQL for the rows to count, ending in a condition, and the notes that say which they are."""
    recent, notes = rates.latest(source, "The charts")
    whose = [f"Only {source.player}'s own cards are counted."] if source.player else []
    return f"{rates.own_rows(source, table)} WHERE {recent}", whose + notes


def _stacks(source: Source, table: pl.DataFrame, amount: str, group: str, colours: dict[str, str]) -> go.Figure:
    """Every kind in the deck keeps its row, played or not."""
    kinds = [plots.label(kind, 20) for kind in axes.rules_of(source).in_deck]
    figure = plots.bars(table, "Modifier", amount, group=group, colours=colours, stacked=True, across=True)
    rows = {"categoryarray": kinds, "autorange": False, "range": [len(kinds) - 0.5, -0.5]}
    return figure.update_layout(height=115 + len(kinds) * (40 if len(kinds) < 9 else 26), yaxis=rows)


def _effects(source: Source) -> Chart | None:
    played, _ = rows_of(source)
    found = source.query(f"SELECT kind AS Modifier, effect AS _effect, count(*) AS Plays FROM {played} GROUP BY ALL")
    if found.is_empty():
        return None
    table = found.select("Modifier", pl.col("_effect").replace(_EFFECT_NAMES).alias("Outcome"), "_effect", "Plays")
    table = rates.with_hover(
        by_kind(source, table.sort("Outcome")).with_columns(Played=pl.sum("Plays").over("Modifier")),
        lambda row: f"{row['Modifier']}\n{row['Outcome']}: {row['Plays']:,} of {count(row['Played'], 'play')}",
    )
    behind = Behind(f"SELECT game_id FROM {played} AND kind = ? AND effect = ?", ("Modifier", "_effect"))
    figure = _stacks(source, table, "Plays", "Outcome", _EFFECTS)
    return Chart("modifier-outcomes", "What came of each modifier?", "", figure, table, behind)


def _dead_by_design(rules: WavesRules) -> str:
    dead = {kind: sum(not can_change(kind, wave, rules) for wave in rules.wave_deck) for kind in rules.in_deck}
    parts = [f"{kind} can do nothing on {n} of the {len(rules.wave_deck)} waves" for kind, n in dead.items() if n]
    return f"By these rules, {listed(parts)}." if parts else ""


def _ledger(source: Source, outcomes: pl.DataFrame) -> Chart:
    counted = outcomes.group_by("Modifier").agg(
        pl.sum("Plays").alias("Played"),
        *(pl.col("Plays").filter(Outcome=name).sum().alias(name) for name in reversed(_EFFECTS)),
    )
    table, hands = pl.DataFrame({"Modifier": list(axes.rules_of(source).in_deck)}), _hands(source)
    for part in (hands.select("Modifier", "Dealt", "Usable"), counted):
        if part.height:
            table = table.join(part, on="Modifier", how="left", maintain_order="left").fill_null(0)
    caption = "Dealt and usable count only the hands that were written down." if hands.height else ""
    return Chart("modifier-ledger", "What are the counts for each kind?", caption, None, table, wide=True)


def use(source: Source) -> Section:
    rules, (_, notes) = axes.rules_of(source), rows_of(source)
    if not rules.in_deck:
        return Section("modifiers", QUESTION, "This deck has no modifiers.")
    if not (effects := _effects(source)):
        return Section.of("modifiers", QUESTION, NONE_PLAYED, notes=[_dead_by_design(rules)])
    if unused := [kind for kind in rules.in_deck if kind not in effects.table["Modifier"]]:
        notes.append(f"Nobody played {listed(unused, 'or')}.")
    [worked] = rates.several(source, rows_of(source)[0], ("count_if(effect = 'effective')", "count(*)"))
    figures = [Figure.counted(rates.share("Took effect", "modifier"), worked)]
    charts, notes = [effects, _ledger(source, effects.table)], [*notes, _dead_by_design(rules)]
    return Section.judged(
        "modifiers", QUESTION, judged(source, entries(rules)["dead_modifiers"]), figures, charts, notes
    )


def _hands(source: Source) -> pl.DataFrame:
    found = source.query(
        "SELECT kind AS Modifier, sum(dealt) AS Dealt, sum(usable) AS Usable, sum(played) AS Played, "
        f"sum(greatest(usable - played, 0)) AS _kept FROM {rows_of(source, 'modifiers_dealt')[0]} GROUP BY ALL"
    )
    return by_kind(source, found)


def dealt(source: Source) -> Section:
    question, hands = "Are they played when they are dealt?", _hands(source)
    finding, (rows, notes) = wave_findings.unplayed_modifiers(source)[0], rows_of(source, "modifiers_dealt")
    if not hands["Dealt"].sum():
        return Section.judged("dealt", question, finding, notes=[_NO_HANDS])
    played, kept, idle = _STAGES
    stages = hands.with_columns(
        pl.col("_kept").alias(kept), (pl.col("Dealt") - pl.col("_kept") - pl.col(played)).alias(idle)
    )
    table = rates.with_hover(
        by_kind(
            source, stages.unpivot(list(_STAGES), index=["Modifier", "Dealt"], variable_name="Fate", value_name="Cards")
        ),
        lambda row: f"{row['Modifier']}\n{row['Fate']}: {row['Cards']:,} of {count(row['Dealt'], 'card')} dealt",
    )
    caption = "Usable: held on a turn when it could have had an effect."
    figure = _stacks(source, table, "Cards", "Fate", _STAGES)
    behind = Behind(f"SELECT game_id FROM {rows} AND kind = ? AND dealt > 0", ("Modifier",))
    chart = Chart("modifiers-dealt", "What became of the cards dealt?", caption, figure, table, behind)
    return Section.judged("dealt", question, finding, (), [chart], notes)


TABS = (
    Tab("modifiers", "Effect", use, ("modifier-outcomes", "modifier-ledger")),
    Tab("dealt", "Use", dealt, ("modifiers-dealt",)),
)
MINIATURE = Miniature("modifiers", _effects)
