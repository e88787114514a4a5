"""Charts of something that each game has. A few games are drawn as themselves, and many as an estimate."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import pairwise

import polars as pl

from engine.answers import dot_plots, plots
from engine.answers.sections import Behind, Chart
from engine.core.rules import Rules
from engine.core.words import count, number, sentence
from engine.stats import rates
from engine.stats.aims import aim_for
from engine.stats.measures import Measure
from engine.stats.source import Source

FEW_GAMES = 24
_MOST_BARS = 14


def few(source: Source) -> bool:
    return source.query(f"SELECT 1 FROM chosen LIMIT {FEW_GAMES + 1}").height <= FEW_GAMES


def _band(rules: Rules, measure: Measure | None) -> plots.Band | None:
    if measure is None or (aim := aim_for(rules, measure)) is None:
        return None
    ends = {upper: end for end, upper in aim.ends(measure)}
    return ends.get(False), ends.get(True), "Your aim" if aim.own else "Facedown's line"


def game_names(source: Source, game_ids: Iterable[int]) -> dict[int, str]:
    """Such as "game 3", or "game 3 of Friday" where other games have that label too, as each evening's may."""
    found = source.query(
        """
        SELECT game_id, 'game ' || label || CASE
            WHEN count(*) OVER (PARTITION BY label) = 1 THEN ''
            WHEN count(name) OVER (PARTITION BY label, name) = 1 THEN ' of ' || name
            WHEN count(games.date) OVER (PARTITION BY label, games.date) = 1 THEN ' of ' || games.date
            ELSE ' (id ' || game_id || ')' END
        FROM games LEFT JOIN playtests USING (playtest_id)
        SEMI JOIN (FROM games WHERE list_contains($1::INTEGER[], game_id)) USING (label, rule_set_id)
        WHERE games.deleted_at IS NULL QUALIFY list_contains($1::INTEGER[], game_id) ORDER BY game_id
        """,
        list(game_ids),
    )
    return {game_id: " ".join(name.split()) for game_id, name in found.rows()}


def named(source: Source, dots: pl.DataFrame, describe: rates.Describe) -> pl.DataFrame:
    """With hover text that names each dot's game."""
    names = game_names(source, set(dots["game_id"]))
    return rates.with_hover(dots, lambda row: f"{sentence(names[row['game_id']])}\n{describe(row)}")


def _bar_width(span: int) -> int:
    """The narrowest round width that covers `span` whole numbers in a few bars."""
    power: int = 10 ** max(len(str(span // _MOST_BARS)) - 1, 0)
    return next(width for step in (1, 2, 5, 10, 20) if (width := step * power) * _MOST_BARS >= span)


@dataclass(frozen=True)
class Amount:
    """Draws a figure that each game has, as SQL on `rows`. It is null where a game's record does not give it.

    With a `measure`, its aim is drawn too.
    """

    key: str
    title: str
    axis: str
    sql: str
    caption: str = ""
    from_zero: bool = True
    measure: Measure | None = None
    reference: Callable[[Source], plots.Reference] | None = None
    rows: str = "chosen"

    @classmethod
    def of(
        cls, key: str, title: str, measure: Measure, reference: Callable[[Source], plots.Reference] | None = None
    ) -> "Amount":
        """An entry of the register, as it came out in each game."""
        sql, rows = f"({measure.x}) / nullif(({measure.n})::DOUBLE, 0)", f"chosen JOIN {measure.table} USING (game_id)"
        return cls(key, title, measure.label, sql, "", measure.share, measure, reference, rows)

    def __call__(self, source: Source) -> Chart | None:
        share, aim = bool(self.measure and self.measure.share), _band(source.rules, self.measure)
        scale, sign, form = (100, "%", plots.PERCENT) if share else (1, "", ",~r")
        value = f"({self.sql})::DOUBLE"
        whole = f"floor({value} * {scale} + 1e-9)"
        found = source.query(f"SELECT {whole} AS step, count(*) FROM {self.rows} WHERE isfinite(step) GROUP BY ALL")
        games = {int(step): n for step, n in found.iter_rows()}
        if not games:
            return None
        least = min(0, *games) if self.from_zero else min(games)
        width, total, rows = _bar_width(max(games) - least + 1), sum(games.values()), []
        for start, end in pairwise(range(least - least % width, max(games) + width + 1, width)):
            n = sum(times for step, times in games.items() if start <= step < end)
            name = f"{start}{sign}" if width == 1 else f"{start}–{min(end - 1, 100 if share else math.inf)}{sign}"
            hover = f"{self.axis}: {name}\n{n:,} of {count(total, 'game')}"
            rows.append({self.axis: name, "Games": n, "_hover": hover, "_from": float(start), "_to": float(end)})
        table, dots, reference = pl.DataFrame(rows), None, self.reference(source) if self.reference else None
        if few(source):
            shown = (lambda at: f"{at:.0%}") if share else number
            each = f"SELECT game_id, {value} AS value FROM {self.rows} WHERE isfinite({value}) ORDER BY ALL"
            dots = named(source, source.query(each), lambda row: f"{self.axis}: {shown(row['value'])}")
            figure = dot_plots.pile(dots, self.axis, form, self.from_zero, reference, aim)
        else:
            middles = ((table["_from"] + table["_to"] - 1) / 2 / scale).to_list()
            figure = plots.histogram(table, middles, width / scale, self.axis, form, reference, aim)
        behind = Behind(f"SELECT game_id FROM {self.rows} WHERE {whole} >= ? AND {whole} < ?", ("_from", "_to"))
        return Chart(self.key, self.title, self.caption, figure, table, behind, dots=dots)
