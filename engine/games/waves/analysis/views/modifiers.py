"""Are modifiers used, and do they work?

There is no "win rate when played": people play a modifier because they are losing, so it would run backwards.
"""

from collections.abc import Sequence
from typing import cast

import polars as pl

from engine.answers import plots
from engine.answers.sections import Behind, Chart, Figure, Section
from engine.answers.theme import ACCENT, GREY, SKY, VERMILION, colour
from engine.core.words import compact, count, listed
from engine.games.waves.analysis.views import axes
from engine.games.waves.rules.cards import MODIFIERS, WAVES
from engine.games.waves.rules.keys import WavesRules
from engine.games.waves.rules.scoring import can_change
from engine.stats import rates
from engine.stats.intervals import Tally
from engine.stats.source import Source

QUESTION = "Are modifiers used, and do they work?"
WORKED = rates.share("Took effect", "play")
SWUNG = rates.share("Changed who led", "play")
ROUND_WON = rates.share("Rounds won", "hand")
LAST_TURN = 7
_WORKED = "count_if(effect = 'effective')"
_EFFECTS = {"Took effect": ACCENT, "Blocked": VERMILION, "No effect": GREY}
_EFFECT_NAMES = dict(zip(("effective", "blocked", "no_effect"), _EFFECTS, strict=True))
_NO_HANDS = "The hands were not written down, so what was dealt is unknown. Add a “hand” column to the log to see it."


def _by_kind(table: pl.DataFrame) -> pl.DataFrame:
    return table.sort(pl.col("Modifier").cast(pl.Enum(MODIFIERS)), maintain_order=True)


def use(source: Source) -> Section:
    rules, played = cast(WavesRules, source.rules), rates.own_rows(source, "modifiers")
    in_deck = [kind for kind in MODIFIERS if rules.modifier_cards[kind]]
    if not in_deck:
        return Section("modifiers", QUESTION, "This deck has no modifiers.")
    hands = source.query(
        "SELECT kind AS Modifier, sum(dealt) AS Dealt, sum(usable) AS Usable, sum(played) AS Played, "
        f"count(*) AS Hands FROM {rates.own_rows(source, 'modifiers_dealt')} GROUP BY ALL"
    ).filter(pl.col("Modifier").is_in(in_deck))
    notes = [f"Only {source.player}'s own cards are counted."] if source.player else []
    notes += _dead_by_design(rules) + ([] if hands.height else [_NO_HANDS])
    worked = rates.tallies(source, played, {"Modifier": "kind"}, _WORKED)
    if worked.is_empty():
        return Section("modifiers", QUESTION, "Nobody has played a modifier in these games.", (), _dealt(hands), notes)
    plays = source.query(
        f"SELECT kind AS Modifier, effect, least(turn, {LAST_TURN}) AS _turn, family AS _family, count(*) AS Plays "
        f"FROM {played} GROUP BY ALL"
    )
    kinds = dict.fromkeys(in_deck, Tally()) | {row["Modifier"]: Tally.of(row) for row in worked.to_dicts()}
    [overall] = rates.several(source, played, (_WORKED, "count(*)"))
    figures = [
        Figure.counted(WORKED._replace(label=f"{kind} took effect"), tally, colour(kind))
        if tally.games
        else Figure(kind, "–", "never played", colour=colour(kind))
        for kind, tally in kinds.items()
    ]
    charts = [
        *_dealt(hands),
        _effects(plays, played),
        _when(plays, played),
        _on_which(plays, played),
        _on_each(source, played),
        _ledger(in_deck, hands, plays),
    ]
    return Section("modifiers", QUESTION, _verdict(kinds, overall, hands), figures, charts, notes)


def _dead_by_design(rules: WavesRules) -> list[str]:
    dead = {kind: sum(not can_change(kind, wave, rules) for wave in WAVES) for kind in MODIFIERS}
    parts = [f"{kind} can do nothing on {n} of the {len(WAVES)} waves" for kind, n in dead.items() if n]
    return [f'By these rules, {listed(parts)}. The key modifiers = "wide" changes that.'] if parts else []


def _verdict(kinds: dict[str, Tally], overall: Tally, hands: pl.DataFrame) -> str:
    worked = "all" if overall.x == overall.n > 2 else f"{round(overall.x):,}"
    said = [f"Players used {count(round(overall.n), 'modifier')}, and {worked} took effect."]
    if dealt := int(hands["Dealt"].sum()):
        said.append(f"Of the {dealt:,} known to be dealt, {dealt - int(hands['Played'].sum()):,} stayed in the hand.")
    if unused := [kind for kind, tally in kinds.items() if not tally.games]:
        said.append(f"Nobody played {listed(unused, 'or')}.")
    if few := rates.too_few(overall.games):
        said.append(few)
    elif failing := [kind for kind, tally in kinds.items() if tally.games and rates.side(tally.share(), 0.5) < 0]:
        said.append(f"Playing {listed(failing, 'or')} comes to nothing more often than not.")
    elif overall.x < overall.n:
        said.append("No kind clearly fails more often than it works.")
    return " ".join(said)


def _ledger(in_deck: list[str], hands: pl.DataFrame, plays: pl.DataFrame) -> Chart:
    outcomes = plays.group_by("Modifier").agg(
        pl.sum("Plays").alias("Played"),
        *(pl.col("Plays").filter(effect=effect).sum().alias(name) for effect, name in _EFFECT_NAMES.items()),
    )
    table = pl.DataFrame({"Modifier": in_deck})
    for part in (hands.select("Modifier", "Dealt", "Usable"), outcomes):
        if part.height:
            table = table.join(part, on="Modifier", how="left", maintain_order="left").fill_null(0)
    caption = "Dealt and usable count only the hands that were written down." if hands.height else ""
    return Chart("modifier-ledger", "What are the counts for each kind?", caption, None, table, wide=True)


def _effects(plays: pl.DataFrame, played: str) -> Chart:
    table = plays.group_by("Modifier", Outcome=pl.col("effect").replace(_EFFECT_NAMES), _effect="effect").agg(
        pl.sum("Plays")
    )
    table = rates.with_hover(
        _by_kind(table.sort("Outcome")).with_columns(Played=pl.sum("Plays").over("Modifier")),
        lambda row: f"{row['Modifier']}\n{row['Outcome']}: {row['Plays']:,} of {count(row['Played'], 'play')}",
    )
    figure = plots.bars(table, "Modifier", "Plays", group="Outcome", colours=_EFFECTS, stacked=True, across=True)
    figure.update_layout(
        height=275, yaxis={"categoryarray": MODIFIERS, "autorange": False, "range": [len(MODIFIERS) - 0.5, -0.5]}
    )
    return Chart(
        "modifier-outcomes",
        "What came of each kind?",
        "Blocked by another card, or with no effect on that wave.",
        figure,
        table,
        Behind(f"SELECT game_id FROM {played} WHERE kind = ? AND effect = ?", ("Modifier", "_effect")),
    )


def _dealt(found: pl.DataFrame) -> list[Chart]:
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


def _full(plays: pl.DataFrame, column: str, values: Sequence[object]) -> pl.DataFrame:
    """Every kind against every value of a column, so that both axes come out whole and in order."""
    kinds = pl.DataFrame({"Modifier": MODIFIERS[::-1]})
    counted = plays.group_by(column, "Modifier").agg(pl.sum("Plays"))
    grid = pl.DataFrame({column: values}, {column: plays[column].dtype}).join(
        kinds, how="cross", maintain_order="left_right"
    )
    return grid.join(counted, on=[column, "Modifier"], how="left", maintain_order="left").fill_null(0)


def _when(plays: pl.DataFrame, played: str) -> Chart:
    turn = pl.col("_turn").cast(pl.String).replace(str(LAST_TURN), f"{LAST_TURN}+").alias("Turn")
    turns = range(1, max(3, *plays["_turn"]) + 1)
    table = _grid(_full(plays, "_turn", turns).select(turn, pl.all()), "Turn", "turn ")
    return Chart(
        "modifiers-by-turn",
        "When in a round are they played?",
        "Each cell counts plays.",
        plots.heat(table, "Turn", "Modifier", "Plays", "_text"),
        table,
        Behind(f"SELECT game_id FROM {played} WHERE kind = ? AND least(turn, {LAST_TURN}) = ?", ("Modifier", "_turn")),
    )


def _on_which(plays: pl.DataFrame, played: str) -> Chart:
    table = _grid(axes.by_family(_full(plays, "_family", list(axes.FAMILIES))), "Family", "").select(
        pl.col("_family").str.to_titlecase().alias("Kind of wave"), pl.exclude("Family")
    )
    return Chart(
        "modifiers-by-family",
        "On which kinds of wave?",
        "Each cell counts plays.",
        plots.heat(table, "Kind of wave", "Modifier", "Plays", "_text"),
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
    figures = [Figure.counted(SWUNG, overall), Figure.counted(rates.share("Put its player ahead", "play"), ahead)]
    notes = ["There is no win rate when played: people play a modifier because they are losing, so it would mislead."]
    return Section("modifier-effect", "Do modifiers turn a round?", answer, figures, charts, notes)


def _when_dealt(source: Source) -> list[Chart]:
    hands = f"{rates.own_rows(source, 'modifiers_dealt')} WHERE won_round IS NOT NULL"
    # Text is slow to group by, and a large record has two million such rows.
    kind = f"CASE kind {' '.join(f'WHEN {kind!r} THEN {at}' for at, kind in enumerate(MODIFIERS))} END"
    found = rates.tallies(source, hands, {"_kind": kind, "_held": "dealt > 0"}, "count_if(won_round)")
    if found.is_empty():
        return []
    found = found.select(
        pl.col("_kind").replace_strict(dict(enumerate(MODIFIERS))).alias("Modifier"),
        pl.when("_held").then(pl.lit("Dealt one or more")).otherwise(pl.lit("Dealt none")).alias("Hand"),
        pl.all(),
    )
    table = rates.estimated(_by_kind(found), ROUND_WON, lambda row: f"{row['Modifier']}: {row['Hand'].lower()}")
    colours = {"Dealt one or more": ACCENT, "Dealt none": GREY}
    return [
        Chart(
            "won-when-dealt",
            "Does being dealt one win rounds?",
            "The deal is random, so this is the fair test of a card's strength.",
            plots.dots(table, "Modifier", ROUND_WON.label, group="Hand", colours=colours, span=(0, 1)),
            table,
            Behind(f"SELECT game_id FROM {hands} AND kind = ? AND (dealt > 0) = ?", ("Modifier", "_held")),
        )
    ]
