"""Waves and their families on a chart's axis, in the order of the rules."""

from collections.abc import Mapping

import polars as pl

from engine.answers import plots
from engine.answers.sections import Behind, Chart
from engine.answers.theme import ACCENT, AMBER, GREY, SKY, VERMILION, VIOLET
from engine.core.words import count
from engine.games.waves.rules.cards import WAVES
from engine.stats import rates
from engine.stats.measures import Measure
from engine.stats.source import Source

TURNED = rates.chosen_rows("waves")
FAMILIES = {"suit": "Suit waves", "value": "Value waves", "number": "Number waves"}
FAMILY_NOTE = (
    "Suit waves ask for the lowest or highest of a suit, value waves of any card, number waves for one number."
)
ENDS = {
    "Won": ACCENT,
    "Won by the deal": VIOLET,
    "Tied": AMBER,
    "Nobody met it": VERMILION,
    "Redrawn": SKY,
    "Unfinished": GREY,
}
END = "CASE result WHEN 'nobody' THEN 'Nobody met it' ELSE upper(result[1]) || result[2:] END"


def by_wave(table: pl.DataFrame) -> pl.DataFrame:
    return table.sort(pl.col("Wave").cast(pl.Enum([str(wave) for wave in WAVES])), maintain_order=True)


def by_family(table: pl.DataFrame) -> pl.DataFrame:
    """The table with its `_family` written out as the first column."""
    in_order = table.sort(pl.col("_family").cast(pl.Enum(list(FAMILIES))), maintain_order=True)
    return in_order.select(pl.col("_family").replace(FAMILIES).alias("Family"), pl.all())


def ends_by_wave(source: Source, key: str, title: str, caption: str, end: str, ends: Mapping[str, str]) -> Chart:
    """How often each wave came to each of `ends`. `end` is SQL for a wave's end."""
    found = source.query(
        f'SELECT wave AS Wave, {end} AS "End", count(*) AS Times FROM {TURNED} GROUP BY ALL ORDER BY ALL'
    )
    table = rates.with_hover(
        by_wave(found).with_columns(Turned=pl.sum("Times").over("Wave")),
        lambda row: (
            f"{row['Wave']}\n{row['End']}: {row['Times']:,} of the {count(row['Turned'], 'time')} it was turned"
        ),
    )
    return Chart(
        key,
        title,
        caption,
        plots.bars(table, "Wave", "Times", group="End", colours=ends, stacked=True, across=True),
        table,
        Behind(f"SELECT game_id FROM waves WHERE wave = ? AND {end} = ?", ("Wave", "End")),
        wide=True,
    )


def family_chart(
    source: Source, key: str, title: str, caption: str, measure: Measure, x: str, where: str = "true"
) -> list[Chart]:
    """One measure for each family, over the waves that meet `where`; nothing if there are none."""
    found = rates.tallies(source, f"{TURNED} WHERE {where}", {"_family": "family"}, f"sum(({x})::INTEGER)")
    if found.is_empty():
        return []
    table = rates.estimated(by_family(found), measure, lambda row: row["Family"])
    figure = plots.dots(table, "Family", measure.label, plots.PERCENT if measure.share else "~g")
    behind = Behind(f"SELECT game_id FROM waves WHERE {where} AND ({x})::INTEGER > 0 AND family = ?", ("_family",))
    return [Chart(key, title, caption, figure, table, behind)]
