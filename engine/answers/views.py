"""A view is a declaration: a question, the measures that answer it, and charts that count or rate some rows.

Which games and whose moves count, the tables, the hover texts and the games behind each point all follow from that.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, Literal, NamedTuple

import plotly.graph_objects as go
import polars as pl

from engine.answers import dot_plots, each_game, plots, theme
from engine.answers.finding import Finding
from engine.answers.sections import Behind, Chart, Drawing, Figure, Section, Tab
from engine.answers.thresholds import judged
from engine.core.words import compact, count, percent
from engine.stats import rates
from engine.stats.intervals import Tally
from engine.stats.measures import Measure
from engine.stats.rates import Rows as Rows
from engine.stats.source import Source

MOST_ROWS = 16
"""Of a chart of wins or means. Its table has the rest."""
WON = rates.share("Games won", "game", "count_if(result = 'win')", "count(result)")
LEAD = rates.mean("Lead over the others", "game", "sum(lead)", "count(lead)", signed=True)
SEATS = Rows("(FROM chosen_seats)", "result IS NOT NULL", every_game=True)
SHOWN_NAME = "player || CASE WHEN bool_or(bot IS NOT NULL) AND player NOT ILIKE '% bot' THEN ' (bot)' ELSE '' END"
"""SQL for a player's name in a group of `chosen_seats`. A bot never passes for a person."""


class Axis(NamedTuple):
    """What rows are told apart by. `labels` names a value, or lists all that count in their order.

    `colours` go by label. A `whole` axis keeps a place for each of its labels, seen or not. `note` says what
    it leaves out.
    """

    name: str
    sql: str
    labels: Mapping[Any, Any] | Callable[[Any], Any] = lambda value: value
    colours: Mapping[str, str] = {}
    whole: bool = False
    note: str = ""

    @classmethod
    def of(cls, name: str, sql: str, values: Iterable[Any], whole: bool = True) -> "Axis":
        return cls(name, sql, {value: value for value in values}, whole=whole)

    @classmethod
    def cases(cls, name: str, *cases: tuple[str, str, str]) -> "Axis":
        """Each is a label, its test and its colour. A row is in the first whose test it passes."""
        tests = " ".join(f"WHEN {test} THEN {at}" for at, (_, test, _) in enumerate(cases))
        labels, _, shades = zip(*cases, strict=True)
        return cls(name, f"CASE {tests} END", dict(enumerate(labels)), dict(zip(labels, shades, strict=True)))

    def places(self, seen: Iterable[Any]) -> dict[Any, Any]:
        """From each value that has a place to its label, in order."""
        values = set(seen)
        if callable(self.labels):
            return {value: self.labels(value) for value in sorted(values, key=lambda one: (one is None, one))}
        return {value: label for value, label in self.labels.items() if self.whole or value in values}

    def said(self, label: object) -> str:
        return f"{self.name}: {label}"


def players(source: Source, most: int = len(theme.PALETTE)) -> Axis:
    """Those with the most games, each in their colour."""
    found = source.query(
        f"SELECT player_id, player, {SHOWN_NAME} FROM chosen_seats GROUP BY player_id, player "
        f"ORDER BY count(*) DESC, lower(player) LIMIT {max(most, len(theme.PALETTE)) + 1}"
    ).rows()
    shades = theme.colours([name for _, name, _ in found[: len(theme.PALETTE)]])
    colours = {shown: shades.get(name) or theme.colour(name) for _, name, shown in found}
    note = f"The {most} players with the most games are shown." * (len(found) > most)
    return Axis("Player", "player_id", {key: shown for key, _, shown in found[:most]}, colours, note=note)


Along = Axis | Callable[[Source], Axis]
"""An axis, or how the games give one."""


def _axes(source: Source, *given: Along | None) -> list[Axis]:
    return [axis(source) if callable(axis) else axis for axis in given if axis]


def _behind(rows: str, axes: Sequence[Axis], having: str = "true") -> Behind:
    tests = "".join(f" AND ({axis.sql}) IS NOT DISTINCT FROM ?" for axis in axes)
    return Behind(f"SELECT game_id FROM {rows}{tests} GROUP BY ALL HAVING {having}", ("_0", "_1")[: len(axes)])


def _coloured(table: pl.DataFrame, by: Axis) -> pl.DataFrame:
    return table.with_columns(_colour=pl.col(by.name).replace(by.colours)) if by.colours else table


@dataclass(frozen=True)
class Counts:
    """How many `unit`s there are at each place, as bars, stacked if there is a `split`, or as a heat map.

    A map of `shares` shades each column by itself. Places that have only the `dull` part of the split are left out.
    With `most`, the largest come first, and only so many are drawn.
    """

    key: str
    title: str
    rows: Rows
    unit: str
    by: Along
    split: Along | None = None
    shape: Literal["columns", "rows", "heat", "shares"] = "rows"
    caption: str = ""
    amount: str = "count(*)"
    dull: str = ""
    most: int | None = None

    def _table(self, counted: Mapping[tuple[Any, ...], int], axes: Sequence[Axis]) -> pl.DataFrame:
        places = [axis.places(key[at] for key in counted) for at, axis in enumerate(axes)]
        totals, telling, rows = Counter[Any](), set(), []
        for key, n in counted.items():
            totals[key[0]] += n
            telling |= {key[0]} if places[-1].get(key[-1]) != self.dull else set()
        for key in product(*places):
            labels, n = [place[value] for place, value in zip(places, key, strict=True)], counted.get(key, 0)
            if (key[0] in telling or not self.dull) and (n or not totals[key[0]] or self.shape in ("heat", "shares")):
                whole = totals[key[0]] if self.split else totals.total()
                hover = f"{', '.join(map(Axis.said, axes, labels))}\n{n:,} of {count(whole, self.unit)}"
                rows.append((*labels, n, *key, n / max(whole, 1), compact(n) if n else "", hover))
        names = [*(axis.name for axis in axes), self._counted, *("_0", "_1")[: len(axes)], "_share", "_text", "_hover"]
        return pl.DataFrame(rows, names, orient="row", infer_schema_length=None)

    @property
    def _counted(self) -> str:
        return f"{self.unit.capitalize()}s"

    def _figure(self, table: pl.DataFrame, by: Axis, split: Axis | None = None) -> go.Figure:
        if split and self.shape in ("heat", "shares"):
            shade = "_share" if self.shape == "shares" else self._counted
            return plots.heat(table, by.name, split.name, shade, "_text", down=self.shape == "heat")
        if split:
            return plots.bars(
                table, by.name, self._counted, group=split.name, colours=split.colours, stacked=True,
                across=self.shape == "rows",
            )  # fmt: skip
        return plots.bars(_coloured(table, by), by.name, self._counted, across=self.shape == "rows")

    def __call__(self, source: Source) -> Chart | None:
        axes, rows, caption = _axes(source, self.by, self.split), self.rows.sql(source), self.caption
        keys = ", ".join(f"{axis.sql} AS _{at}" for at, axis in enumerate(axes))
        found = source.query(f"SELECT {keys}, {self.amount} FROM {rows} GROUP BY ALL").rows()
        table = self._table({row[:-1]: row[-1] for row in found if row[-1]}, axes)
        if table.is_empty() or not table[self._counted].sum():
            return None
        if self.most:
            table = table.sort(self._counted, descending=True, maintain_order=True)
            caption += f"The top {self.most} of {table.height:,}." if table.height > self.most else ""
        figure = self._figure(table[: self.most], *axes)
        wide = self.shape == "shares" or table[axes[0].name].n_unique() > (12 if self.shape == "rows" else 16)
        return Chart(self.key, self.title, caption, figure, table, _behind(rows, axes), wide)


@dataclass(frozen=True)
class Rates:
    """A measure at each place, with its interval. No interval reaches beyond `span`.

    While the games are few, `means` and `wins` are drawn as the games themselves, and a line of shares as its counts.
    """

    key: str
    title: str
    rows: Rows
    measure: Measure
    by: Along
    split: Along | None = None
    shape: Literal["lines", "dots", "means", "wins", "heat"] = "lines"
    caption: str = ""
    reference: Callable[[Source], plots.Reference] | None = None
    span: tuple[float, float] | None = None

    @property
    def _form(self) -> str:
        return plots.PERCENT if self.measure.share else "~g"

    @property
    def _room(self) -> tuple[float, float] | None:
        return self.span and (self.span[0] - 0.4, self.span[1] + 0.4)

    def _games(self, source: Source, table: pl.DataFrame, by: Axis) -> tuple[go.Figure, pl.DataFrame]:
        measure, names = self.measure, _coloured(table, by).select("_0", pl.col("^_colour$"), name=by.name)
        rows = self.rows.each_game(source, measure, _0=by.sql)
        each = f"SELECT game_id, _0, x / n AS value FROM ({rows}) WHERE n > 0"
        if self.shape == "wins":
            each = f"SELECT game_id, {by.sql} AS _0, result FROM {self.rows.sql(source)} AND result IS NOT NULL"
        dots = source.query(f"{each} ORDER BY ALL").join(names, on="_0", maintain_order="left")
        if self.shape == "wins":
            dots = each_game.named(source, dots, lambda row: f"{row['name']}: {row['result']}")
            return dot_plots.records(dots, names["name"].to_list()), dots
        dots = each_game.named(source, dots, lambda row: f"{row['name']}: {measure.shown(row['value'])}")
        means = dict(table.select(by.name, measure.label).rows())
        line = self.reference(source) if self.reference else None
        figure = dot_plots.strips(dots, means, measure.label, self._form, line)
        return figure.update_xaxes(range=self._room) if self.span else figure, dots

    def _figure(self, source: Source, table: pl.DataFrame, by: Axis, split: Axis | None = None) -> go.Figure:
        label, line = self.measure.label, self.reference(source) if self.reference else None
        if split and self.shape == "heat":
            cells = table.select("Count", "Of", label).rows()
            texts = [f"{x} of {n}" if n < 30 else f"{percent(rate)} of {compact(n)}" for x, n, rate in cells]
            across, table = list(split.places(table["_1"]).values()), table.with_columns(_text=pl.Series(texts))
            return plots.heat(table, split.name, by.name, label, "_text", 1, across, True)
        if self.shape == "wins":
            line = sum(table["Count"]) / sum(table["Of"]), "An even share"
        if self.shape != "lines":
            span = self.span if self.measure.share else self._room
            return plots.dots(_coloured(table, by), by.name, label, self._form, line, span=span)
        if (few := each_game.few(source)) and self.measure.share:
            return plots.bars(table.drop("Low", "High").with_columns(pl.col("Count").alias(label)), by.name, label)
        group, colours = (split.name, split.colours) if split else (None, None)
        return plots.lines(table, by.name, label, self._form, line, group, colours, self._room, not few)

    def __call__(self, source: Source) -> Chart | None:
        axes, measure = _axes(source, self.by, self.split), self.measure
        keys = {f"_{at}": axis.sql for at, axis in enumerate(axes)}
        found = rates.tallies(source, self.rows.each_game(source, measure, **keys))
        for key, axis in reversed(list(zip(keys, axes, strict=True))):
            places = axis.places(found[key])
            found = found.filter(pl.col(key).is_in(list(places)))
            order = pl.Series([list(places).index(value) for value in found[key]])
            found = found.select(pl.Series(axis.name, [places[value] for value in found[key]]), pl.all())
            found = found.sort(order, maintain_order=True)
        hits, each = measure.share and self.shape in ("lines", "dots"), self.shape in ("means", "wins")
        if found.is_empty() or (hits and self.shape == "lines" and not found["x"].sum()):
            return None
        table = rates.estimated(found, measure, lambda row: ", ".join(a.said(row[a.name]) for a in axes), self.span)
        drawn, dots = table[:MOST_ROWS] if each else table, None
        if each and each_game.few(source):
            figure, dots = self._games(source, drawn, axes[0])
        else:
            figure = self._figure(source, drawn, *axes)
        cut = f"The first {MOST_ROWS} are drawn, and the table has the rest." * (drawn.height < table.height)
        caption = " ".join(dict.fromkeys(filter(None, (self.caption, cut, *(axis.note for axis in axes)))))
        behind = _behind(self.rows.sql(source), axes, f"{measure.x if hits else measure.n} > 0")
        return Chart(self.key, self.title, caption, figure, table, behind, dots=dots)


def wins(key: str, title: str, rows: Rows, by: Along) -> Rates:
    """The rows have a `result`. A draw counts as a game, but not as a win."""
    return Rates(key, title, rows, WON, by, None, "wins", span=(0, 1))


def leads(key: str, rows: Rows, by: Along) -> Rates:
    caption = "The score against the others' average. It shows a bias sooner than wins do."
    return Rates(key, "By how much?", rows, LEAD, by, None, "means", caption, lambda _: (0, "Level"))


class Seen(NamedTuple):
    """What a view's words are made from: its measures' tallies and its charts' tables, each by key."""

    source: Source
    tallies: Mapping[str, Tally]
    tables: Mapping[str, pl.DataFrame]

    @property
    def table(self) -> pl.DataFrame:
        return next(iter(self.tables.values()))


@dataclass(frozen=True)
class View:
    """It is answered by a finding or a sentence, or by `empty` where the games cannot fill its first chart.

    As an `answer`, an entry of the register stands for its finding. Other measures aggregate one game's `rows`.
    If it is `small`, the overview may show its first chart.
    """

    key: str
    label: str
    question: str
    answer: Measure | Callable[[Seen], Finding | str]
    charts: Sequence[Drawing]
    empty: str
    figures: Sequence[Measure | Callable[[Seen], Sequence[Figure]]] = ()
    rows: Rows | None = None
    notes: Sequence[str | Callable[[Seen], str]] = ()
    details: Sequence[str] = ()
    small: bool = False

    @property
    def tab(self) -> Tab:
        return Tab(self.key, self.label, self, self.charts[0] if self.small else None)

    def _tallies(self, source: Source) -> dict[str, Tally]:
        measures = [one for one in self.figures if isinstance(one, Measure)]
        found = {one.key: one.tally(source) for one in measures if one.table}
        if self.rows and (own := {one.key: one for one in measures if not one.table}):
            found |= zip(own, self.rows.tallies(source, *own.values()), strict=True)
        return found

    def __call__(self, source: Source) -> Section:
        if (first := self.charts[0](source)) is None and self.empty:
            return Section(self.key, self.question, self.empty)
        charts = [first, *(draw(source) for draw in self.charts[1:])]
        seen = Seen(source, self._tallies(source), {one.key: one.table for one in charts if one})
        figures: list[Figure] = []
        for one in self.figures:
            if not isinstance(one, Measure):
                figures += one(seen)
            elif seen.tallies[one.key].games:
                figures.append(Figure.of(one, seen.tallies[one.key]))
        notes = [note(seen) if callable(note) else note for note in self.notes]
        counted = {one.rows: None for one in (self, *self.charts) if isinstance(one, View | Counts | Rates)}
        notes += dict.fromkeys(note for rows in counted if rows for note in rows.notes(source))
        answer = judged(source, self.answer) if isinstance(self.answer, Measure) else self.answer(seen)
        section = Section.of(self.key, self.question, "", figures, charts, notes, self.details)
        return section.judged(answer) if isinstance(answer, Finding) else replace(section, answer=answer)
