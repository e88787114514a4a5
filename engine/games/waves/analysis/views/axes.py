"""Waves and their families on a chart's axis, in the order of the rules."""

from collections.abc import Mapping
from typing import cast

import polars as pl

from engine.answers import plots
from engine.answers.sections import Behind, Chart
from engine.core.words import count
from engine.games.waves.rules.keys import WavesRules
from engine.stats import rates
from engine.stats.source import Source

TURNED = rates.chosen_rows("waves")


def rules_of(source: Source) -> WavesRules:
    return cast(WavesRules, source.rules)


def families(source: Source) -> str:
    """What the families in the rule set ask for."""
    examples = {wave.family: wave for wave in reversed(rules_of(source).wave_deck)}
    return " ".join(f"A {family} wave is one like “{wave}”." for family, wave in sorted(examples.items()))


def by_wave(source: Source, table: pl.DataFrame) -> pl.DataFrame:
    in_deck = dict.fromkeys(map(str, rules_of(source).wave_deck))
    return table.sort(pl.col("Wave").cast(pl.Enum([*in_deck])), maintain_order=True)


def ends_by(
    source: Source, by: str, key: str, title: str, rows: str, end: str, ends: Mapping[str, str], plain: str = ""
) -> Chart | None:
    """How often each "Wave" or "Family" came to each of `ends`. `end` is SQL on `rows`, which end in a condition.

    Waves that only ever came to the `plain` end are left out.
    """
    name = "wave" if by == "Wave" else "upper(family[1]) || family[2:]"
    found = source.query(
        f'SELECT {name} AS {by}, {end} AS "End", count(*) AS Times FROM {rows} GROUP BY ALL ORDER BY ALL'
    )
    found = found.with_columns(Turned=pl.sum("Times").over(by)).filter((pl.col("End") != plain).any().over(by))
    if found.is_empty():
        return None
    table = rates.with_hover(
        by_wave(source, found) if by == "Wave" else found,
        lambda row: f"{row[by]}\n{row['End']}: {row['Times']:,} of {count(row['Turned'], 'time')}",
    )
    figure = plots.bars(table, by, "Times", group="End", colours=ends, stacked=True, across=True)
    figure.update_yaxes(categoryarray=[plots.label(name, 20) for name in table[by].unique(maintain_order=True)])
    behind = Behind(f"SELECT game_id FROM {rows} AND {name} = ? AND {end} = ?", (by, "End"))
    return Chart(key, title, "", figure, table, behind, wide=by == "Wave")
