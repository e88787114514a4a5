"""Charts of something that each game has. A few games are drawn as themselves, and many as an estimate."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import NamedTuple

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
MOST_ROWS = 16
"""Of a chart. Its table has the rest."""
WON = rates.share("Games won", "game", "count_if(result = 'win')", "count(result)")
LEAD = Measure("lead", "Lead over the others", "lead", share=False, signed=True)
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


def _dots(source: Source, sql: str, describe: rates.Describe, colours: Mapping[str, str] | None = None) -> pl.DataFrame:
    dots = source.query(f"{sql} ORDER BY ALL")
    if colours:
        dots = dots.filter(pl.col("name").is_in(list(colours))).with_columns(_colour=pl.col("name").replace(colours))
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
            each = f"SELECT game_id, {value} AS value FROM {self.rows} WHERE isfinite({value})"
            dots = _dots(source, each, lambda row: f"{self.axis}: {shown(row['value'])}")
            figure = dot_plots.pile(dots, self.axis, form, self.from_zero, reference, aim)
        else:
            middles = ((table["_from"] + table["_to"] - 1) / 2 / scale).to_list()
            figure = plots.histogram(table, middles, width / scale, self.axis, form, reference, aim)
        behind = Behind(f"SELECT game_id FROM {self.rows} WHERE {whole} >= ? AND {whole} < ?", ("_from", "_to"))
        return Chart(self.key, self.title, self.caption, figure, table, behind, dots=dots)


def _sums(measure: Measure) -> tuple[str, str]:
    return f"sum({measure.x})", f"sum(CASE WHEN ({measure.x}) IS NOT NULL THEN {measure.n} END)"


class Groups(NamedTuple):
    """Who is compared. `rows` is SQL with a `game_id` and a `name`, and `colours` has the names to show, in order."""

    heading: str
    rows: str
    colours: Mapping[str, str]

    def table(self, source: Source, measure: Measure, x: str, n: str = "count(*)") -> pl.DataFrame:
        found = rates.tallies(source, self.rows, {self.heading: "name"}, x, n)
        name = pl.col(self.heading)
        found = found.filter(name.is_in(list(self.colours))).sort(name.cast(pl.Enum(list(self.colours))))
        return rates.estimated(found, measure, lambda row: row[self.heading]).with_columns(
            _colour=name.replace(self.colours)
        )

    @property
    def drawn(self) -> dict[str, str]:
        return dict(islice(self.colours.items(), MOST_ROWS))

    def dots(self, source: Source, measure: Measure) -> pl.DataFrame:
        """A measure's value in each game, for each name."""
        x, n = _sums(measure)
        each = f"SELECT game_id, name, {x} / {n} AS value FROM {self.rows} GROUP BY ALL HAVING {n} > 0"
        return _dots(source, each, lambda row: f"{row['name']}: {measure.shown(row['value'])}", self.drawn)

    def behind(self, having: str) -> Behind:
        return Behind(f"SELECT game_id FROM {self.rows} WHERE name = ? AND {having} IS NOT NULL", (self.heading,))


def wins(source: Source, key: str, title: str, groups: Groups, caption: str = "") -> Chart | None:
    """The groups' rows have a `result`. A draw counts as a game, but not as a win."""
    table = groups.table(source, WON, WON.x, WON.n)
    if table.is_empty():
        return None
    top = table.filter(pl.col(groups.heading).is_in(list(groups.drawn)))
    if few(source):
        each = f"SELECT game_id, name, result FROM {groups.rows} WHERE result IS NOT NULL"
        dots = _dots(source, each, lambda row: f"{row['name']}: {row['result']}", groups.drawn)
        figure = dot_plots.records(dots, top[groups.heading].to_list())
        return Chart(key, title, caption, figure, table, groups.behind("result"), dots=dots)
    even = (sum(table["Count"]) / sum(table["Of"]), "An even share")
    figure = plots.dots(top, groups.heading, WON.label, reference=even, span=(0, 1))
    return Chart(key, title, caption, figure, table, groups.behind("result"))


def means(
    source: Source,
    key: str,
    title: str,
    caption: str,
    groups: Groups,
    measure: Measure,
    reference: plots.Reference | None = None,
    span: tuple[float, float] | None = None,
) -> Chart | None:
    """`measure.x` and `measure.n` are SQL on the groups' rows."""
    table = groups.table(source, measure, *_sums(measure))
    if table.is_empty():
        return None
    top = table.filter(pl.col(groups.heading).is_in(list(groups.drawn)))
    form, dots = plots.PERCENT if measure.share else "~g", None
    if few(source):
        dots = groups.dots(source, measure)
        middles = dict(top.select(groups.heading, measure.label).rows())
        figure = dot_plots.strips(dots, middles, measure.label, form, reference)
    else:
        figure = plots.dots(top, groups.heading, measure.label, form, reference)
    if span:
        figure.update_xaxes(range=span)
    return Chart(key, title, caption, figure, table, groups.behind(f"({measure.x})"), dots=dots)


def leads(source: Source, key: str, groups: Groups) -> Chart | None:
    """The groups' rows have a `lead`."""
    caption = "The score against the others' average. It shows a bias sooner than wins do."
    return means(source, key, "By how much?", caption, groups, LEAD, (0, "Level"))
